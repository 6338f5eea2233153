import torch
from torch.utils.data import DataLoader

torch.manual_seed(0)
samples = range(103)
for shuffle in False, True:
    print(f"shuffle={shuffle}")
    loader = DataLoader(samples, batch_size=32, shuffle=shuffle, drop_last=True)
    never_seen = set(samples)
    for epoch in 1, 2, 3:
        lost = set(samples) - set(torch.cat(list(loader)).tolist())
        never_seen &= lost
        print(f"  epoch {epoch} loses {sorted(lost)}")
    print(f"  never seen: {len(never_seen)}")
