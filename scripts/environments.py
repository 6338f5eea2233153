"""Pinned virtual environments, made on first use. Runs on a bare Python."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this is what an older Python gets to see)
    sys.exit(f"This is Python {sys.version.split()[0]}; run the command with Python 3.11 or newer.")

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "requirements"
FRAMEWORKS = ROOT / ".venv-frameworks"
PACKAGES = {
    "pytorch": "torch",
    "hf-trainer": "transformers",
    "accelerate": "accelerate",
    "lightning": "lightning",
    "keras": "keras",
}


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def site_python() -> Path:
    return _environment(ROOT / ".venv", REQUIREMENTS / "site.txt")


def frameworks_python() -> Path:
    return _environment(FRAMEWORKS, REQUIREMENTS / "frameworks.txt")


@cache
def installed_versions() -> dict[str, str]:
    """The release of each framework that its environment really holds."""
    listing = subprocess.check_output([frameworks_python(), "-m", "pip", "list", "--format=json"])
    found = {entry["name"]: entry["version"].partition("+")[0] for entry in json.loads(listing)}
    return {package: found[package] for package in PACKAGES.values()}


def framework_variables(*import_paths: Path) -> dict[str, str]:
    """Keeps the frameworks on the CPU and on this machine."""
    return variables(*import_paths) | {
        "KERAS_BACKEND": "torch",
        "CUDA_VISIBLE_DEVICES": "",
        "OMP_NUM_THREADS": "1",
        "HF_HUB_OFFLINE": "1",
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
    }


def release_variables(framework: str, version: str) -> dict[str, str]:
    """Puts one release in front of the pinned frameworks, so that torch is installed only once."""
    package = PACKAGES[framework]
    if version == installed_versions()[package]:
        return framework_variables()
    folder = FRAMEWORKS / "releases" / f"{package}-{version}"
    if not (folder / "complete").exists():
        print(f"Installing {package} {version} ...", flush=True)
        # These two depend on torch, and would bring a second copy of it.
        alone = ["--no-deps"] if package in ("accelerate", "lightning") else []
        pip_install(frameworks_python(), folder, "--upgrade", "--target", str(folder), *alone, f"{package}=={version}")
        (folder / "complete").touch()
    return framework_variables(folder)


def variables(*import_paths: Path) -> dict[str, str]:
    """The process environment in which this checkout's code, and no other copy, is imported."""
    paths = [*import_paths, ROOT / "src", ROOT / "scripts"]
    return {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(str, paths)),
        "PYTHONUTF8": "1",
        "NO_MKDOCS_2_WARNING": "true",
    }


def run_module(module: str, *arguments: str) -> int:
    """Run a module in the site's environment and return its exit code."""
    command = [str(site_python()), "-m", module, *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=variables()) as process:
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        try:
            return process.wait()
        except KeyboardInterrupt:  # the child got it too
            return process.wait()


def _environment(folder: Path, requirements: Path) -> Path:
    python, stamp = python_in(folder), folder / "installed.sha256"
    wanted = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Setting up {folder.name} from requirements/{requirements.name} ...", flush=True)
        if not python.exists():
            _set_up([sys.executable, "-m", "venv", "--clear", str(folder)], folder)
        pip_install(python, folder, "--requirement", str(requirements))
        stamp.write_text(wanted)
    return python


def pip_install(python: Path, folder: Path, *arguments: str) -> None:
    _set_up([str(python), "-m", "pip", "install", "--disable-pip-version-check", *arguments], folder)


def _set_up(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(
            f"{done.stdout[-1000:]}{done.stderr[-2000:]}\nCould not set up {folder}. Check the network "
            "and that Python has venv (Debian: python3-venv), then delete that folder and try again."
        )
