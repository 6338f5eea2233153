import torch
from accelerate import Accelerator, debug_launcher


def train() -> None:
    accelerator = Accelerator(cpu=True, gradient_accumulation_steps=2)
    model = torch.nn.Linear(1, 1)
    optimizer = torch.optim.SGD(model.parameters())
    scheduler = torch.optim.lr_scheduler.LinearLR(optimizer)
    loader = torch.utils.data.DataLoader(torch.ones(103, 1), batch_size=32)
    unprepared = len(loader)
    model, optimizer, loader, prepared = accelerator.prepare(
        model, optimizer, loader, scheduler
    )
    batches = updates = 0
    for _epoch in range(3):
        for x in loader:
            with accelerator.accumulate(model):
                accelerator.backward(model(x).mean())
                optimizer.step()
                prepared.step()
                optimizer.zero_grad()
            batches, updates = batches + 1, updates + accelerator.sync_gradients
    if accelerator.is_main_process:
        print(f"len(loader): {unprepared} before prepare, {len(loader)} after")
        print("calls of optimizer.step():", batches)
        print("times sync_gradients was true:", updates)
        print("scheduler.last_epoch:", scheduler.last_epoch, flush=True)
    accelerator.end_training()


if __name__ == "__main__":
    debug_launcher(train, num_processes=2)  # two CPU processes
