from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import torch.distributed as dist
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.parallel import DistributedDataParallel

PAD = -100  # the label that cross_entropy ignores
Batch = tuple[Tensor, Tensor]  # token ids, labels


def right(model: DistributedDataParallel, group: list[Batch]) -> None:
    """Leave the mean gradient per token, over the group and all processes."""
    tokens = torch.stack([(labels != PAD).sum() for _, labels in group]).sum()
    dist.all_reduce(tokens)
    for index, (ids, labels) in enumerate(group, start=1):
        with nullcontext() if index == len(group) else model.no_sync():
            loss = cross_entropy(model(ids).mT, labels, reduction="sum")
            # DDP averages over the processes; multiplying undoes that.
            (loss * dist.get_world_size() / tokens.clamp(min=1)).backward()


def wrong(model: DistributedDataParallel, group: list[Batch]) -> None:
    """A mean of means: a token in a short batch counts for more."""
    for ids, labels in group:
        (cross_entropy(model(ids).mT, labels) / len(group)).backward()


# The proof: 2 processes, batches of 4, groups of 3, against one batch of 24.
def train(way: str) -> Tensor:
    torch.manual_seed(0)
    ids, labels = torch.randint(9, (2, 38, 12))
    labels[torch.arange(12) >= torch.randint(1, 13, (38, 1))] = PAD
    model = nn.Sequential(nn.Embedding(9, 5), nn.Linear(5, 9)).double()
    optimizer = torch.optim.SGD(model.parameters(), lr=1)
    if way == "large":
        size, n = 24, 1
    else:
        size, n, model = 4, 3, DistributedDataParallel(model)
        ids, labels = ids[dist.get_rank() :: 2], labels[dist.get_rank() :: 2]
    for _epoch in range(3):
        batches = zip(ids.split(size), labels.split(size), strict=True)
        while group := list(islice(batches, n)):
            if way == "large":
                cross_entropy(model(group[0][0]).mT, group[0][1]).backward()
            else:
                (right if way == "right" else wrong)(model, group)
            optimizer.step()
            optimizer.zero_grad()
    return nn.utils.parameters_to_vector(model.parameters()).detach()


def main(rank: int, meeting_place: str) -> None:
    dist.init_process_group("gloo", meeting_place, rank=rank, world_size=2)
    for way in "right", "wrong":
        gap = (train(way) - train("large")).abs().max()
        if rank == 0:
            print(way, "is", "equal to 1e-10" if gap < 1e-10 else f"off by {gap:.2f}")
    dist.barrier()
    dist.destroy_process_group()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        torch.multiprocessing.spawn(main, (Path(folder, "store").as_uri(),), 2)
