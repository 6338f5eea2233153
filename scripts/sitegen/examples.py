"""The example files: finding them on a page, running them and showing what they print."""

import contextlib
import io
import os
import re
import runpy
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from mkdocs.exceptions import PluginError

from . import EXAMPLES, ROOT

FENCE = re.compile(
    r'^(?P<indent> *)```python[^\n]*\n *--8<-- "src/examples/(?P<name>[\w/]+)\.py"\n *```$', re.MULTILINE
)
INCLUDE = re.compile(r'^(?P<indent> *)--8<-- "(?P<path>[^"]+)"$', re.MULTILINE)


def source(name: str) -> str:
    return (EXAMPLES / f"{name}.py").read_text(encoding="utf-8")


def include_files(markdown: str) -> str:
    """Do what pymdownx.snippets does, for the tools that read a page without MkDocs."""

    def included(match: re.Match[str]) -> str:
        code = (ROOT / match["path"]).read_text(encoding="utf-8").rstrip("\n")
        return textwrap.indent(code, match["indent"])

    return INCLUDE.sub(included, markdown)


@cache
def run_alone(code: str) -> str:
    """Paste code into an empty file in an empty folder, run it, and return what it prints."""
    variables = {**os.environ, "PYTHONUTF8": "1", "MPLBACKEND": "agg", "PYTHONPATH": str(ROOT / "src")}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.py").write_text(code, encoding="utf-8")
        done = subprocess.run(
            [sys.executable, "example.py"],
            cwd=folder,
            env=variables,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
    if done.returncode:
        raise PluginError(f"An example failed:\n{code}\n{done.stderr[-3000:]}")
    return done.stdout


@cache
def values(name: str) -> SimpleNamespace:
    """The variables that an example leaves behind, for the prose around it."""
    with contextlib.redirect_stdout(io.StringIO()):
        return SimpleNamespace(**runpy.run_path(str(EXAMPLES / f"{name}.py")))


def output_block(printed: str, title: str) -> str:
    return f'```{{.text .output .no-copy title="{title}"}}\n{printed.rstrip()}\n```' if printed.strip() else ""


def append_to_fences(markdown: str, block_for: Callable[[str], str]) -> str:
    """Put a block under each embedded example, inside the same tab or admonition."""
    return FENCE.sub(
        lambda match: f"{match[0]}\n\n{textwrap.indent(block_for(match['name']), match['indent'])}", markdown
    )
