import torch
from torch.utils.data import DataLoader, DistributedSampler

samples = range(103)
loader = DataLoader(samples, batch_size=32)
weight = torch.nn.Parameter(torch.zeros(1))
optimizer = torch.optim.Adam([weight])
scheduler = torch.optim.lr_scheduler.LinearLR(optimizer)

for _epoch in range(3):
    for index, batch in enumerate(loader, start=1):
        (weight * batch.sum()).backward()
        if index % 2 == 0 or index == len(loader):
            optimizer.step()
            scheduler.step()
            optimizer.zero_grad()

print("len(loader):", len(loader))
print("len(sampler) on two processes:", len(DistributedSampler(samples, 2, 0)))
print("Adam's step:", int(optimizer.state[weight]["step"]))
print("scheduler.last_epoch:", scheduler.last_epoch)
