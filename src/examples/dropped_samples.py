import random

samples, batch_size = 103, 32
kept = samples // batch_size * batch_size
generator = random.Random(0)

for shuffle in (False, True):
    print("shuffled" if shuffle else "fixed order")
    for epoch in (1, 2, 3):
        order = list(range(samples))
        if shuffle:
            order.sort(key=lambda _: generator.random())
        print(f"  epoch {epoch} loses {sorted(order[kept:])}")
