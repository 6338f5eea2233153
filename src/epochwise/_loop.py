"""The arithmetic of a training loop. It names no framework, and never walks the batches."""

from math import lcm
from typing import Literal, NamedTuple


class Loop(NamedTuple):
    samples: int  # in the training set
    batches: int  # the loader's length
    fetched: int  # how many of them an epoch takes
    batch_size: int  # per process
    last_size: int  # of the loader's last batch
    processes: int
    accumulation: int
    # What becomes of an incomplete group at an epoch's end. With "both" it is applied, and the count
    # of batches still runs on into the next epoch.
    leftover: str  # flush, carry, discard, leak or both
    epochs: int | None
    max_updates: int | None
    epoch_length: int | None = None  # an epoch ends after this many batches, and the next reads on
    divisor: Literal["accumulation", "group", "none"] = "accumulation"  # of each batch's mean loss


def divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def updates_after(loop: Loop, microsteps: int) -> int:
    if not microsteps:
        return 0
    fetched, group = loop.fetched, loop.accumulation
    passes, rest = divmod(microsteps, fetched)
    if loop.leftover == "carry":
        return microsteps // group
    if loop.leftover == "both":
        return microsteps // group + passes - microsteps // lcm(fetched, group)
    return passes * (divide_up(fetched, group) if loop.leftover == "flush" else fetched // group) + rest // group


def microsteps_until(loop: Loop, updates: int) -> int:
    """The inverse of `updates_after`: the batch that this update follows."""
    if not updates:
        return 0
    fetched, group = loop.fetched, loop.accumulation
    if loop.leftover == "carry":
        return updates * group
    if loop.leftover == "both":
        period = lcm(fetched, group)
        periods, rest = divmod(updates, updates_after(loop, period))
        # Within a period, the multiples of the two lengths interleave and never meet.
        by_group, by_pass = divide_up(rest * fetched, group + fetched), divide_up(rest * group, group + fetched)
        return periods * period + min(by_group * group, by_pass * fetched)
    passes, rest = divmod(updates - 1, updates_after(loop, fetched))
    return passes * fetched + min((rest + 1) * group, fetched)


def short_batches_in(loop: Loop, microsteps: int) -> int:
    reaches_a_short_one = microsteps and loop.fetched == loop.batches and loop.last_size < loop.batch_size
    return microsteps // loop.batches if reaches_a_short_one else 0


def visits_after(loop: Loop, microsteps: int) -> int:
    missing = short_batches_in(loop, microsteps) * (loop.batch_size - loop.last_size)
    return (microsteps * loop.batch_size - missing) * loop.processes


def visits_per_pass(loop: Loop) -> int:
    """In all the loader's batches, fetched or not."""
    return ((loop.batches - 1) * loop.batch_size + loop.last_size) * loop.processes if loop.batches else 0


def makes_updates(loop: Loop) -> bool:
    return loop.fetched >= (loop.accumulation if loop.leftover in ("discard", "leak") else 1)


def total_microsteps(loop: Loop) -> int:
    """Where the run ends: at the first limit that it meets."""
    limits = []
    if loop.epochs is not None and loop.fetched:
        length = loop.epoch_length or loop.fetched
        passes, rest = divmod(loop.epochs, divide_up(loop.fetched, length))
        limits.append(passes * loop.fetched + rest * length)
    if loop.max_updates is not None and makes_updates(loop):
        limits.append(microsteps_until(loop, loop.max_updates))
    return min(limits, default=0)


def unapplied_visits(loop: Loop, microsteps: int) -> int:
    last_update = microsteps_until(loop, updates_after(loop, microsteps))
    unapplied = visits_after(loop, microsteps) - visits_after(loop, last_update)
    if loop.leftover == "discard" and last_update:
        kept = loop.fetched - loop.fetched % loop.accumulation
        unapplied += (last_update - 1) // loop.fetched * (visits_after(loop, loop.fetched) - visits_after(loop, kept))
    return unapplied


def group_of(loop: Loop, update: int) -> tuple[int, int]:
    """The batches that an update applies: those after the first number, up to the second."""
    end = microsteps_until(loop, update)
    return end - loop.accumulation if loop.leftover == "discard" else microsteps_until(loop, update - 1), end
