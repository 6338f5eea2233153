import torch
import torch.distributed as dist


class RunCounter:
    def __init__(self, optimizer: torch.optim.Optimizer) -> None:
        self.batches = self.updates = self.visits = 0
        optimizer.register_step_post_hook(self._count_update)

    def _count_update(self, *_: object) -> None:
        self.updates += 1

    def count_batch(self, size: int) -> None:
        self.batches += 1
        self.visits += size

    def totals(self, device: str = "cpu") -> tuple[int, int, int]:
        """Call this on every process."""
        visits = torch.tensor(self.visits, device=device)
        if dist.is_initialized():
            dist.all_reduce(visits)
        return self.batches, self.updates, int(visits)


model = torch.nn.Linear(1, 1)
optimizer = torch.optim.SGD(model.parameters())
loader = torch.utils.data.DataLoader(torch.ones(103, 1), batch_size=32)
counter = RunCounter(optimizer)
for _epoch in range(3):
    for index, x in enumerate(loader, start=1):
        counter.count_batch(len(x))
        model(x).mean().backward()
        if index % 3 == 0 or index == len(loader):
            optimizer.step()
            optimizer.zero_grad()
print("batches, updates, visits:", counter.totals())
