"""Count the batches, optimizer updates and sample visits of a training run, exactly."""

from importlib import import_module
from typing import TYPE_CHECKING

from .counting import batch_sizes, count

if TYPE_CHECKING:
    from ._errors import RunError
    from ._logs.explain import explain
    from ._logs.explanation import Explanation
    from ._predict import Counts, compare, loss_weights, predict
    from ._report import report
    from ._run import Run
    from ._timeline import Batch, timeline
    from ._warnings import RunWarning
    from ._weights import LossWeight

__all__ = [
    "Batch",
    "Counts",
    "Explanation",
    "LossWeight",
    "Run",
    "RunError",
    "RunWarning",
    "batch_sizes",
    "compare",
    "count",
    "explain",
    "loss_weights",
    "predict",
    "report",
    "timeline",
]
_HOMES = ("_errors", "_run", "_weights", "_warnings", "_predict", "_timeline", "_report", "_logs.explain")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each name is imported on first use, so that the command starts quickly."""
        for home in _HOMES if name in __all__ else ():
            if found := getattr(import_module(f".{home}", __name__), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module 'epochwise' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
