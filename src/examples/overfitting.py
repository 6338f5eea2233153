import numpy as np

generator = np.random.RandomState(0)
x = generator.normal(size=(1103, 90))  # only the first feature matters
y = x[:, 0] + generator.normal(scale=0.5, size=1103)
train, held_out = slice(0, 103), slice(103, None)

weights = np.zeros(90)
train_loss, held_out_loss = {}, {}
for epoch in range(1, 1001):
    for start in range(0, 103, 32):
        xs, ys = x[train][start : start + 32], y[train][start : start + 32]
        weights -= 0.02 * 2 * xs.T @ (xs @ weights - ys) / 32
    errors = (x @ weights - y) ** 2
    train_loss[epoch] = float(errors[train].mean())
    held_out_loss[epoch] = float(errors[held_out].mean())

best = min(held_out_loss, key=lambda epoch: held_out_loss[epoch])
print("epoch  training  held out")
for epoch in (1, best, 100, 1000):
    print(f"{epoch:>5}  {train_loss[epoch]:>8.3f}  {held_out_loss[epoch]:>8.3f}")
