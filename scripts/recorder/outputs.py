"""What the examples that need a framework print. Recorded, so that the site builds without torch."""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import TypedDict

import environments

from .store import RECORDINGS

EXAMPLES = environments.ROOT / "src/examples"
OUTPUTS = RECORDINGS / "examples.json"


class Recording(TypedDict):
    sha256: str
    versions: dict[str, str]
    output: str


class ExampleError(Exception):
    pass


def frameworks_in(code: str) -> set[str]:
    imported = set(re.findall(r"^(?:import|from) (\w+)", code, re.MULTILINE))
    return imported.intersection(environments.PACKAGES.values())


@cache
def run_alone(code: str) -> str:
    """Paste code into an empty file in an empty folder, run it, and return what it prints."""
    if frameworks_in(code):
        python, variables = str(environments.frameworks_python()), environments.framework_variables()
    else:
        python, variables = sys.executable, environments.variables()
    variables |= {"MPLBACKEND": "agg", "PYTHONPATH": str(environments.ROOT / "src")}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.py").write_text(code, encoding="utf-8")
        done = subprocess.run(
            [python, "example.py"], cwd=folder, env=variables, capture_output=True, encoding="utf-8", timeout=300
        )
    if done.returncode:
        raise ExampleError(f"An example failed:\n{code}\n{done.stderr[-3000:]}")
    return done.stdout


def recording_of(code: str) -> Recording:
    for recording in _load().values():
        if recording["sha256"] == _digest(code):
            return recording
    raise ExampleError(f"This example is new or changed. Run: scripts/record examples\n{code[:300]}")


def record() -> None:
    """Run again each example whose code or frameworks have changed."""
    known, recordings = _load(), {}
    for path in sorted(EXAMPLES.rglob("*.py")):
        name, code = path.relative_to(EXAMPLES).with_suffix("").as_posix(), path.read_text(encoding="utf-8")
        if packages := frameworks_in(code):
            installed = environments.installed_versions().items()
            versions = {package: version for package, version in installed if package in packages | {"torch"}}
            old = known.get(name)
            if old and (old["sha256"], old["versions"]) == (_digest(code), versions):
                recordings[name] = old
                continue
            recordings[name] = Recording(sha256=_digest(code), versions=versions, output=run_alone(code))
            print(f"{name}\n{recordings[name]['output']}", flush=True)
            _save(known | recordings)  # kept even if a later example fails
    _save(recordings)


def _digest(code: str) -> str:
    return hashlib.sha256(code.strip().encode()).hexdigest()


def _load() -> dict[str, Recording]:
    recordings: dict[str, Recording] = json.loads(OUTPUTS.read_text(encoding="utf-8"))
    return recordings


def _save(recordings: dict[str, Recording]) -> None:
    OUTPUTS.write_text(json.dumps(recordings, indent=1) + "\n", encoding="utf-8")
