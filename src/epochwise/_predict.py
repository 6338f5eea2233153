"""What a run will do, in constant time."""

from dataclasses import dataclass, fields, replace
from typing import Any

from . import _loop
from ._errors import RunError, refuse
from ._frameworks import CONVENTIONS, convention_of, plan, settings_of
from ._run import DEFAULTS, OWNERS, Run, whole
from ._warnings import RunWarning, warnings_for
from ._weights import LossWeight, telling_update, weights_in

MOST_WEIGHTS = 1_000_000  # in one update, because each is listed


@dataclass(frozen=True, kw_only=True)
class Counts:
    """The result of `predict`. None marks a figure that the framework doesn't report."""

    convention: str
    microsteps: int
    optimizer_updates: int
    sample_visits: int
    unapplied_sample_visits: int
    batches_per_epoch: int
    last_batch_size: int
    global_batch_size: int
    padded_samples: int
    dropped_samples: int
    epochs_completed: float
    planned_updates: int | None
    reported_step: int | None
    reported_epoch: float | None
    warnings: tuple[RunWarning, ...]

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """Ready for JSON, with the warnings in words."""
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {"warnings": [warning.as_dict(lang) for warning in self.warnings]}


def require_run(run: object) -> None:
    if not isinstance(run, Run):
        raise refuse("run", run, "not_a_run")


def predict(run: Run) -> Counts:
    """Count a run as its framework would. Raises `RunError` where the framework itself would fail."""
    require_run(run)
    loop, announced, _ = plan(run)
    microsteps = _loop.total_microsteps(loop)
    updates = _loop.updates_after(loop, microsteps)
    surplus = _loop.visits_per_pass(loop) - loop.samples
    return Counts(
        convention=convention_of(run),
        microsteps=microsteps,
        optimizer_updates=updates,
        sample_visits=_loop.visits_after(loop, microsteps),
        unapplied_sample_visits=_loop.unapplied_visits(loop, microsteps),
        batches_per_epoch=loop.batches,
        last_batch_size=loop.last_size if loop.batches else 0,
        global_batch_size=run.batch_size * run.accumulation * run.world_size,
        padded_samples=max(surplus, 0),
        dropped_samples=max(-surplus, 0),
        epochs_completed=microsteps / max(loop.batches, 1),
        planned_updates=announced,
        reported_step=None if run.framework in ("pytorch", "accelerate") else updates,
        reported_epoch=epoch_at(loop, updates) if run.framework == "hf-trainer" else None,
        warnings=tuple(warnings_for(run, loop, microsteps)),
    )


def epoch_at(loop: _loop.Loop, update: int) -> float:
    """The position of an update, as Trainer's `state.epoch` gives it."""
    if not update:
        return 0.0
    epoch, index = divmod(_loop.microsteps_until(loop, update) - 1, loop.fetched)
    return epoch + (index + 1) / loop.batches


def loss_weights(run: Run, update: int | None = None) -> list[LossWeight]:
    """Weigh the batches of one update; by default, the one that holds the first epoch's last batch."""
    require_run(run)
    loop = plan(run).loop
    microsteps = _loop.total_microsteps(loop)
    updates = _loop.updates_after(loop, microsteps)
    update = telling_update(loop, microsteps) if update is None else whole("update", update)
    if update > updates:
        raise refuse("update", update, "no_such_update", updates=updates)
    if not update:
        return []
    start, end = _loop.group_of(loop, update)
    if end - start > MOST_WEIGHTS:
        raise refuse("accumulation", run.accumulation, "too_many_weights", most=MOST_WEIGHTS)
    return weights_in(loop, update)


def compare(run: Run) -> dict[str, Counts | RunError]:
    """The same run in all eleven loops. A loop that can't run it gives its error."""
    require_run(run)
    return {convention: _predict_as(convention, run) for convention in CONVENTIONS}


def _predict_as(convention: str, run: Run) -> Counts | RunError:
    changes = {} if convention == convention_of(run) else settings_of(convention)
    # One framework's own options are left out elsewhere, and a warning says so.
    foreign = [
        field
        for field, owners in OWNERS.items()
        if changes and field not in changes and len(owners) == 1 and changes["framework"] not in owners
        if getattr(run, field) != DEFAULTS[field]
    ]
    changes |= {field: DEFAULTS[field] for field in foreign}
    try:
        counts = predict(replace(run, **changes))
    except RunError as error:
        return error
    left_out = (RunWarning("option_left_out", {"option": field}) for field in foreign)
    return replace(counts, warnings=(*left_out, *counts.warnings))
