"""The example files: finding them on a page, running them and showing what they print."""

import contextlib
import io
import re
import runpy
import sysconfig
import textwrap
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace

from epochwise._cli import main
from recorder import outputs

from . import DOCS, EXAMPLES, ROOT
from .writer import Writer

FENCE = re.compile(
    r'^(?P<indent> *)```python[^\n]*\n *--8<-- "src/examples/(?P<name>[\w/]+)\.py"\n *```$', re.MULTILINE
)
INCLUDE = re.compile(r'^(?P<indent> *)--8<-- "(?P<path>[^"]+)"$', re.MULTILINE)


def source(name: str) -> str:
    return (EXAMPLES / f"{name}.py").read_text(encoding="utf-8")


def fence_count() -> int:
    return sum(path.read_text(encoding="utf-8").count("```python") for path in DOCS.rglob("*.md"))


def include_files(markdown: str) -> str:
    """Do what pymdownx.snippets does, for the tools that read a page without MkDocs."""

    def included(match: re.Match[str]) -> str:
        code = (ROOT / match["path"]).read_text(encoding="utf-8").rstrip("\n")
        return textwrap.indent(code, match["indent"])

    return INCLUDE.sub(included, markdown)


def output_of(name: str) -> str:
    code = source(name)
    return outputs.recording_of(code)["output"] if outputs.frameworks_in(code) else outputs.run_alone(code)


def printed_numbers(name: str, line: str) -> list[int | float]:
    """The numbers that follow this text in a line of an example's output."""
    for printed in output_of(name).splitlines():
        if line in printed:
            numbers = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", printed.partition(line)[2])
            return [float(number) if "." in number else int(number.replace(",", "")) for number in numbers]
    raise ValueError(f"{name} prints no line with {line!r}")


def titled_output(writer: Writer, name: str) -> str:
    code, versions = source(name), {}
    if outputs.frameworks_in(code):
        versions = outputs.recording_of(code)["versions"]
    elif name.startswith("recipes/"):
        versions = {"Python": sysconfig.get_python_version()}
    title = [writer.say("page.output"), *(f"{package} {version}" for package, version in versions.items())]
    return output_block(output_of(name), " · ".join(title))


def command(writer: Writer, line: str) -> str:
    """A command line, and what it prints."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        if main(line.replace("\\\n", "").split()):
            raise ValueError(f"epochwise {line} failed")
    return f"```sh\nepochwise {line}\n```\n\n{output_block(printed.getvalue(), writer.say('page.output'))}"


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
