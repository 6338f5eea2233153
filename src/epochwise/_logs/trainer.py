"""Explains a Trainer log."""

from .._frameworks import convention_of, plan
from .._messages import Message, message
from .evidence import Evidence
from .explanation import Explanation
from .fitting import BAR_IS_STALE, MOST_LENGTHS, STOPPED_EARLY, Fit, fits, length_of, loader_lengths

NO_LENGTH = 2**63 - 1  # the epochs that Trainer announces for a stream
_SIZES = ("samples", "batch_size", "accumulation", "world_size")


def explain_trainer(seen: Evidence, answer: Explanation) -> None:
    known = answer.run
    answer.say("trainer_unit" if seen.planned_updates else "trainer_no_total", updates=seen.planned_updates)
    _processes(seen, answer)
    if seen.planned_epochs == NO_LENGTH:
        known.pop("samples", None)  # what Trainer prints there is not the dataset's size
        known |= {"max_steps": seen.planned_updates} if seen.planned_updates else {}
        answer.say("stream", epochs=NO_LENGTH)
        return
    if seen.finished and seen.epoch:
        answer.say("ended", epoch=seen.epoch.value)
    elif not seen.finished:
        answer.say("cut_short")

    has_sizes = "samples" in known and "batch_size" in known
    found = fits(seen, known)
    lengths = loader_lengths(seen, known.get("accumulation", 1))
    if not found:
        searched = has_sizes or 0 < lengths.stop - lengths.start <= MOST_LENGTHS
        if searched:
            answer.say("nothing_fits")
        elif lengths.stop:
            _sample_range(answer, lengths.start, lengths.stop - 1, known.get("accumulation", 1))
        answer.ask_for(*_SIZES)
        return

    # Without the accumulation, whole epochs are too easy to fit to rule the other stories out.
    depth = 3 if "accumulation" in known else 1
    least = min(fit.doubt for fit in found)
    likely = [fit for fit in found if fit.doubt[:depth] == least[:depth]]
    plainest = [fit for fit in likely if fit.doubt == least]
    best = min(reversed(plainest), key=lambda fit: (fit.run.accumulation, fit.run.world_size))
    answer.matches = _conventions(likely)
    answer.say("fits" if len(answer.matches) == 1 else "several_fit", loops=_names(answer.matches))
    others = [fit for fit in found if fit.ending == best.ending and convention_of(fit.run) not in answer.matches]
    for drop_last in (False, True):
        if loops := _conventions([fit for fit in others if fit.run.drop_last == drop_last]):
            others = [fit for fit in others if convention_of(fit.run) not in loops]
            answer.say(
                "also_drop_last" if drop_last else "also_limit", loops=_names(loops), updates=seen.planned_updates
            )
    _length(seen, answer, best)

    if not has_sizes:
        group = best.run.accumulation
        same = [length_of(fit) for fit in plainest if fit.run.accumulation == group]
        _sample_range(answer, min(same), max(same), group)
    else:
        if "accumulation" not in known or "world_size" not in known:
            answer.say("guessed", accumulation=best.run.accumulation, processes=best.run.world_size)
            answer.assume(accumulation=best.run.accumulation, world_size=best.run.world_size)
        if best.run.drop_last and "drop_last" not in known:
            known["drop_last"] = True
            answer.say("drop_last")
        answer.work_out(best.run)
    answer.ask_for(*_SIZES)


def _processes(seen: Evidence, answer: Explanation) -> None:
    known, total = answer.run, seen.global_batch_size
    if total and "batch_size" in known and "accumulation" in known and "world_size" not in known:
        processes, rest = divmod(total, known["batch_size"] * known["accumulation"])
        answer.say("odd_total" if rest else "processes", total=total, processes=processes, **known)
        known |= {} if rest else {"world_size": processes}


def _length(seen: Evidence, answer: Explanation, best: Fit) -> None:
    run, known = best.run, answer.run
    if "epochs" not in known and "max_steps" not in known:
        known |= {"max_steps": run.max_steps} if run.max_steps else {"epochs": run.epochs}
        if run.max_steps:
            loop, _, per_epoch = plan(run)
            values = {"updates": run.max_steps, "allowed": loop.epochs, "epochs": run.max_steps / (per_epoch or 1)}
            answer.say("limit_given" if seen.limit_given else "limit_or_fraction", **values)
    if best.ending == STOPPED_EARLY:
        answer.say("stopped_early", step=seen.step)
    elif best.ending == BAR_IS_STALE:
        answer.observed.pop("reported_step", None)


def _sample_range(answer: Explanation, fewest: int, most: int, accumulation: int) -> None:
    known = answer.run
    answer.say("lengths" if fewest < most else "length", fewest=fewest, most=most, accumulation=accumulation)
    answer.assume(accumulation=accumulation)
    if "batch_size" in known:
        answer.sample_range(fewest, most, known["batch_size"], known.get("world_size", 1))


def _conventions(found: list[Fit]) -> list[str]:
    return sorted({convention_of(fit.run) for fit in found})


def _names(conventions: list[str]) -> list[Message]:
    return [message(f"convention.{convention}") for convention in conventions]
