"""Count the batches, optimizer updates and sample visits of a training run, exactly."""

from typing import TYPE_CHECKING

from ._errors import RunError
from ._predict import Counts, compare, loss_weights, predict
from ._report import report
from ._run import Run
from ._timeline import Batch, timeline
from ._warnings import RunWarning
from ._weights import LossWeight
from .counting import batch_sizes, count

if TYPE_CHECKING:
    from ._logs.explain import explain
    from ._logs.explanation import Explanation
else:

    def __getattr__(name: str) -> object:
        """The log reader is imported on first use, so that the other commands start quickly."""
        if name not in ("explain", "Explanation"):
            raise AttributeError(f"module 'epochwise' has no attribute {name!r}")
        from ._logs import explain

        return getattr(explain, name)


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
