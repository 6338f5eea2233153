"""The command line."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

from ._errors import RunError, printable
from ._messages import LANGUAGES, message
from ._predict import compare, predict
from ._report import report
from ._run import DEFAULTS, FIELDS
from ._terminal import Terminal
from ._timeline import timeline
from ._typed import as_typed, parse_number, parse_run, read_field
from ._working import working

COMMANDS = ("count", "compare", "timeline", "report", "explain")
_EXPLAIN_FLAGS = ("expected", "run_number")


class _Parser(argparse.ArgumentParser):
    def error(self, problem: str) -> NoReturn:
        self.exit(2, f"epochwise: {printable(problem[:300])}; see {self.prog} --help\n")


class _Help(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=30, width=100)  # asking the terminal would import shutil


def flag_for(field: str) -> str:
    return "--framework-version" if field == "version" else f"--{field.replace('_', '-')}"


def _parser(lang: str, arguments: Sequence[str]) -> argparse.ArgumentParser:
    def say(key: str) -> str:
        return message(key).text(lang)

    parser = _Parser(prog="epochwise", description=say("cli.about"), formatter_class=_Help)
    commands = parser.add_subparsers(dest="command", required=True, metavar="{" + ",".join(COMMANDS) + "}")
    for name in COMMANDS:
        about = say(f"command.{name}")
        command = commands.add_parser(name, help=about, description=about, formatter_class=_Help, allow_abbrev=False)
        if name not in arguments:  # the flags of the other commands would only slow the start
            continue
        if name == "explain":
            command.add_argument("logs", nargs="+", metavar="FILE", help=say("help.logs"))
        for field in (*FIELDS, *_EXPLAIN_FLAGS) if name == "explain" else FIELDS:
            if isinstance(DEFAULTS.get(field), bool):
                command.add_argument(flag_for(field), action="store_const", const="true", help=say(f"help.{field}"))
            else:
                metavar = "TEXT" if field in ("framework", "version", "remainder") else "N"
                command.add_argument(flag_for(field), dest=field, metavar=metavar, help=say(f"help.{field}"))
        command.add_argument("--json", action="store_true", help=say("help.json"))
        command.add_argument("--lang", choices=LANGUAGES, default="en", help=say("help.lang"))
    return parser


def _answer(chosen: argparse.Namespace, texts: dict[str, str]) -> Iterable[str]:
    lang, terminal = chosen.lang, Terminal(chosen.lang)
    if chosen.command == "explain":
        return _explain(chosen, texts)
    run = parse_run(texts)
    if chosen.command == "report":
        return [report(run, lang, "json" if chosen.json else "markdown")]
    if chosen.command == "compare":
        results = compare(run)
        if not chosen.json:
            return terminal.compare(results)
        plain = {
            convention: {"error": result.text(lang)} if isinstance(result, RunError) else result.as_dict(lang)
            for convention, result in results.items()
        }
        return [_json(plain)]
    counts = predict(run)
    if chosen.command == "count":
        return [_json(counts.as_dict(lang))] if chosen.json else terminal.count(counts, working(run))
    if chosen.json:
        return (json.dumps(batch._asdict()) for batch in timeline(run))
    return terminal.timeline(timeline(run), counts)


def _explain(chosen: argparse.Namespace, texts: dict[str, str]) -> Iterable[str]:
    from pathlib import Path

    from ._logs.explain import explain

    settings: dict[str, Any] = {
        name: (read_field if name in FIELDS else parse_number)(name, text) for name, text in texts.items()
    }
    first, *more = (sys.stdin.buffer if name == "-" else Path(name) for name in chosen.logs)
    answer = explain(first, *more, **settings)
    return [_json(answer.as_dict(chosen.lang)) if chosen.json else answer.text(chosen.lang)]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to a code page
    lang = "fa" if re.search(r"--lang[ =]fa\b", " ".join(arguments)) else "en"
    chosen = _parser(lang, arguments).parse_args(arguments)
    texts = {field: text for field in (*FIELDS, *_EXPLAIN_FLAGS) if (text := getattr(chosen, field, None)) is not None}
    try:
        for line in _answer(chosen, texts):
            print(line)
        sys.stdout.flush()
    except RunError as error:
        label = flag_for(error.field) if error.field in vars(chosen) else None
        print(f"epochwise: {as_typed(error, texts).sentence(label).text(chosen.lang)}", file=sys.stderr)
        return 2
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would flush, and fail, again
        if not isinstance(error, BrokenPipeError):  # `| head` has simply seen enough
            print(f"epochwise: {message('cli.cannot_write', reason=error.strerror).text(lang)}", file=sys.stderr)
            return 1
    except KeyboardInterrupt:
        return 130
    return 0
