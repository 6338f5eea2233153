from fractions import Fraction

# One gradient per sample: a batch of 32 and a batch of 7 share an update.
batches = [[1] * 32, [10] * 7]
total = sum(len(batch) for batch in batches)
means = [Fraction(sum(batch), len(batch)) for batch in batches]

true_mean = Fraction(sum(map(sum, batches)), total)
by_batches = sum(mean / len(batches) for mean in means)
by_samples = sum(
    mean * Fraction(len(batch), total)
    for mean, batch in zip(means, batches, strict=True)
)

print(f"true mean gradient      {float(true_mean):.4f}")
print(f"divided by batch count  {float(by_batches):.4f}")
print(f"weighted by samples     {float(by_samples):.4f}")
