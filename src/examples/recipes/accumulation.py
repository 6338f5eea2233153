from collections.abc import Callable
from itertools import islice

import torch
from torch import nn
from torch.nn.functional import mse_loss
from torch.optim import SGD, Optimizer
from torch.utils.data import DataLoader, TensorDataset


def right(model: nn.Module, optimizer: Optimizer, loader: DataLoader, n: int) -> None:
    """Train for one epoch, accumulating n batches."""
    batches = iter(loader)
    while group := list(islice(batches, n)):  # the last group may be shorter
        samples = sum(len(y) for _, y in group)
        for x, y in group:
            (mse_loss(model(x), y) * len(y) / samples).backward()
        optimizer.step()
        optimizer.zero_grad()


def wrong(model: nn.Module, optimizer: Optimizer, loader: DataLoader, n: int) -> None:
    """The familiar tutorial loop."""
    for index, (x, y) in enumerate(loader, start=1):
        (mse_loss(model(x), y) / n).backward()  # misweights a short batch
        if index % n == 0:  # leftover gradients leak into the next epoch
            optimizer.step()
            optimizer.zero_grad()


# The proof: three epochs in batches of 32 against one batch of 32 * n.
def weights(
    loop: Callable[..., None], layer: nn.Module, size: int, n: int
) -> torch.Tensor:
    torch.manual_seed(0)
    data = TensorDataset(*torch.randn(2, 103, 4, dtype=torch.float64))
    model = nn.Sequential(nn.Linear(4, 4), layer, nn.Linear(4, 4), layer).double()
    optimizer = SGD(model.parameters(), lr=0.1, momentum=0.9)
    for _epoch in range(3):
        loop(model, optimizer, DataLoader(data, size), n)
    return nn.utils.parameters_to_vector(model.parameters()).detach()


for loop, layer, n in [
    (right, nn.Tanh(), 2),
    (right, nn.Tanh(), 3),
    (wrong, nn.Tanh(), 2),
    (wrong, nn.Tanh(), 3),
    (right, nn.BatchNorm1d(4, affine=False), 2),
    (right, nn.Dropout(), 2),
]:
    large = weights(right, layer, 32 * n, 1)
    gap = (weights(loop, layer, 32, n) - large).abs().max()
    verdict = "equal to 1e-10" if gap < 1e-10 else f"off by {gap:.2f}"
    print(f"{loop.__name__}, n={n}, {type(layer).__name__}: {verdict}")
