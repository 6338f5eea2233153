"""Pinned virtual environments, made on first use. Runs on a bare Python."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this is what an older Python gets to see)
    sys.exit(f"This is Python {sys.version.split()[0]}; run the command with Python 3.11 or newer.")

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "requirements"


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def site_python() -> Path:
    return _environment(ROOT / ".venv", REQUIREMENTS / "site.txt")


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
