"""Walks a run batch by batch. It shares no formula with `predict`, so each checks the other."""

from collections.abc import Iterator
from typing import NamedTuple

from ._frameworks import plan
from ._loop import Loop
from ._predict import require_run
from ._run import Run


class Batch(NamedTuple):
    """One batch processed. All numbers count from 1."""

    microstep: int
    epoch: int
    batch: int  # within the epoch
    size: int  # per process
    padded: int  # repeats in it, over all processes
    updated: bool  # an optimizer update follows it
    discarded: bool  # after it, the waiting gradients are cleared without an update
    optimizer_updates: int  # so far
    sample_visits: int  # so far, over all processes


def timeline(run: Run) -> Iterator[Batch]:
    """Yield the run's batches one at a time, in flat memory."""
    require_run(run)
    return _walk(plan(run).loop)


def _walk(loop: Loop) -> Iterator[Batch]:
    microstep = updates = visits = counted = read = epoch = 0
    unseen = loop.samples
    while loop.fetched and epoch != loop.epochs:
        epoch, batch, epoch_ends = epoch + 1, 0, False
        while not epoch_ends:
            microstep, batch, read, counted = microstep + 1, batch + 1, read + 1, counted + 1
            size = loop.last_size if read == loop.batches else loop.batch_size
            fresh = min(unseen, size * loop.processes)
            unseen, visits = unseen - fresh, visits + size * loop.processes

            data_ends, group_ends = read == loop.fetched, counted == loop.accumulation
            epoch_ends = data_ends or batch == loop.epoch_length
            updated = group_ends or (data_ends and loop.leftover in ("flush", "both"))
            discarded = data_ends and not updated and loop.leftover == "discard"
            updates += updated
            padded = size * loop.processes - fresh
            yield Batch(microstep, epoch, batch, size, padded, updated, discarded, updates, visits)

            if updates == loop.max_updates:
                return
            if group_ends or (data_ends and loop.leftover not in ("carry", "both")):
                counted = 0
            if data_ends:
                read, unseen = 0, loop.samples
