"""PyTorch leaves the loop to its user. These are the four that people write."""

from itertools import count

import torch

from .tally import Config, Model, Tally, loader


def train(config: Config, tally: Tally) -> dict[str, object]:
    model = network = Model(tally)
    optimizer, sampler = model.optimizer(), None
    if config["world_size"] > 1:
        network = torch.nn.parallel.DistributedDataParallel(model)
        sampler = torch.utils.data.DistributedSampler(range(config["samples"]), drop_last=config["sampler_drop_last"])
    batches = loader(config, sampler=sampler)
    remainder, accumulation = config["remainder"], config["accumulation"]
    for _ in range(config["epochs"]) if "epochs" in config else count():
        for index, ids in enumerate(batches, start=1):
            (network(ids)["loss"] / accumulation).backward()
            position = tally.batches if remainder == "carry" else index
            if position % accumulation == 0 or (remainder == "flush" and index == len(batches)):
                optimizer.step()
                optimizer.zero_grad()
            if tally.updates == config.get("max_steps"):
                break
        if tally.updates == config.get("max_steps"):
            break
        if remainder == "discard":
            optimizer.zero_grad()
    return {"batches_per_epoch": len(batches), "weight": model.weight.item()}
