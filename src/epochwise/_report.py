"""The block that a team pastes into its write-up of a run."""

import json
from dataclasses import asdict

from ._errors import refuse
from ._messages import LANGUAGES, Message, message
from ._predict import Counts, predict
from ._run import Run

BLANK = message("report.blank")


def report(run: Run, lang: str = "en", format: str = "markdown") -> str:
    """Every item of the reporting checklist. What the settings can't tell stays a marked blank."""
    if lang not in LANGUAGES:
        raise refuse("lang", lang, "choice", choices=list(LANGUAGES))
    if format not in ("markdown", "json"):
        raise refuse("format", format, "choice", choices=["markdown", "json"])
    counts = predict(run)
    items = _items(run, counts)
    if format == "json":
        block = {
            "convention": counts.convention,
            "run": asdict(run),
            "counts": counts.as_dict(lang),
            "items": {
                name: None if value is BLANK else value.text(lang) if isinstance(value, Message) else value
                for name, value in items.items()
            },
            "blanks": [name for name, value in items.items() if value is BLANK],
        }
        return json.dumps(block, ensure_ascii=False, indent=2)
    lines = [message("report.line", name=message(f"report.{name}"), value=value) for name, value in items.items()]
    lines += [message("report.warning", warning=warning.sentences()[0]) for warning in counts.warnings]
    return "\n".join(line.markdown(lang) for line in [message("report.title"), *lines])


def _items(run: Run, counts: Counts) -> dict[str, Message | int | float]:
    limits = [field for field in ("epochs", "max_steps") if getattr(run, field)]
    options = ["sampler_drop_last", "limit_train_batches", "steps_per_epoch", "validation_split"]
    settings = [f"{field}={getattr(run, field)}" for field in limits + options if getattr(run, field) is not None]
    return {
        "framework": message("report.code", code=run.framework),
        "version": message("report.code", code=run.version) if run.version else BLANK,
        "samples": run.samples,
        "epoch_set": BLANK,
        "batch_size": run.batch_size,
        "world_size": run.world_size,
        "accumulation": run.accumulation,
        "global_batch_size": counts.global_batch_size,
        "last_batch": _last_batch(run, counts),
        "convention": message("report.rule", id=counts.convention, rule=message(f"rule.{counts.convention}")),
        "early_stopping": BLANK,
        "settings": message("report.code", code=[setting for setting in settings if not setting.endswith("=False")]),
        "epochs_completed": counts.epochs_completed,
        "microsteps": counts.microsteps,
        "optimizer_updates": counts.optimizer_updates,
        "sample_visits": counts.sample_visits,
        "unapplied_sample_visits": counts.unapplied_sample_visits,
    }


def _last_batch(run: Run, counts: Counts) -> Message:
    if counts.dropped_samples:
        return message("report.dropped", count=counts.dropped_samples, size=counts.last_batch_size)
    if counts.padded_samples:
        return message("report.padded", count=counts.padded_samples, size=counts.last_batch_size)
    return message(
        "report.full" if counts.last_batch_size == run.batch_size else "report.kept", size=counts.last_batch_size
    )
