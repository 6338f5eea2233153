import lightning
import torch


class Pair(lightning.LightningModule):
    def __init__(self) -> None:
        super().__init__()
        self.automatic_optimization = False
        self.parts = torch.nn.ModuleList(torch.nn.Linear(1, 1) for _ in range(2))

    def training_step(self, x: torch.Tensor) -> None:
        for part, optimizer in zip(self.parts, self.optimizers(), strict=True):
            optimizer.zero_grad()
            self.manual_backward(part(x).mean())
            optimizer.step()

    def configure_optimizers(self) -> list[torch.optim.Optimizer]:
        return [torch.optim.SGD(part.parameters()) for part in self.parts]


loader = torch.utils.data.DataLoader(torch.ones(103, 1), batch_size=32)
trainer = lightning.Trainer(max_epochs=3, barebones=True)
trainer.fit(Pair(), loader)
print("batches:", 3 * len(loader))
print("global_step:", trainer.global_step)
