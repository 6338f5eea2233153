"""Follows console output from event to event, and tells its runs apart."""

from typing import Any

from .evidence import Evidence, epoch_from, whole

TRAINER = "hf-trainer"
_HEADER = ("planned_epochs", "updates_per_epoch", "batch_size", "global_batch_size", "accumulation", "planned_updates")


class Console:
    """Each method without an underscore handles the pattern of its name."""

    def __init__(self, wanted: int | None) -> None:
        self.wanted, self.runs = wanted, 0
        self.kept: Evidence | None = None  # the wanted run, or else the latest
        self.run = self.previous = Evidence()
        self.early: dict[str, Any] = {}  # said before the run that it belongs to began
        self.header: dict[str, Any] = {}
        self.examples: int | None = None
        self.announced_epoch: tuple[int, int] | None = None
        self.last_bar: tuple[int, int] | None = None  # its length and position
        self.evaluating = self.new_bar = self.has_title = False
        self.confirmed = False  # a run with no header has had its bar redrawn
        self.printed: str | None = None  # "loss" or "final", until the next bar
        self.evaluation_bar: int | None = None

    def take(self, name: str, groups: tuple[str, ...]) -> None:
        if name in _HEADER:
            self._header(name, whole(groups[0]))
        else:
            getattr(self, name)(*groups)

    def end_run(self) -> None:
        run = self.run
        progressed = run.step or run.finished or run.bar_length
        # A header alone, like the run before it, is another process's copy.
        is_copy = not progressed and self.runs and run.agrees_with(self.previous)
        if (progressed or run.planned_updates or run.samples) and not is_copy:
            self.runs, self.previous = self.runs + 1, run
            if self.wanted in (None, self.runs):
                self.kept = run
        self.run = Evidence()

    def _begin(self, framework: str) -> None:
        self.end_run()
        self.run, self.early = Evidence(framework, **self.early), {}
        self.confirmed = False

    # Trainer

    def start(self) -> None:
        self.header, self.examples, self.evaluating = {}, None, False

    start_unsloth = start

    def evaluation(self) -> None:
        self.evaluating, self.evaluation_bar, self.printed = True, None, None

    def evaluated(self) -> None:
        self.evaluating = False

    def limit_given(self) -> None:
        self.early["limit_given"] = True

    def resumed(self) -> None:
        self.run.resumed = True

    def samples(self, count: str) -> None:
        """Evaluation has this line too, so it counts only once "Num Epochs" follows."""
        if not (self.evaluating and self.examples):
            self.examples = whole(count)

    def adjusted_batch_size(self, size: str) -> None:
        self.run.batch_size = whole(size)  # DataParallel: one process, with one large batch

    def _header(self, name: str, value: int) -> None:
        run = self.run
        fields = {name: value} | ({"samples": self.examples} if name == "planned_epochs" and self.examples else {})
        repeated = self.header.get(name) == value
        self.header |= fields
        conflicts = not repeated and any(getattr(run, key) not in (None, fields[key]) for key in fields)
        if run.framework != TRAINER or run.finished or conflicts:
            self._begin(TRAINER)
            fields, self.last_bar = self.header, None
        elif repeated:
            return
        vars(self.run).update(fields)
        self.evaluating, self.examples = False, None

    def bar(self, position: str, length: str) -> None:
        done, total = int(position), int(length)
        has_title, self.has_title = self.has_title, False
        if has_title and total != self.run.planned_updates:  # such as "Loading weights"; Trainer's has none
            return
        if self.evaluating and self.evaluation_bar in (None, total):
            self.evaluation_bar = total
            return
        self.last_bar = total, done
        self.new_bar |= done == 0
        if self.printed and done and total != self.run.planned_updates:
            self._redrawn(total)
        self.confirmed |= self.printed == "loss"
        self.printed, run = None, self.run
        if total == run.planned_updates:
            run.step = max(done, run.step or 0) if run.finished else done

    def _redrawn(self, total: int) -> None:
        """Of all the bars, training's is the one redrawn under each line that Trainer prints."""
        run = self.run
        if self.printed == "final" and (run.planned_epochs or self.confirmed):  # so the run before it had crashed
            epoch, run.epoch, run.finished = run.epoch, None, False
            self._begin(TRAINER)
            self.run.epoch, self.run.finished = epoch, True
        if not self.run.planned_epochs:
            self.run.planned_updates, self.run.step = total, None

    def bar_has_title(self) -> None:
        self.has_title = True

    def notebook_bar(self, position: str, length: str, epochs: str) -> None:
        run = self.run
        if run.framework != TRAINER or run.planned_updates not in (None, int(length)):
            self._begin(TRAINER)
        self.run.step, self.run.planned_updates, self.run.planned_epochs = int(position), int(length), int(epochs)
        self.run.finished |= position == length

    def loss(self) -> None:
        if self.run.framework in (None, TRAINER) or self.run.finished:
            self._progress(is_new=self.run.finished and self.new_bar)
            self.printed = None if self.run.finished else "loss"

    def completed(self) -> None:
        if self.run.framework == TRAINER:
            self.run.finished, self.evaluating, self.new_bar = True, False, False

    def final(self, quote: str, epoch: str) -> None:
        self._progress(is_new=self.run.finished and self.new_bar)
        self.completed()
        self.run.epoch, self.printed = epoch_from(epoch, quoted=bool(quote)), "final"

    def metrics(self, epoch: str) -> None:
        self._progress(is_new=False)
        self.completed()
        self.run.epoch = epoch_from(epoch)

    def _progress(self, is_new: bool) -> None:
        if self.run.framework != TRAINER or is_new:
            self._begin(TRAINER)
        if self.run.planned_updates is None and self.last_bar:
            self.run.planned_updates, self.run.step = self.last_bar
        self.evaluating = False

    # Keras

    def keras_samples(self, count: str) -> None:
        self.early["samples"] = whole(count)

    def keras_epoch(self, number: str, epochs: str) -> None:
        self.announced_epoch = int(number), int(epochs)

    def keras_bar(self, position: str, length: str, unit: str | None) -> None:
        """`evaluate` and `predict` draw the same bar. Training's is the one after an "Epoch" line."""
        run, total = self.run, int(length)
        if self.announced_epoch:
            (number, epochs), self.announced_epoch = self.announced_epoch, None
            if run.framework == "keras" and not run.epochs:
                self.run = Evidence()
            if run.framework != "keras" or run.epochs != epochs or self._restarts(number, total):
                self._begin("keras")
                self.run.resumed = number > 1
            self.run.bar_length, self.run.epochs, self.run.epoch_number = total, epochs, number
        elif run.framework is None:  # a single epoch gets no such line
            self._begin("keras")
            self.run.bar_length = total
        run = self.run
        if run.framework == "keras" and total != run.bar_length:
            run.other_bar = total
        elif run.framework == "keras" and int(position) == total:
            run.finished = run.epoch_number == run.epochs
            run.samples = total if unit == "sample" else run.samples

    def keras_early_stop(self, number: str) -> None:
        if self.run.framework == "keras":
            self.run.epochs, self.run.finished, self.run.stopped_early = int(number), True, True

    def _restarts(self, number: int, total: int) -> bool:
        last = self.run.epoch_number or 0
        return number < last or (number == last and total != self.run.bar_length)

    # Lightning

    def lightning_processes(self, count: str) -> None:
        self.early["world_size"] = whole(count)

    def lightning_bar(self, index: str, position: str, length: str) -> None:
        run, number, total = self.run, int(index) + 1, int(length)
        if run.framework != "lightning" or number < (run.epoch_number or 0) or (run.finished and position == "0"):
            self._begin("lightning")
            self.run.resumed = number > 1
        run = self.run
        # The longest, because under max_steps a bar is cut to the updates that are left.
        run.bar_length, run.epoch_number = max(total, run.bar_length or 0), number
        run.first_bar = total if number == 1 else run.first_bar

    def lightning_rich_bar(self, index: str, last_index: str | None, position: str, length: str) -> None:
        self.lightning_bar(index, position, length)
        self.run.resumed = False  # into a file, it draws only its last frame
        self.run.epochs = int(last_index) + 1 if last_index else self.run.epochs

    def lightning_stop(self, unit: str, count: str) -> None:
        if self.run.framework != "lightning":  # the bar may be off, or be drawn after this line
            self._begin("lightning")
        self.run.finished = True
        if unit == "epochs":
            self.run.epochs = whole(count)
        else:
            self.run.max_steps = self.run.step = whole(count)
