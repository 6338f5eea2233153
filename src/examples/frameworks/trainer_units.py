from tempfile import TemporaryDirectory
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback
from transformers import TrainingArguments as Arguments


class Model(torch.nn.Linear):
    batches = 0

    def forward(self, x: torch.Tensor) -> dict[str, torch.Tensor]:
        self.batches += self.training
        return {"loss": super().forward(x).mean()}


class Watch(TrainerCallback):
    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        events = ("log", "evaluate", "save")
        due = [name for name in events if getattr(control, f"should_{name}")]
        where = f"global_step {state.global_step}, epoch {state.epoch}"
        print(f"batch {model.batches:2}: {where}", *due)


model, data = Model(1, 1), [{"x": torch.ones(1)}] * 103
with TemporaryDirectory() as folder:
    arguments = Arguments(
        folder,
        per_device_train_batch_size=32,
        gradient_accumulation_steps=2,
        num_train_epochs=3,
        logging_steps=2,
        eval_strategy="steps",
        eval_steps=3,
        save_steps=4,
        disable_tqdm=True,
    )
    trainer = Trainer(model, arguments, train_dataset=data, eval_dataset=data)
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Watch())
    trainer.train()
print("state.max_steps, the bar's total:", trainer.state.max_steps)
