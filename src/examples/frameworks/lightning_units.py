from tempfile import TemporaryDirectory

import lightning
import torch
from lightning.pytorch.callbacks import ModelCheckpoint
from lightning.pytorch.loggers import CSVLogger


class Model(lightning.LightningModule):
    def __init__(self) -> None:
        super().__init__()
        self.layer, self.batches = torch.nn.Linear(1, 1), 0

    def training_step(self, x: torch.Tensor) -> torch.Tensor:
        self.batches += 1
        self.log("batches", float(self.batches))
        return self.layer(x).mean()

    def validation_step(self, x: torch.Tensor) -> None:
        print("validation after batch", self.batches)

    def on_save_checkpoint(self, checkpoint: object) -> None:
        print("checkpoint after batch", self.batches)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.SGD(self.parameters())


class Logger(CSVLogger):
    def log_metrics(self, metrics: dict[str, float], step: int) -> None:
        if "batches" in metrics:
            print("log after batch", int(metrics["batches"]))


with TemporaryDirectory() as folder:
    trainer = lightning.Trainer(
        max_epochs=3,
        accumulate_grad_batches=2,
        val_check_interval=3,
        log_every_n_steps=3,
        callbacks=[ModelCheckpoint(folder, every_n_train_steps=4)],
        logger=Logger(folder),
        num_sanity_val_steps=0,
        enable_progress_bar=False,
        enable_model_summary=False,
    )
    loader = torch.utils.data.DataLoader(torch.ones(103, 1), batch_size=32)
    trainer.fit(Model(), loader, torch.utils.data.DataLoader(torch.ones(1, 1)))
print("num_training_batches, the bar's total:", trainer.num_training_batches)
print("global_step:", trainer.global_step)
