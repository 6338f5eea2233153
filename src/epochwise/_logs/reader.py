"""Reads the logs given, and picks the run to explain."""

import re
from collections.abc import Iterable
from itertools import chain

from .._errors import refuse
from .console import Console
from .events import PATTERNS, Scanner, cleaned
from .evidence import Evidence
from .source import LARGEST_STATE, Log, Source
from .state import State


def read(sources: Iterable[Source], wanted: int | None) -> tuple[Evidence, int]:
    """The wanted run, or else the last, and the number of runs found."""
    kept, runs = None, 0
    for source in sources:
        for found, count in _read(Log(source), wanted and wanted - runs):
            if kept and found and count == 1 and kept.agrees_with(found):
                kept = kept.joined_with(found)
            else:
                runs += count
                kept = found if found and (not wanted or runs - count < wanted <= runs) else kept
    if not kept:
        raise refuse("run_number", wanted, "no_such_run", runs=runs)
    return kept, runs


def _read(log: Log, wanted: int | None) -> list[tuple[Evidence | None, int]]:
    pieces = cleaned(log.pieces())
    start = next(pieces) + next(pieces, "")
    console, state = Console(wanted if wanted and wanted > 0 else None), State()
    readers: list[tuple[Scanner, Console | State]] = []
    if re.search(PATTERNS["is_state"], start):
        log.limit_to(LARGEST_STATE)
        readers.append((Scanner("state"), state))
    if not readers or re.search(PATTERNS["has_header"], start):  # a paste may hold both
        readers.append((Scanner("console"), console))
    for piece in chain([start], pieces, [None]):
        for scanner, reader in readers:
            for event in scanner.feed(piece or "", is_last=piece is None):
                reader.take(*event)
    console.end_run()
    found = [(console.kept, console.runs)] if console.runs else []
    if saved := state.result():
        found.append((saved, 1))
    if not found:
        is_a_name = isinstance(log.source, str) and re.fullmatch(r"\S{1,300}\.(log|json|txt|out)", log.source)
        raise log.refuse("not_a_log" if is_a_name else "nothing_found")
    return found
