"""What a log says about one run."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

# Two logs that disagree on one of these are of different runs.
IDENTITY = (
    "framework",
    "samples",
    "batch_size",
    "accumulation",
    "global_batch_size",
    "planned_epochs",
    "planned_updates",
    "bar_length",
)


class Epoch(NamedTuple):
    value: float
    tolerance: float  # what the log's rounding allows

    def allows(self, exact: float) -> bool:
        return abs(self.value - exact) <= self.tolerance


@dataclass
class Evidence:
    framework: str | None = None
    samples: int | None = None
    batch_size: int | None = None
    accumulation: int | None = None
    world_size: int | None = None
    epochs: int | None = None
    max_steps: int | None = None
    global_batch_size: int | None = None
    planned_epochs: int | None = None
    planned_updates: int | None = None
    updates_per_epoch: int | None = None
    bar_length: int | None = None  # in Keras and Lightning
    epoch_number: int | None = None  # of the last such bar, counted from 1
    first_bar: int | None = None  # the length of the first epoch's, if the log has it
    other_bar: int | None = None  # a Keras bar that no "Epoch" line claims
    step: int | None = None
    epoch: Epoch | None = None  # at that step
    points: list[tuple[int, Epoch]] = field(default_factory=list)  # earlier steps, each with its epoch
    limit_given: bool = False
    resumed: bool = False
    stopped_early: bool = False
    finished: bool = False

    def agrees_with(self, other: "Evidence") -> bool:
        pairs = ((getattr(self, name), getattr(other, name)) for name in IDENTITY)
        return all(None in pair or pair[0] == pair[1] for pair in pairs)

    def joined_with(self, other: "Evidence") -> "Evidence":
        """A console log and a state file of one run: the one that got further, or is more exact, leads."""
        second, first = sorted((self, other), key=lambda one: (one.finished, bool(one.points), one.step or 0))
        joined = {name: value or getattr(second, name) for name, value in vars(first).items()}
        return replace(Evidence(**joined), epoch=first.epoch, step=first.step)


def whole(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def epoch_from(text: str, quoted: bool = False) -> Epoch:
    """Trainer rounds to two decimals or more, or to four significant digits where it quotes."""
    decimals = len(re.sub(r"^\d*\.?|e.*", "", text))
    value = float(text)
    return Epoch(
        value, max(0.5 / 10 ** min(max(decimals, 2), 9), value * 5e-4 if quoted and value >= 100 else 0) + 1e-9
    )
