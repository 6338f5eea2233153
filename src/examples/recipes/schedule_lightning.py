import lightning
import torch

WARMUP = 2


class Model(lightning.LightningModule):
    def __init__(self, interval: str) -> None:
        super().__init__()
        self.layer, self.interval = torch.nn.Linear(1, 1), interval
        self.rates: list[float] = []

    def training_step(self, x: torch.Tensor) -> torch.Tensor:
        return self.layer(x).mean()

    def configure_optimizers(self) -> dict[str, object]:
        total = self.trainer.estimated_stepping_batches  # updates, despite its name

        def factor(done: int) -> float:
            return float(max(0, min(done / WARMUP, (total - done) / (total - WARMUP))))

        optimizer = torch.optim.SGD(self.parameters(), lr=1.0)
        scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, factor)
        schedule = {"scheduler": scheduler, "interval": self.interval}
        return {"optimizer": optimizer, "lr_scheduler": schedule}

    def on_before_optimizer_step(self, optimizer: torch.optim.Optimizer) -> None:
        self.rates.append(optimizer.param_groups[0]["lr"])


def train(interval: str) -> list[float]:
    model = Model(interval)
    trainer = lightning.Trainer(max_epochs=3, accumulate_grad_batches=3, barebones=True)
    trainer.fit(model, torch.utils.data.DataLoader(torch.ones(103, 1), 32))
    return [*model.rates, trainer.optimizers[0].param_groups[0]["lr"]]


print("right:", train(interval="step"))
print("wrong, the default interval:", train(interval="epoch"))
