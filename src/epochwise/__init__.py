"""Count the batches, optimizer updates and sample visits of a training run, exactly."""

from ._errors import RunError
from ._predict import Counts, compare, loss_weights, predict
from ._report import report
from ._run import Run
from ._timeline import Batch, timeline
from ._warnings import RunWarning
from ._weights import LossWeight
from .counting import batch_sizes, count

__all__ = [
    "Batch",
    "Counts",
    "LossWeight",
    "Run",
    "RunError",
    "RunWarning",
    "batch_sizes",
    "compare",
    "count",
    "loss_weights",
    "predict",
    "report",
    "timeline",
]
