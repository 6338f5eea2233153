"""The command line."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import NoReturn

from ._errors import RunError, printable
from ._messages import LANGUAGES, message
from ._predict import compare, predict
from ._report import report
from ._run import DEFAULTS, FIELDS
from ._terminal import Terminal
from ._timeline import timeline
from ._typed import as_typed, parse_run
from ._working import working

COMMANDS = ("count", "compare", "timeline", "report")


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
        for field in FIELDS:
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


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to a code page
    lang = "fa" if re.search(r"--lang[ =]fa\b", " ".join(arguments)) else "en"
    chosen = _parser(lang, arguments).parse_args(arguments)
    texts = {field: text for field in FIELDS if (text := getattr(chosen, field)) is not None}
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
