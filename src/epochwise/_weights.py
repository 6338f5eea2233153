"""How much each batch counts in its update."""

from typing import TYPE_CHECKING, NamedTuple

from . import _loop
from ._loop import Loop

if TYPE_CHECKING:
    from fractions import Fraction


class LossWeight(NamedTuple):
    """The factor on one batch's mean loss."""

    size: int
    applied: "Fraction"  # by the framework
    correct: "Fraction"  # the batch's share of the samples in the update


def telling_update(loop: Loop, microsteps: int) -> int:
    """The update that holds the first epoch's last batch, or else the run's last."""
    if not microsteps:
        return 0
    return min(_loop.updates_after(loop, loop.fetched - 1) + 1, _loop.updates_after(loop, microsteps))


def divisor_of(loop: Loop, batches: int) -> int:
    return {"accumulation": loop.accumulation, "group": batches, "none": 1}[loop.divisor]


def misweighted_update(loop: Loop, microsteps: int) -> int:
    """An update that isn't the mean gradient of its samples, or 0. Any other is like one of these two."""
    telling = telling_update(loop, microsteps)
    return next((update for update in (1, telling) if telling and _is_misweighted(loop, update)), 0)


def _is_misweighted(loop: Loop, update: int) -> bool:
    start, end = _loop.group_of(loop, update)
    short = _loop.short_batches_in(loop, end) - _loop.short_batches_in(loop, start)
    return short not in (0, end - start) or divisor_of(loop, end - start) != end - start


def weights_in(loop: Loop, update: int) -> list[LossWeight]:
    from fractions import Fraction  # slow to import, and the command line never needs it

    start, end = _loop.group_of(loop, update)
    sizes = [
        (_loop.visits_after(loop, batch + 1) - _loop.visits_after(loop, batch)) // loop.processes
        for batch in range(start, end)
    ]
    applied, total = Fraction(1, divisor_of(loop, len(sizes))), sum(sizes)
    return [LossWeight(size, applied, Fraction(size, total)) for size in sizes]
