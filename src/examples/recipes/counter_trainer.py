from tempfile import TemporaryDirectory
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback
from transformers import TrainingArguments as Arguments


class RunCounter(TrainerCallback):
    def __init__(self, trainer: Trainer, input_name: str = "input_ids") -> None:
        self.batches = self.updates = self.visits = 0
        self.accelerator, self.input_name = trainer.accelerator, input_name
        # Callbacks never see the batch, so watch the model's input.
        trainer.model.register_forward_pre_hook(self.on_forward, with_kwargs=True)
        trainer.add_callback(self)

    def on_forward(self, model: torch.nn.Module, _: Any, inputs: Any) -> None:
        if model.training:
            self.batches += 1
            self.visits += len(inputs[self.input_name])

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self.updates += 1

    def totals(self) -> tuple[int, int, int]:
        """Call this on every process."""
        visits = torch.tensor(self.visits, device=self.accelerator.device)
        return self.batches, self.updates, int(self.accelerator.reduce(visits, "sum"))


class Model(torch.nn.Linear):
    def forward(self, x: torch.Tensor) -> dict[str, torch.Tensor]:
        return {"loss": super().forward(x).mean()}


with TemporaryDirectory() as folder:
    arguments = Arguments(
        folder,
        per_device_train_batch_size=32,
        gradient_accumulation_steps=3,
        num_train_epochs=3,
        use_cpu=True,
        disable_tqdm=True,
    )
    data = [{"x": torch.ones(1)}] * 103
    trainer = Trainer(Model(1, 1), arguments, train_dataset=data)
    trainer.remove_callback(PrinterCallback)
    counter = RunCounter(trainer, input_name="x")
    trainer.train()
print("batches, updates, visits:", counter.totals())
