import math

import torch
from accelerate import Accelerator, debug_launcher

EPOCHS, ACCUMULATION, WARMUP = 3, 3, 2


def train(accelerator: Accelerator, scale: int) -> list[float]:
    model = torch.nn.Linear(1, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=1.0)
    loader = torch.utils.data.DataLoader(torch.ones(103, 1), batch_size=16)
    loader = accelerator.prepare(loader)  # first, because its length changes
    updates = math.ceil(len(loader) / ACCUMULATION) * EPOCHS
    # A prepared scheduler steps once per process in each update.
    warmup, total = WARMUP * scale, updates * scale
    scheduler = torch.optim.lr_scheduler.LambdaLR(
        optimizer,
        lambda done: max(0, min(done / warmup, (total - done) / (total - warmup))),
    )
    model, optimizer, scheduler = accelerator.prepare(model, optimizer, scheduler)
    rates = scheduler.get_last_lr()[:]
    for _epoch in range(EPOCHS):
        for x in loader:
            with accelerator.accumulate(model):
                accelerator.backward(model(x).mean())
                optimizer.step()
                scheduler.step()
                optimizer.zero_grad()
            if accelerator.sync_gradients:
                rates += scheduler.get_last_lr()
    return [round(float(rate), 2) for rate in rates]


def main() -> None:
    accelerator = Accelerator(cpu=True, gradient_accumulation_steps=ACCUMULATION)
    right, wrong = train(accelerator, accelerator.num_processes), train(accelerator, 1)
    if accelerator.is_main_process:
        print(f"right: {right}\nwrong, unscaled: {wrong}", flush=True)
    accelerator.end_training()


if __name__ == "__main__":
    debug_launcher(main, num_processes=2)  # two CPU processes
