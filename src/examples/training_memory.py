import numpy as np

batch_size, width, depth = 32, 512, 4
layers = [np.zeros((width, width), dtype=np.float32) for _ in range(depth)]

activations = [np.ones((batch_size, width), dtype=np.float32)]
for layer in layers:
    activations.append(np.maximum(activations[-1] @ layer, 0))

weights = sum(layer.nbytes for layer in layers)
inference = {
    "weights": weights,
    "activations": 2 * activations[0].nbytes,  # one layer's input and output
}
training = {
    "weights": weights,
    "gradients": weights,
    "Adam state": 2 * weights,  # two running averages for each weight
    "activations": sum(a.nbytes for a in activations),  # all kept for backward
}

for name, parts in (("inference", inference), ("training", training)):
    print(f"{name}: {sum(parts.values()) // 1024:,} KiB")
    for part, size in parts.items():
        print(f"  {part:<12}{size // 1024:>6,}")
ratio = sum(training.values()) / sum(inference.values())
