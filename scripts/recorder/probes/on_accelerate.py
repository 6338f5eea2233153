from itertools import count

from accelerate import Accelerator
from accelerate.state import GradientState

from .tally import Config, Model, Tally, loader


def train(config: Config, tally: Tally) -> dict[str, object]:
    GradientState._reset_state()  # a singleton, which would keep the last run's loader
    accelerator = Accelerator(cpu=True, gradient_accumulation_steps=config["accumulation"])
    model = Model(tally)
    network, optimizer, batches = accelerator.prepare(model, model.optimizer(), loader(config))
    for _ in range(config["epochs"]) if "epochs" in config else count():
        for ids in batches:
            with accelerator.accumulate(network):
                accelerator.backward(network(ids)["loss"])
                optimizer.step()
                optimizer.zero_grad()
            if tally.updates == config.get("max_steps"):
                break
        if tally.updates == config.get("max_steps"):
            break
    return {"batches_per_epoch": len(batches), "weight": model.weight.item()}
