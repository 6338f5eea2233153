import math

import torch

EPOCHS, ACCUMULATION, WARMUP = 3, 3, 2
loader = torch.utils.data.DataLoader(torch.ones(103, 1), batch_size=32)


def train(total: int) -> list[float]:
    def factor(done: int) -> float:  # up during warm-up, then down to zero
        return max(0, min(done / WARMUP, (total - done) / (total - WARMUP)))

    model = torch.nn.Linear(1, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=1.0)
    scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, factor)
    rates = scheduler.get_last_lr()[:]
    for _epoch in range(EPOCHS):
        for index, x in enumerate(loader, start=1):
            model(x).mean().backward()
            if index % ACCUMULATION == 0 or index == len(loader):
                optimizer.step()
                scheduler.step()  # once an update, and after it
                optimizer.zero_grad()
                rates += scheduler.get_last_lr()
    return [round(float(rate), 2) for rate in rates]


print("right:", train(math.ceil(len(loader) / ACCUMULATION) * EPOCHS))
print("wrong, in batches:", train(len(loader) * EPOCHS))
print("wrong, rounded down:", train(len(loader) * EPOCHS // ACCUMULATION))
