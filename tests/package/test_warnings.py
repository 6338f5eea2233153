import pytest

from epochwise import predict
from epochwise._warnings import PAGES
from plugins.runs import example

OLD = {"framework": "hf-trainer", "version": "4.51"}
CASES = [
    ({}, ""),
    ({"drop_last": True}, ""),
    ({"samples": 128, "accumulation": 2, **OLD}, ""),
    ({"framework": "hf-trainer", "epochs": 0.29, "samples": 100, "batch_size": 1}, ""),
    ({"samples": 3, "drop_last": True}, "no_batches"),
    ({"framework": "lightning", "limit_train_batches": 0}, "no_batches_allowed"),
    ({"samples": 65, "accumulation": 4, **OLD}, "no_updates ends_early batches_skipped never_applied"),
    ({"accumulation": 3, **OLD}, "ends_early misweighted"),
    (
        {"samples": 65, "accumulation": 4, **OLD, "version": "4.46", "epochs": 8},
        "ends_early updates_missing batches_skipped undivided",
    ),
    ({"framework": "hf-trainer", "max_steps": 20}, "max_steps_overrides"),
    ({"max_steps": 5}, "max_steps_first"),
    ({"max_steps": 12}, ""),
    ({"max_steps": 13}, "max_steps_not_reached"),
    ({"framework": "keras", "steps_per_epoch": 3}, "epoch_cut_short"),
    ({"accumulation": 3, "remainder": "discard"}, "never_applied"),
    ({"samples": 97}, "single_sample"),
    ({"samples": 97, "batch_size": 1}, ""),
    ({"framework": "accelerate", "world_size": 2}, "much_padded"),
    ({"samples": 63, "drop_last": True}, "much_dropped"),
    ({"accumulation": 2}, "misweighted"),
    ({"samples": 128, "accumulation": 2, **OLD, "version": "4.46.3"}, "undivided"),
    ({"version": "1.13"}, "unverified_version"),
]


@pytest.mark.parametrize(("changes", "codes"), CASES)
def test_warnings(changes, codes):
    warnings = predict(example(**changes)).warnings
    assert [warning.code for warning in warnings] == codes.split()
    for warning in warnings:
        assert str(warning) == f"{warning.message} {warning.remedy}" != warning.text("fa")


def test_every_warning_has_a_case():
    assert {code for _, codes in CASES for code in codes.split()} | {"option_left_out"} == set(PAGES)
