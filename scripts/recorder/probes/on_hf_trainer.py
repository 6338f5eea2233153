import sys
import tempfile

from .tally import Config, Model, Tally

# Older releases would import this optional package from the pinned environment, where it is too new for them.
sys.modules["kernels"] = None  # type: ignore[assignment]
from transformers import Trainer, TrainingArguments  # noqa: E402


def train(config: Config, tally: Tally) -> dict[str, object]:
    model = Model(tally)
    with tempfile.TemporaryDirectory() as folder:
        arguments = TrainingArguments(
            output_dir=folder,
            per_device_train_batch_size=config["batch_size"],
            gradient_accumulation_steps=config["accumulation"],
            dataloader_drop_last=config["drop_last"],
            num_train_epochs=config.get("epochs", 3),
            max_steps=config.get("max_steps", -1),
            lr_scheduler_type="constant",
            max_grad_norm=0,
            use_cpu=True,
            ddp_backend="gloo" if config["world_size"] > 1 else None,
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        data = [{"ids": index} for index in range(config["samples"])]
        trainer = Trainer(model, arguments, train_dataset=data, optimizers=(model.optimizer(), None))
        trainer.train()
    return {
        "batches_per_epoch": len(trainer.get_train_dataloader()),
        "planned_updates": trainer.state.max_steps,
        "planned_epochs": trainer.state.num_train_epochs,
        "reported_step": trainer.state.global_step,
        "reported_epoch": trainer.state.epoch,
        "weight": model.weight.item(),
    }
