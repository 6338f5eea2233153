from typing import Any

import lightning
import torch
from lightning.pytorch.utilities.data import extract_batch_size


class RunCounter(lightning.Callback):
    def __init__(self) -> None:
        self.batches = self.updates = self.visits = 0
        self.totals = 0, 0, 0

    def on_train_batch_start(
        self, trainer: Any, module: Any, batch: Any, _: int
    ) -> None:
        self.batches += 1
        self.visits += extract_batch_size(batch)

    def on_before_optimizer_step(self, *_: Any) -> None:
        self.updates += 1

    def on_train_end(self, trainer: Any, module: Any) -> None:
        visits = torch.tensor(self.visits, device=module.device)
        visits = trainer.strategy.reduce(visits, reduce_op="sum")
        self.totals = self.batches, self.updates, int(visits)


class Model(lightning.LightningModule):
    def __init__(self) -> None:
        super().__init__()
        self.layer = torch.nn.Linear(1, 1)

    def training_step(self, x: torch.Tensor) -> torch.Tensor:
        return self.layer(x).mean()

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.SGD(self.parameters())


counter = RunCounter()
trainer = lightning.Trainer(
    devices=1,
    max_epochs=3,
    accumulate_grad_batches=3,
    callbacks=[counter],
    barebones=True,
)
trainer.fit(Model(), torch.utils.data.DataLoader(torch.ones(103, 1), 32))
print("batches, updates, visits:", counter.totals)
