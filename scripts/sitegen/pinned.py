"""Stops the build when the package counts wrongly, which would otherwise publish wrong numbers."""

from itertools import product

from mkdocs.exceptions import PluginError

from epochwise import count
from recorder import replay, store

# (accumulation, drop_last): batches, updates and visits of 103 samples, batch size 32, three epochs.
RUNNING_EXAMPLE = {
    (1, False): (12, 12, 309),
    (1, True): (9, 9, 288),
    (2, False): (12, 6, 309),
    (3, False): (12, 6, 309),
}


def check() -> None:
    for (accumulation, drop_last), expected in RUNNING_EXAMPLE.items():
        found = count(103, 32, 3, accumulation, drop_last)
        totals = found["microsteps"], found["optimizer_updates"], found["sample_visits"]
        _require(f"count(103, 32, 3, {accumulation}, {drop_last})", totals, expected)
    for arguments in product((1, 3, 31, 32, 33, 64, 103), (1, 7, 32), (1, 3), (1, 2, 3, 5), (False, True)):
        _require(f"count{arguments}", count(*arguments), plain_loop(*arguments))
    for row in store.rows():
        _require(f"predict, for {row['framework']} {row['config']},", replay.differences(row, weigh=False), {})


def plain_loop(samples: int, batch_size: int, epochs: int, accumulation: int, drop_last: bool) -> dict[str, object]:
    """What `count` should return, found with no arithmetic but adding one."""
    batches = [range(samples)[start : start + batch_size] for start in range(0, samples, batch_size)]
    sizes = [len(batch) for batch in batches if len(batch) == batch_size or not drop_last]
    microsteps = updates = visits = 0
    for _ in range(epochs):
        waiting = 0
        for size in sizes:
            microsteps, visits, waiting = microsteps + 1, visits + size, waiting + 1
            if waiting == accumulation:
                updates, waiting = updates + 1, 0
        if waiting:
            updates += 1
    return {"sizes": sizes, "microsteps": microsteps, "optimizer_updates": updates, "sample_visits": visits}


def _require(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise PluginError(f"{what} gave {found}, not {expected}. Mend src/epochwise before publishing.")
