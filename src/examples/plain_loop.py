samples, batch_size, epochs = 103, 32, 3
data = list(range(samples))

batches = visits = 0
for epoch in range(1, epochs + 1):
    sizes = []
    for start in range(0, samples, batch_size):
        batch = data[start : start + batch_size]
        sizes.append(len(batch))  # a real loop would train here
        batches += 1
        visits += len(batch)
    print(f"epoch {epoch}: {sizes}")

print(f"{batches} batches, {visits} sample visits")
