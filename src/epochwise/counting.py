"""Count the batches, updates and sample visits of a training run, exactly."""

import operator
from typing import TypedDict

MOST_BATCHES = 10_000_000  # in one epoch, because every size is listed


class Count(TypedDict):
    sizes: list[int]  # the batches of one epoch
    microsteps: int  # batches processed in the whole run
    optimizer_updates: int
    sample_visits: int


def batch_sizes(samples: int, batch_size: int, drop_last: bool = False) -> list[int]:
    """List the size of each batch in one epoch."""
    samples = _whole("samples", samples)
    batch_size = _whole("batch_size", batch_size)
    if not isinstance(drop_last, bool):
        raise ValueError(f"drop_last is {drop_last!r}; pass True or False")

    full_batches, leftover = divmod(samples, batch_size)
    short_batch = [leftover] if leftover and not drop_last else []
    if full_batches + len(short_batch) > MOST_BATCHES:
        raise ValueError(
            f"samples={samples} with batch_size={batch_size} makes more than "
            f"{MOST_BATCHES:,} batches, too many to list; use epochwise.predict"
        )
    return [batch_size] * full_batches + short_batch


def count(
    samples: int,
    batch_size: int,
    epochs: int,
    accumulation: int = 1,
    drop_last: bool = False,
) -> Count:
    """Count a run that applies an incomplete group at each epoch's end."""
    epochs = _whole("epochs", epochs)
    accumulation = _whole("accumulation", accumulation)
    sizes = batch_sizes(samples, batch_size, drop_last)
    groups = (len(sizes) + accumulation - 1) // accumulation  # rounded up
    return {
        "sizes": sizes,
        "microsteps": len(sizes) * epochs,
        "optimizer_updates": groups * epochs,
        "sample_visits": sum(sizes) * epochs,
    }


def _whole(name: str, value: int) -> int:
    try:
        number = operator.index(value)  # takes NumPy integers, refuses floats
    except TypeError:
        number = 0
    if isinstance(value, bool) or number < 1:
        raise ValueError(f"{name} is {value!r}; pass a whole number, 1 or more")
    return number
