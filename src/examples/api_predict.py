from epochwise import Run, RunError, compare, loss_weights, predict, timeline

run = Run(samples=103, batch_size=32, epochs=3, accumulation=3, framework="keras")

counts = predict(run)
print(counts.microsteps, counts.optimizer_updates, counts.sample_visits)
print([warning.code for warning in counts.warnings])

old_trainer = compare(run)["hf-trainer-4.47"]
if not isinstance(old_trainer, RunError):
    print(old_trainer.optimizer_updates, old_trainer.reported_epoch)

print([batch.microstep for batch in timeline(run) if batch.updated])
for weight in loss_weights(run):
    print(f"batch of {weight.size}: {weight.applied}, should be {weight.correct}")

try:
    Run(samples=103, batch_size=32, epochs=3, framework="kreas")
except RunError as error:
    print(error)
