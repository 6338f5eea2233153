"""Seeded runs for the property tests."""

import random

from epochwise import Run, RunError, predict
from epochwise._frameworks import CONVENTIONS, settings_of
from epochwise._releases import recorded

EXAMPLE = {"samples": 103, "batch_size": 32, "epochs": 3}


def example(**changes):
    return Run(**EXAMPLE | changes)


def random_settings(chance, largest=300):
    def size(most):
        return chance.randint(1, chance.choice((4, most, max(most, largest // 1000))))

    settings = settings_of(chance.choice(CONVENTIONS))
    framework = settings["framework"]
    settings |= {"samples": size(largest), "batch_size": size(20), "accumulation": size(12), "epochs": size(6)}
    options = {"drop_last": True, "world_size": size(5), "max_steps": size(40)}
    if framework == "keras":
        options = {"steps_per_epoch": size(12), "validation_split": chance.randint(0, 99) / 100}
    elif framework == "lightning":
        options["limit_train_batches"] = chance.choice((size(9) - 1, chance.randint(0, 100) / 100, 1, 1.0))
    elif framework == "pytorch":
        options["sampler_drop_last"] = True
    elif framework == "hf-trainer":
        options |= {"epochs": chance.randint(1, 60) / 10, "version": chance.choice(recorded(framework))}
    settings |= {name: value for name, value in options.items() if chance.random() < 0.4}
    if "max_steps" in settings and chance.random() < 0.5:
        del settings["epochs"]
    return {name: value for name, value in settings.items() if value is not None}


def random_runs(seed, how_many, largest=300):
    """Runs that their framework accepts, each with its counts."""
    chance = random.Random(seed)
    while how_many:
        run = Run(**random_settings(chance, largest))
        try:
            yield run, predict(run)
        except RunError:
            continue
        how_many -= 1
