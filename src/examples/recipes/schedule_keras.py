import math
from typing import Any

import keras
import numpy as np
from keras import ops

SAMPLES, BATCH_SIZE, EPOCHS, ACCUMULATION, WARMUP = 103, 32, 3, 2, 2
# Groups carry across epochs, so round down over the whole run.
UPDATES = math.ceil(SAMPLES / BATCH_SIZE) * EPOCHS // ACCUMULATION


class WarmupThenDecay(keras.optimizers.schedules.LearningRateSchedule):
    def __init__(self, accumulation: int) -> None:
        self.accumulation = accumulation

    def __call__(self, step: Any) -> Any:
        done = ops.cast(step // self.accumulation, "float32")  # step counts batches
        decay = (UPDATES - done) / (UPDATES - WARMUP)
        return ops.maximum(0.0, ops.minimum(done / WARMUP, decay))

    def get_config(self) -> dict[str, int]:
        return {"accumulation": self.accumulation}


def train(schedule: WarmupThenDecay) -> list[float]:
    layer = keras.layers.Dense(1, kernel_initializer="zeros")
    model = keras.Sequential([keras.Input((1,)), layer])
    optimizer = keras.optimizers.SGD(schedule, gradient_accumulation_steps=ACCUMULATION)
    # The gradient is always -1, so the bias rises by the rate really used.
    model.compile(optimizer, loss=lambda _, output: -output)
    biases = [0.0]
    watch = keras.callbacks.LambdaCallback(
        on_train_batch_end=lambda _, logs: biases.append(layer.get_weights()[1].item())
    )
    x = np.zeros((SAMPLES, 1))
    model.fit(x, x, BATCH_SIZE, EPOCHS, verbose=0, callbacks=[watch])
    rates = [*np.diff(biases[::ACCUMULATION]), optimizer.learning_rate]
    return [round(float(rate), 2) for rate in rates]


print("right:", train(WarmupThenDecay(ACCUMULATION)))
print("wrong, batches taken for updates:", train(WarmupThenDecay(1)))
