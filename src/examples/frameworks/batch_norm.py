import torch

layer = torch.nn.BatchNorm1d(4)
for batch in torch.utils.data.DataLoader(torch.randn(1000, 4), batch_size=3):
    try:
        layer(batch)
    except ValueError as error:
        print(f"batch of {len(batch)}: {error}")
