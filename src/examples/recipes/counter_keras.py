from typing import Any

import keras
import numpy as np


class Visits(keras.metrics.Metric):
    """Callbacks never see the batch, but a metric does."""

    def __init__(self, name: str = "visits", **options: Any) -> None:
        super().__init__(name=name, **options)
        self.seen = self.add_variable((), "zeros", dtype="int32")

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
        self.seen.assign_add(keras.ops.shape(y_true)[0])

    def result(self) -> Any:
        return self.seen.value


class RunCounter(keras.callbacks.Callback):
    batches = visits = 0

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        self.batches += 1

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        self.visits += int(logs["visits"])

    def totals(self) -> tuple[int, int, int]:
        return self.batches, int(self.model.optimizer.iterations), self.visits


model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)])
optimizer = keras.optimizers.SGD(gradient_accumulation_steps=3)
model.compile(optimizer, loss="mse", metrics=[Visits()])
x, counter = np.ones((103, 1)), RunCounter()
model.fit(x, x, batch_size=32, epochs=3, verbose=0, callbacks=[counter])
print("batches, updates, visits:", counter.totals())
