"""What a person should hear before starting a run."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from . import _loop
from ._loop import Loop
from ._messages import Message
from ._releases import is_recorded, recorded
from ._run import Run
from ._weights import misweighted_update

MUCH = 10  # an epoch is much padded or dropped from one sample in this many
PAGES = {
    "no_batches": "guide/last-batch/#empty",
    "no_batches_allowed": "frameworks/lightning/#limit",
    "no_updates": "symptoms/#no-updates",
    "ends_early": "symptoms/#stopped-early",
    "batches_skipped": "frameworks/hf-trainer/#eras",
    "max_steps_overrides": "frameworks/hf-trainer/#limits",
    "max_steps_first": "recipes/epochs-steps-tokens/",
    "max_steps_not_reached": "recipes/epochs-steps-tokens/",
    "updates_missing": "frameworks/hf-trainer/#eras",
    "epoch_cut_short": "frameworks/keras/#steps-per-epoch",
    "never_applied": "guide/accumulation/#leftover",
    "single_sample": "symptoms/#batch-norm",
    "much_padded": "guide/several-devices/#padding",
    "much_dropped": "guide/last-batch/#which",
    "misweighted": "guide/accumulation/#weights",
    "undivided": "frameworks/hf-trainer/#weights",
    "unverified_version": "frameworks/#versions",
    "option_left_out": "frameworks/",
}


@dataclass(frozen=True)
class RunWarning:
    """Test `code` in a program; the wording may change."""

    code: str
    values: dict[str, object] = field(hash=False)

    @property
    def page(self) -> str:
        """Where the site explains it, relative to the site's root."""
        return PAGES[self.code]

    @property
    def message(self) -> str:
        return self.sentences()[0].text()

    @property
    def remedy(self) -> str:
        return self.sentences()[1].text()

    def sentences(self) -> tuple[Message, Message]:
        return Message(f"warning.{self.code}", self.values), Message(f"remedy.{self.code}", self.values)

    def text(self, lang: str = "en") -> str:
        return " ".join(sentence.text(lang) for sentence in self.sentences())

    def as_dict(self, lang: str = "en") -> dict[str, str]:
        message, remedy = (sentence.text(lang) for sentence in self.sentences())
        return {"code": self.code, "message": message, "remedy": remedy, "page": self.page}

    def __str__(self) -> str:
        return self.text()


def warnings_for(run: Run, loop: Loop, microsteps: int) -> Iterator[RunWarning]:
    """The gravest first."""
    if not loop.batches:
        yield _warn("no_batches", samples=loop.samples, needed=run.batch_size * run.world_size)
    elif not microsteps:
        yield _warn("no_batches_allowed")
    else:
        yield from _about_length(run, loop, microsteps)
        yield from _about_gradients(loop, microsteps)
        yield from _about_samples(loop, microsteps)
    if not is_recorded(run.framework, run.version):
        versions = recorded(run.framework)
        span = versions[0] if len(versions) == 1 else f"{versions[0]} – {versions[-1]}"
        yield _warn("unverified_version", version=run.version, recorded=span)


def _about_length(run: Run, loop: Loop, microsteps: int) -> Iterator[RunWarning]:
    updates, reached = _loop.updates_after(loop, microsteps), microsteps / loop.batches
    if not updates:
        yield _warn("no_updates", microsteps=microsteps, accumulation=run.accumulation)
    if run.framework == "hf-trainer":
        if run.epochs and run.max_steps:
            yield _warn("max_steps_overrides", epochs=run.epochs, reached=reached)
        elif run.epochs and reached < run.epochs and microsteps < run.epochs * loop.batches:
            yield _warn("ends_early", epochs=run.epochs, reached=reached)
        if loop.max_updates and 0 < updates < loop.max_updates:
            yield _warn("updates_missing", updates=updates, planned=loop.max_updates)
        if loop.fetched < loop.batches and microsteps > loop.fetched:
            yield _warn("batches_skipped", fetched=loop.fetched, batches=loop.batches)
    elif run.epochs and run.max_steps:
        if microsteps < run.epochs * loop.fetched:
            yield _warn("max_steps_first", epochs=run.epochs, reached=microsteps / loop.fetched)
        elif updates < run.max_steps:
            yield _warn("max_steps_not_reached", updates=updates, max_steps=run.max_steps)
    if loop.epoch_length and loop.batches % loop.epoch_length and microsteps >= loop.batches:
        yield _warn("epoch_cut_short", length=loop.epoch_length, short=loop.batches % loop.epoch_length)


def _about_gradients(loop: Loop, microsteps: int) -> Iterator[RunWarning]:
    if unapplied := _loop.unapplied_visits(loop, microsteps):
        yield _warn("never_applied", visits=unapplied)
    if update := misweighted_update(loop, microsteps):
        yield _warn("undivided" if loop.divisor == "none" else "misweighted", update=update)


def _about_samples(loop: Loop, microsteps: int) -> Iterator[RunWarning]:
    if loop.last_size == 1 and _loop.short_batches_in(loop, microsteps):
        yield _warn("single_sample")
    surplus = _loop.visits_per_pass(loop) - loop.samples
    if abs(surplus) * MUCH >= loop.samples and (surplus < 0 or microsteps >= loop.fetched == loop.batches):
        yield _warn("much_padded" if surplus > 0 else "much_dropped", count=abs(surplus), samples=loop.samples)


def _warn(code: str, **values: object) -> RunWarning:
    return RunWarning(code, values)
