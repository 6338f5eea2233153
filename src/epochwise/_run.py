"""A training run. Its input is checked once, here."""

import math
import operator
from dataclasses import dataclass
from typing import Any

from ._errors import RunError, refuse
from ._releases import parse_version

LARGEST = 10**18
FRAMEWORKS = ("pytorch", "hf-trainer", "accelerate", "lightning", "keras")
REMAINDERS = ("flush", "carry", "discard", "leak")
# Options that not every framework has, and who has them.
OWNERS = {
    "max_steps": FRAMEWORKS[:-1],
    "drop_last": FRAMEWORKS[:-1],
    "world_size": FRAMEWORKS[:-1],
    "remainder": ("pytorch",),
    "sampler_drop_last": ("pytorch",),
    "limit_train_batches": ("lightning",),
    "steps_per_epoch": ("keras",),
    "validation_split": ("keras",),
}
OTHER_NAMES = {
    "torch": "pytorch",
    "hf": "hf-trainer",
    "huggingface": "hf-trainer",
    "transformers": "hf-trainer",
    "trl": "hf-trainer",
    "pl": "lightning",
    "pytorch-lightning": "lightning",
    "tensorflow": "keras",
    "tf": "keras",
}


@dataclass(frozen=True, kw_only=True)
class Run:
    """The settings that decide how many batches, updates and sample visits a run has."""

    samples: int
    batch_size: int  # per process
    epochs: int | float | None = None
    max_steps: int | None = None  # optimizer updates
    accumulation: int = 1
    drop_last: bool = False
    world_size: int = 1
    framework: str = "pytorch"
    version: str | None = None
    remainder: str | None = None  # None means flush
    sampler_drop_last: bool = False
    limit_train_batches: int | float | None = None
    steps_per_epoch: int | None = None
    validation_split: float | None = None

    def __eq__(self, other: object) -> bool:
        # By spelling, because Python takes a limit of 1 (one batch) for 1.0 (all of them).
        return isinstance(other, Run) and repr(self) == repr(other)

    def __post_init__(self) -> None:
        for field in FIELDS:
            object.__setattr__(self, field, checked(field, getattr(self, field)))
        for field, owners in OWNERS.items():
            if self.framework not in owners and getattr(self, field) != DEFAULTS[field]:
                problem = f"keras_{field}" if len(owners) > 1 else "foreign_option"
                raise refuse(field, getattr(self, field), problem, framework=self.framework, owner=owners[0])
        if self.epochs is None and self.max_steps is None:
            raise refuse("epochs", None, "needs_epochs" if self.framework == "keras" else "no_end")
        if isinstance(self.epochs, float) and self.framework != "hf-trainer":
            raise refuse("epochs", self.epochs, "fractional_epochs", framework=self.framework)
        if self.framework == "hf-trainer" and self.version and parse_version(self.version) == (4,):
            raise refuse("version", self.version, "vague_version")


DEFAULTS: dict[str, object] = {field: getattr(Run, field) for field in Run.__annotations__ if hasattr(Run, field)}


def checked(field: str, value: object) -> Any:
    """One field's value, in its plain type."""
    optional = field in DEFAULTS and DEFAULTS[field] is None
    return None if value is None and optional else _CHECKS[field](field, value)


def _number(value: Any) -> int | float | None:
    """A plain int or float, also from NumPy's. None for anything else, booleans and NaN included."""
    if _is_flag(value):
        return None
    try:
        return operator.index(value)
    except TypeError:
        floating = isinstance(value, float) or (type(value).__module__ == "numpy" and "float" in type(value).__name__)
        return float(value) + 0.0 if floating and not math.isnan(value) else None  # never -0.0


def _is_flag(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy's too


def _bounded(field: str, value: object) -> int | float | None:
    number = _number(value)
    if number is not None and number > LARGEST:
        raise refuse(field, value, "too_large")
    return number


def whole(field: str, value: object) -> int:
    number = _bounded(field, value)
    if not isinstance(number, int) or number < 1:
        raise refuse(field, value, "max_steps" if field == "max_steps" else "whole")
    return number


def _epochs(field: str, value: object) -> int | float:
    number = _bounded(field, value)
    if number is None or number <= 0:
        raise refuse(field, value, "positive")
    return int(number) if number == int(number) else number


def _limit(field: str, value: object) -> int | float:
    number = _bounded(field, value)
    if number is None or number < 0 or (number > 1 and number % 1):
        raise refuse(field, value, "limit")
    return int(number) if number > 1 else number  # 1 is one batch, and 1.0 is all of them


def _split(field: str, value: object) -> float:
    number = _number(value)
    if number is None or not 0 <= number < 1:
        raise refuse(field, value, "split")
    return float(number)


def _flag(field: str, value: object) -> bool:
    if not _is_flag(value):
        raise refuse(field, value, "flag")
    return bool(value)


def _version(field: str, value: object) -> str:
    if not isinstance(value, str) or not parse_version(value):
        raise refuse(field, value, "version")
    return value.strip()


def _framework(field: str, value: object) -> str:
    if not isinstance(value, str) or value not in FRAMEWORKS:
        raise _unknown(field, value, FRAMEWORKS, OTHER_NAMES)
    return str(value)


def _remainder(field: str, value: object) -> str:
    if not isinstance(value, str) or value not in REMAINDERS:
        raise _unknown(field, value, REMAINDERS, {})
    return str(value)


def _unknown(field: str, value: object, choices: tuple[str, ...], other_names: dict[str, str]) -> RunError:
    """Suggest the name that shares the most letter pairs with the value."""
    names = {choice: choice for choice in choices} | other_names

    def pairs(text: str) -> set[str]:
        return {f" {text} "[start : start + 2] for start in range(len(text) + 1)}

    typed = pairs(value[:40].lower() if isinstance(value, str) else "")
    likeness = {name: len(typed & pairs(name)) / len(typed | pairs(name)) for name in names}
    best = max(likeness, key=likeness.__getitem__)
    problem = "nearest" if likeness[best] >= 0.2 else "choice"
    return refuse(field, value, problem, nearest=names[best], choices=list(choices))


_CHECKS = {
    "samples": whole,
    "batch_size": whole,
    "epochs": _epochs,
    "max_steps": whole,
    "accumulation": whole,
    "drop_last": _flag,
    "world_size": whole,
    "framework": _framework,
    "version": _version,
    "remainder": _remainder,
    "sampler_drop_last": _flag,
    "limit_train_batches": _limit,
    "steps_per_epoch": whole,
    "validation_split": _split,
}
FIELDS = tuple(_CHECKS)
