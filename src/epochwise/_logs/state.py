"""Reads trainer_state.json by its patterns, so that one cut short or quoted in a chat reads too."""

from .evidence import Epoch, Evidence, epoch_from

_FIELDS = {
    "global_step": "step",
    "max_steps": "planned_updates",
    "num_train_epochs": "planned_epochs",
    "train_batch_size": "batch_size",
}
_POINTS = 6  # kept from each end of the history


class State:
    def __init__(self) -> None:
        self.run, self.depth = Evidence("hf-trainer"), 0
        self.step = 0
        self.epoch: Epoch | None = None

    def take(self, name: str, groups: tuple[str, ...]) -> None:
        run = self.run
        if name == "open":
            self.depth, self.step, self.epoch = self.depth + 1, 0, None
        elif name == "close":
            self.depth = max(self.depth - 1, 0)
            if self.step and self.epoch:
                run.points.append((self.step, self.epoch))
                del run.points[_POINTS:-_POINTS]
            self.step, self.epoch = 0, None
        elif name == "completed":
            run.finished = True
        elif name == "epoch" and self.depth > 1:
            self.epoch = epoch_from(groups[0])
        elif name == "epoch":
            run.epoch = epoch_from(groups[0])
        elif groups[0] == "step":
            self.step = int(groups[1])
        elif self.depth < 2:
            setattr(run, _FIELDS[groups[0]], int(groups[1]))

    def result(self) -> Evidence | None:
        run = self.run
        if run.step is None and not run.points:
            return None
        if run.points and (run.step is None or not run.epoch):
            run.step, run.epoch = run.points[-1]
        run.finished |= run.step == run.planned_updates
        return run
