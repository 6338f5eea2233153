"""Turns a run into a framework-neutral loop. Every framework's quirk lives here."""

import math
from typing import Any, Literal, NamedTuple

from ._errors import refuse
from ._loop import Loop, divide_up, makes_updates
from ._releases import Release, recorded, release_of
from ._run import REMAINDERS, Run

# Trainer's eras, each with the first release that follows its rule.
ERAS: dict[str, Release] = {"4.45": (), "4.46": (4, 46), "4.47": (4, 47), "4.52": (4, 52)}
CONVENTIONS = (
    *(f"pytorch-{remainder}" for remainder in REMAINDERS),
    *(f"hf-trainer-{era}" for era in ERAS),
    "accelerate",
    "lightning",
    "keras",
)


class Plan(NamedTuple):
    loop: Loop
    announced: int | None = None  # the updates that the framework says it will make
    announced_per_epoch: int | None = None


def era_of(version: str | None) -> str:
    return [era for era, first in ERAS.items() if release_of("hf-trainer", version) >= first][-1]


def convention_of(run: Run) -> str:
    if run.framework == "pytorch":
        return f"pytorch-{run.remainder or 'flush'}"
    return f"hf-trainer-{era_of(run.version)}" if run.framework == "hf-trainer" else run.framework


def settings_of(convention: str) -> dict[str, Any]:
    """The framework, version and remainder that select a convention."""
    framework, _, variant = convention.rpartition("-") if "-" in convention else (convention, "", "")
    settings = {"framework": framework, "version": None, "remainder": variant if framework == "pytorch" else None}
    if framework == "hf-trainer":
        settings["version"] = [version for version in recorded(framework) if era_of(version) == variant][-1]
    return settings


def plan(run: Run) -> Plan:
    return _PLANNERS[run.framework](run)


def _sharded(run: Run, samples: int, share: int) -> Loop:
    """Each process cuts its own share of the samples into batches."""
    batches = share // run.batch_size if run.drop_last else divide_up(share, run.batch_size)
    return Loop(
        samples=samples,
        batches=batches,
        fetched=batches,
        batch_size=run.batch_size,
        last_size=min(run.batch_size, share - (batches - 1) * run.batch_size),
        processes=run.world_size,
        accumulation=run.accumulation,
        leftover=run.remainder or "flush",
        epochs=None if run.epochs is None else math.ceil(run.epochs),
        max_updates=run.max_steps,
    )


def _distributed_sampler(run: Run) -> Loop:
    share = run.samples // run.world_size if run.sampler_drop_last else divide_up(run.samples, run.world_size)
    return _sharded(run, run.samples, share)


def _pytorch(run: Run) -> Plan:
    loop = _distributed_sampler(run)
    if run.epochs is None and loop.batches and not makes_updates(loop):
        raise refuse("max_steps", run.max_steps, "never_ends", batches=loop.batches, accumulation=run.accumulation)
    return Plan(loop)


def _accelerate(run: Run) -> Plan:
    """Whole batches are dealt out, and the last round is filled up with repeats or dropped."""
    if run.world_size == 1:
        return Plan(_sharded(run, run.samples, run.samples))
    one_round = run.batch_size * run.world_size
    rounds = run.samples // one_round if run.drop_last else divide_up(run.samples, one_round)
    return Plan(_sharded(run, run.samples, rounds * run.batch_size))


def _trainer(run: Run) -> Plan:
    loop, era, group = _accelerate(run).loop, era_of(run.version), run.accumulation
    release = release_of(run.framework, run.version)
    # Older releases train nothing, or fail inside an older Accelerate.
    if not loop.batches and run.max_steps is None and release >= (4, 49):
        raise refuse("drop_last", True, "empty_loader", samples=run.samples, needed=run.batch_size * run.world_size)
    per_epoch = max(divide_up(loop.batches, group) if era == "4.52" else loop.batches // group, 1)
    # With fractional epochs Trainer multiplies in floating point, so 1.1 × 50 rounds up to 56.
    updates = run.max_steps or math.ceil((run.epochs or 0) * per_epoch)
    epochs = divide_up(updates, per_epoch) if run.max_steps else loop.epochs

    fetched = loop.batches
    if era in ("4.46", "4.47"):  # these size the last group from the samples instead of the batches
        fetched = min(fetched, fetched // group * group + (run.samples % group or group))
    reaches_the_end = fetched == loop.batches
    if era in ("4.45", "4.46"):
        leftover = "both" if reaches_the_end and loop.batches <= group else "carry"
    else:
        leftover = "flush" if reaches_the_end else "leak"
    divisor = _trainer_divisor(release)
    loop = loop._replace(fetched=fetched, leftover=leftover, epochs=epochs, max_updates=updates, divisor=divisor)
    return Plan(loop, updates, per_epoch)


def _trainer_divisor(release: Release) -> Literal["accumulation", "group", "none"]:
    """For a model that returns a mean loss and takes no `**kwargs`."""
    if release >= (4, 55):
        return "group"
    return "none" if (4, 46) <= release < (4, 48) else "accumulation"


def _lightning(run: Run) -> Plan:
    loop, limit = _distributed_sampler(run), run.limit_train_batches
    if isinstance(limit, float):
        loop = loop._replace(fetched=min(loop.batches, int(loop.batches * limit)))
        if limit and loop.batches and not loop.fetched:
            raise refuse("limit_train_batches", limit, "limit_too_small", batches=loop.batches)
    elif limit is not None:
        loop = loop._replace(fetched=min(loop.batches, limit))
    per_epoch = divide_up(loop.fetched, run.accumulation)
    limits = [None if loop.epochs is None else loop.epochs * per_epoch, run.max_steps]
    return Plan(loop, min(limit for limit in limits if limit is not None), per_epoch)


def _keras(run: Run) -> Plan:
    samples = run.samples
    if run.validation_split:
        samples = math.floor(samples * (1.0 - run.validation_split))  # in floating point: 0.3 of 90 leaves 62
        if not 0 < samples < run.samples:
            raise refuse("validation_split", run.validation_split, "empty_split", samples=run.samples)
    return Plan(_sharded(run, samples, samples)._replace(leftover="carry", epoch_length=run.steps_per_epoch))


_PLANNERS = {
    "pytorch": _pytorch,
    "hf-trainer": _trainer,
    "accelerate": _accelerate,
    "lightning": _lightning,
    "keras": _keras,
}
