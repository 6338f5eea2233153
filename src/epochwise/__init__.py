"""Count the batches, optimizer updates and sample visits of a training run, exactly."""

from .counting import batch_sizes, count

__all__ = ["batch_sizes", "count"]
