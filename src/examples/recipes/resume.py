import math
from copy import deepcopy
from typing import Any

import torch
from torch import nn

SAMPLES, BATCH_SIZE, ACCUMULATION, EPOCHS = 103, 16, 3, 3
BATCHES = math.ceil(SAMPLES / BATCH_SIZE)  # len(loader)
Checkpoint = dict[str, Any]


def position(updates_done: int) -> tuple[int, int]:
    """The epoch to resume in, counted from 0, and the batches to skip in it."""
    epoch, updates = divmod(updates_done, math.ceil(BATCHES / ACCUMULATION))
    return epoch, updates * ACCUMULATION


def batches_of(epoch: int) -> list[torch.Tensor]:
    """An order that depends on the epoch alone, so that it can be made again."""
    generator = torch.Generator().manual_seed(1000 + epoch)
    return list(torch.randperm(SAMPLES, generator=generator).split(BATCH_SIZE))


def train(resume: Checkpoint | None = None, skip: bool = True) -> list[Checkpoint]:
    torch.manual_seed(0)
    x, y = torch.randn(2, SAMPLES, 4)
    model = nn.Sequential(nn.Linear(4, 8), nn.Dropout(), nn.Linear(8, 4))
    optimizer = torch.optim.Adam(model.parameters(), lr=0.1)
    updates, checkpoints = 0, []
    if resume:
        model.load_state_dict(resume["model"])
        optimizer.load_state_dict(deepcopy(resume["optimizer"]))
        torch.set_rng_state(resume["random"])  # for dropout
        updates = resume["updates"]
    first_epoch, skipped = position(updates)
    for epoch in range(first_epoch, EPOCHS):
        batches = batches_of(epoch)[skipped if skip and epoch == first_epoch else 0 :]
        for start in range(0, len(batches), ACCUMULATION):
            group = batches[start : start + ACCUMULATION]
            for ids in group:
                loss = nn.functional.mse_loss(model(x[ids]), y[ids])
                (loss * len(ids) / sum(map(len, group))).backward()
            optimizer.step()
            optimizer.zero_grad()
            updates += 1
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            state |= {"random": torch.get_rng_state(), "updates": updates}
            checkpoints.append(deepcopy(state))  # torch.save, in a real run
    return checkpoints


# The proof: stop after each update in turn, resume, and compare the final weights.
def same(resumed: Checkpoint) -> bool:
    return all(map(torch.equal, resumed["model"].values(), final["model"].values()))


*stops, final = train()
print("after update 4: (epoch, batches to skip) =", position(4))
print("right, identical from every stop:", all(same(train(at)[-1]) for at in stops))
restarted = train(stops[3], skip=False)[-1]
print("wrong, the epoch restarted: identical:", same(restarted))
print("  it ends at update", restarted["updates"], "instead of", final["updates"])
