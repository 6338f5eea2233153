from tempfile import TemporaryDirectory

import torch
from transformers import PrinterCallback, Trainer, TrainingArguments


class Model(torch.nn.Linear):
    def forward(self, x: torch.Tensor) -> dict[str, torch.Tensor]:
        return {"loss": super().forward(x).mean()}


def train(warmup_steps: float) -> list[float]:
    with TemporaryDirectory() as folder:
        arguments = TrainingArguments(
            folder,
            per_device_train_batch_size=32,
            gradient_accumulation_steps=3,
            num_train_epochs=3,
            learning_rate=1.0,
            lr_scheduler_type="linear",  # Trainer works out the length itself
            warmup_steps=warmup_steps,  # updates; below 1, a share of the run
            logging_steps=1,
            disable_tqdm=True,
        )
        data = [{"x": torch.ones(1)}] * 103
        trainer = Trainer(Model(1, 1), arguments, train_dataset=data)
        trainer.remove_callback(PrinterCallback)
        trainer.train()
    rates = [entry["learning_rate"] for entry in trainer.state.log_history[:-1]]
    rates.append(trainer.lr_scheduler.get_last_lr()[0])
    return [round(rate, 2) for rate in rates]


print("right:", train(warmup_steps=2))
print("right, as a share:", train(warmup_steps=0.3))
print("wrong, longer than the run:", train(warmup_steps=100))
