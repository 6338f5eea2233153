"""What the recipes print is what their pages claim. The fence tests hold these outputs against live runs."""

import ast
import subprocess

import pytest

import environments
from epochwise import predict
from plugins.runs import example
from recorder import outputs
from sitegen import examples

COUNTERS = {"pytorch": "pytorch", "trainer": "hf-trainer", "lightning": "lightning", "keras": "keras"}


def lines(name):
    return examples.output_of(f"recipes/{name}").splitlines()


def value_in(line):
    return ast.literal_eval(line.rpartition(": ")[2])


def totals(**changes):
    counts = predict(example(accumulation=3, **changes))
    return counts.microsteps, counts.optimizer_updates, counts.sample_visits


@pytest.mark.parametrize(
    ("name", "equal"),
    [("accumulation", [1, 1, 0, 0, 0, 0]), ("tokens", [1, 0]), ("devices_proof", [1, 0])],
)
def test_only_the_right_way_equals_the_large_batch(name, equal):
    assert [line.endswith("equal to 1e-10") for line in lines(name)] == equal


@pytest.mark.parametrize("name", ["pytorch", "trainer", "accelerate", "lightning", "keras"])
def test_only_the_right_schedule_ends_at_the_last_update(name):
    assert {line[:5] for line in lines(f"schedule_{name}")} == {"right", "wrong"}
    for line in lines(f"schedule_{name}"):
        assert (value_in(line) == [0, 0.5, 1, 0.75, 0.5, 0.25, 0]) == line.startswith("right")


@pytest.mark.parametrize("name", COUNTERS)
def test_counters_equal_predict(name):
    assert value_in(lines(f"counter_{name}")[0]) == totals(framework=COUNTERS[name])


@pytest.mark.frameworks
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "pytorch",
            "loader = torch.utils.data.DataLoader(torch.ones(103, 1),",
            "dist.init_process_group('gloo')\nloader = torch.utils.data.DataLoader(torch.ones(103, 1),"
            "sampler=torch.utils.data.DistributedSampler(range(103)),",
        ),
        ("trainer", "use_cpu=True,", "use_cpu=True, ddp_backend='gloo',"),
        ("lightning", "devices=1,", "devices=2, strategy='ddp',"),
    ],
)
def test_counters_equal_predict_on_two_processes(tmp_path, name, old, new):
    code = examples.source(f"recipes/counter_{name}")
    assert old in code
    (tmp_path / "counter.py").write_text(code.replace(old, new) + "import os; os._exit(0)\n")
    torchrun = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2"]
    done = subprocess.run(
        [environments.frameworks_python(), *torchrun, "counter.py"],
        cwd=tmp_path,
        env=environments.framework_variables(),
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.stdout.count(str(totals(framework=COUNTERS[name], world_size=2))) == 2, done.stdout + done.stderr


@pytest.mark.frameworks
@pytest.mark.xdist_group("4.51.3")  # so that two workers never install it at once
def test_an_older_trainer_takes_warmup_ratio(tmp_path):
    code = "from transformers import TrainingArguments as A; print(A('.', warmup_ratio=0.3).get_warmup_steps(6))"
    variables = environments.release_variables("hf-trainer", "4.51.3")
    assert (
        subprocess.check_output([environments.frameworks_python(), "-c", code], cwd=tmp_path, env=variables) == b"2\n"
    )


def test_resuming():
    assert [value_in(line) for line in lines("resume")[1:3]] == [True, False]


def test_device_settings_reach_the_target_or_its_neighbours():
    settings = examples.values("recipes/devices").settings
    for devices in range(1, 300):
        reached = [size * accumulation * devices for size, accumulation in settings(256, devices, 32)]
        assert reached == [total for total in range(devices, 600, devices) if abs(total - 256) < devices]


def test_published_figures_are_reproduced():
    text = "\n".join(lines("convert"))
    for figure in ("491,520 tokens", "295B", "105B", "2,999B", "3.0 epochs"):
        assert figure in text


def test_recipes_do_not_import_the_package():
    assert [path.name for path in outputs.EXAMPLES.glob("recipes/*.py") if "epochwise" in path.read_text()] == []


@pytest.mark.frameworks
def test_outputs_were_recorded_on_the_installed_versions():
    for path in outputs.EXAMPLES.rglob("*.py"):
        if outputs.frameworks_in(code := path.read_text("utf-8")):
            assert outputs.recording_of(code)["versions"].items() <= environments.installed_versions().items()
