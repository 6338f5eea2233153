import lightning
import torch

from .tally import Config, Model, Tally, loader


class Module(lightning.LightningModule):
    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self.model, self.planned = Model(tally), 0

    def training_step(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model(ids)["loss"]

    def configure_optimizers(self) -> torch.optim.Optimizer:
        self.planned = self.trainer.estimated_stepping_batches
        return self.model.optimizer()


def train(config: Config, tally: Tally) -> dict[str, object]:
    module = Module(tally)
    trainer = lightning.Trainer(
        accelerator="cpu",
        devices=config["world_size"],
        strategy="ddp" if config["world_size"] > 1 else "auto",
        max_epochs=config.get("epochs"),
        max_steps=config.get("max_steps", -1),
        accumulate_grad_batches=config["accumulation"],
        limit_train_batches=config.get("limit_train_batches"),
        logger=False,
        enable_checkpointing=False,
        enable_progress_bar=False,
        enable_model_summary=False,
    )
    trainer.fit(module, loader(config))
    observed = {"reported_step": trainer.global_step, "weight": module.model.weight.item()}
    if tally.batches:
        observed |= {
            "batches_per_epoch": len(trainer.train_dataloader),
            "bar_length": trainer.num_training_batches,
            "planned_updates": module.planned,
        }
    return observed
