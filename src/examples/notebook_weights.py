import matplotlib.pyplot as plt
import numpy as np

generator = np.random.RandomState(0)
x = generator.normal(size=(103, 2))
y = x @ np.array([2.0, -1.0]) + generator.normal(scale=0.1, size=103)
gradients = -2 * x * y[:, None]  # one row a sample, at zero weights

sizes = range(1, 33)
by_batches, by_samples = np.zeros((2, len(sizes), 200))
for row, size in enumerate(sizes):
    for trial in range(200):
        group = gradients[generator.permutation(103)[: 32 + size]]
        full, short = group[:32].mean(axis=0), group[32:].mean(axis=0)
        true = group.mean(axis=0)
        estimates = (full + short) / 2, (32 * full + size * short) / len(group)
        errors = np.linalg.norm(estimates - true, axis=1) / np.linalg.norm(true)
        by_batches[row, trial], by_samples[row, trial] = 100 * errors

print("second batch  by batches  by samples")
for size in (1, 7, 16, 32):
    wrong, right = by_batches[size - 1].mean(), by_samples[size - 1].mean()
    print(f"{size:>12}  {wrong:>9.1f}%  {right:>9.1f}%")

plt.figure(figsize=(6, 3.4), dpi=130, layout="constrained")
plt.plot(sizes, by_batches.mean(axis=1), "o-", c="#b45309", label="by batches")
plt.plot(sizes, by_samples.mean(axis=1), "--", c="#0f766e", label="by samples")
plt.xlabel("samples in the second batch")
plt.ylabel("error of the gradient (%)")
plt.legend()
plt.show()
