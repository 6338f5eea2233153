"""The arithmetic behind a prediction, one sentence a step, in the run's own numbers."""

from collections.abc import Iterator

from . import _loop
from ._frameworks import convention_of, plan
from ._loop import Loop
from ._messages import Message, message
from ._run import Run


def working(run: Run) -> Iterator[Message]:
    loop, announced, per_epoch = plan(run)
    yield from _batches(run, loop)
    microsteps = _loop.total_microsteps(loop)
    if not microsteps:
        return
    if run.framework == "hf-trainer":
        era = "up" if convention_of(run) == "hf-trainer-4.52" else "down"
        yield _step(f"trainer_{era}", batches=loop.batches, accumulation=run.accumulation, updates=per_epoch)
        if run.max_steps:
            yield _step("trainer_max_steps", updates=announced, per_epoch=per_epoch, epochs=loop.epochs)
        else:
            yield _step("trainer_total", epochs=run.epochs, per_epoch=per_epoch, updates=announced)
    passes, rest = divmod(microsteps, loop.fetched)
    updates = _loop.updates_after(loop, microsteps)
    totals = {"passes": passes, "rest": rest, "fetched": loop.fetched, "microsteps": microsteps, "updates": updates}
    if not rest:
        yield _step("whole_passes", **totals)
    else:
        yield _step("stops_at_update" if updates == loop.max_updates else "stops_at_epoch", **totals)

    def plus(extra: int) -> Message | str:
        return _step("plus", extra=extra) if extra else ""

    rule = loop.leftover if run.accumulation > 1 else "every_batch"
    yield _step(rule, **totals, accumulation=run.accumulation, plus=plus(rest // run.accumulation))
    yield _step(
        "visits",
        passes=passes,
        per_pass=_loop.visits_after(loop, loop.fetched),
        plus=plus(_loop.visits_after(loop, rest)),
        visits=_loop.visits_after(loop, microsteps),
    )


def _batches(run: Run, loop: Loop) -> Iterator[Message]:
    samples, size = loop.samples, run.batch_size
    if run.validation_split:
        yield _step("split", samples=run.samples, split=run.validation_split, kept=samples)
    if run.world_size > 1 and run.framework in ("hf-trainer", "accelerate"):
        size *= run.world_size
        yield _step("round", batch_size=run.batch_size, processes=run.world_size, size=size)
    elif run.world_size > 1:
        share = samples // run.world_size if run.sampler_drop_last else _loop.divide_up(samples, run.world_size)
        rounding = "down" if run.sampler_drop_last else "up"
        yield _step(f"share_{rounding}", samples=samples, processes=run.world_size, share=share)
        samples = share
    yield _step("batches_down" if run.drop_last else "batches_up", samples=samples, size=size, batches=loop.batches)
    if loop.fetched < loop.batches and run.framework == "lightning":
        yield _step("limit", fetched=loop.fetched)
    elif loop.fetched < loop.batches:
        groups, rest = divmod(loop.fetched, run.accumulation)
        yield _step(
            "skips", samples=run.samples, accumulation=run.accumulation, groups=groups, rest=rest, fetched=loop.fetched
        )
    if loop.epoch_length:
        yield _step("epoch_length", length=loop.epoch_length, epochs=_loop.divide_up(loop.batches, loop.epoch_length))


def _step(name: str, **values: object) -> Message:
    return message(f"working.{name}", **values)
