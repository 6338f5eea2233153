from epochwise import Run, predict

lengths = [40 + index % 200 for index in range(10_000)]  # made-up texts, in tokens
packed = sum(lengths) // 2048  # joined end to end, and cut into full sequences

before, after = (
    predict(Run(framework="hf-trainer", samples=samples, batch_size=8, epochs=1))
    for samples in (len(lengths), packed)
)
print(f"{len(lengths)} texts: {before.optimizer_updates} updates")
print(f"{packed} packed sequences: {after.optimizer_updates} updates")
