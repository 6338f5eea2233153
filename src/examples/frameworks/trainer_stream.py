from collections.abc import Iterator
from tempfile import TemporaryDirectory

import torch
from transformers import PrinterCallback, Trainer, TrainingArguments


class Stream(torch.utils.data.IterableDataset):
    def __iter__(self) -> Iterator[dict[str, torch.Tensor]]:
        while True:
            yield {"x": torch.ones(1)}


class Model(torch.nn.Linear):
    visits = 0

    def forward(self, x: torch.Tensor) -> dict[str, torch.Tensor]:
        self.visits += len(x)
        return {"loss": super().forward(x).mean()}


wanted_visits, batch_size, accumulation, processes = 3 * 103, 32, 2, 1
max_steps = -(-wanted_visits // (batch_size * accumulation * processes))

model = Model(1, 1)
with TemporaryDirectory() as folder:
    arguments = TrainingArguments(
        folder,
        per_device_train_batch_size=batch_size,
        gradient_accumulation_steps=accumulation,
        max_steps=max_steps,
        disable_tqdm=True,
    )
    trainer = Trainer(model, arguments, train_dataset=Stream())
    trainer.remove_callback(PrinterCallback)
    trainer.train()

print(f"max_steps {max_steps}: {model.visits} visits, {wanted_visits} wanted")
print(f"Num Epochs = {trainer.state.num_train_epochs:,}")
print("final epoch in the log:", trainer.state.epoch)
