"""Explains the progress bars of Keras and Lightning, which count batches and say little else."""

from .._frameworks import plan
from .._loop import divide_up
from .._run import Run
from .evidence import Evidence
from .explanation import Explanation

KERAS_BATCH_SIZE = 32  # its default


def explain_bar(seen: Evidence, answer: Explanation) -> None:
    known, length, is_keras = answer.run, seen.bar_length, seen.framework == "keras"
    answer.matches = [known["framework"]]
    if is_keras and seen.samples:
        del answer.observed["batches_per_epoch"]
        answer.say("old_keras", samples=seen.samples)
        length = None
    elif length:
        answer.say("keras_unit" if is_keras else "lightning_unit", batches=length)
    if seen.max_steps:
        answer.say("lightning_max_steps", updates=seen.max_steps)
    elif seen.epochs and length:
        answer.say("bar_total", epochs=seen.epochs, batches=length, microsteps=seen.epochs * length)
    if not seen.finished:
        answer.say("cut_short")

    if "samples" in known and "batch_size" in known:
        run = Run(**known) if known.keys() & {"epochs", "max_steps"} else Run(**known, epochs=seen.epoch_number or 1)
        loop = plan(run).loop
        predicted = loop.epoch_length or loop.fetched
        if length in (None, predicted):
            answer.work_out(run)
        else:
            answer.matches = []
            answer.say("bar_differs", predicted=predicted, batches=length)
            answer.say("keras_causes" if is_keras else "lightning_causes")
    elif length and "samples" in known:
        _batch_sizes(answer, length)
    elif length and (is_keras or "batch_size" in known):
        answer.sample_range(length, length, known.get("batch_size", KERAS_BATCH_SIZE), known.get("world_size", 1))
        if is_keras:
            answer.say("keras_held_out")
    if "accumulation" not in known:
        answer.say("no_accumulation")
    answer.ask_for("samples", "batch_size", "accumulation")


def _batch_sizes(answer: Explanation, length: int) -> None:
    settings = {name: value for name, value in answer.run.items() if name != "epochs"}
    share = plan(Run(**settings, batch_size=1, epochs=1)).loop.batches
    smallest, largest = divide_up(share, length), divide_up(share, length - 1) - 1 if length > 1 else share
    if smallest <= largest:
        answer.say("batch_sizes" if smallest < largest else "batch_size", smallest=smallest, largest=largest)
    else:
        answer.matches = []
        answer.say("no_batch_size", batches=length)
        answer.say(f"{answer.run['framework']}_causes")
