from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import torch.distributed as dist
from torch import nn


def train(processes: int, accumulation: int) -> torch.Tensor:
    torch.manual_seed(0)
    x, y = torch.randn(2, 1024, 4, dtype=torch.float64)
    model = nn.Linear(4, 4).double()
    if processes > 1:
        model = nn.parallel.DistributedDataParallel(model)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    mine = torch.arange(len(x))[dist.get_rank() % processes :: processes]
    for group in mine.split(32 * accumulation):
        for ids in group.split(32):
            (nn.functional.mse_loss(model(x[ids]), y[ids]) / accumulation).backward()
        optimizer.step()
        optimizer.zero_grad()
    return nn.utils.parameters_to_vector(model.parameters()).detach()


def main(rank: int, meeting_place: str) -> None:
    dist.init_process_group("gloo", meeting_place, rank=rank, world_size=2)
    for accumulation in 4, 8:
        gap = (train(2, accumulation) - train(1, 8)).abs().max()
        verdict = "equal to 1e-10" if gap < 1e-10 else f"off by {gap:.2f}"
        if rank == 0:
            print(f"2 processes x {accumulation} against 1 x 8: {verdict}")
    dist.barrier()
    dist.destroy_process_group()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        torch.multiprocessing.spawn(main, (Path(folder, "store").as_uri(),), 2)
