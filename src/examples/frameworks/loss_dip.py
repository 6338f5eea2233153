import torch

ACCUMULATION = 3
loader = torch.utils.data.DataLoader(torch.ones(128), batch_size=32)
wrong, right, group = [], [], []
for _epoch in range(3):
    for index, batch in enumerate(loader, start=1):
        group.append(batch.mean().item())  # the loss is always 1
        if index % ACCUMULATION == 0 or index == len(loader):
            wrong.append(round(sum(group) / ACCUMULATION, 2))
            right.append(sum(group) / len(group))
            group.clear()
print("divided by the accumulation:", wrong)
print("divided by the real length: ", right)
