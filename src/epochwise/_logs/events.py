"""Finds the patterns in a stream of text, in order, in flat memory and linear time."""

import re
from collections.abc import Iterable, Iterator

from .._messages import read_data

PATTERNS = read_data("_logs/patterns.json")
LONGEST_MATCH = 1000
_CLEAN = [(re.compile(pattern), replacement) for pattern, replacement in PATTERNS["clean"]]

Event = tuple[str, tuple[str, ...]]


def cleaned(pieces: Iterable[str]) -> Iterator[str]:
    held = ""
    for piece in pieces:
        # Cut before a run of spaces: no colour code or entity holds one, so none is split.
        text = held + piece
        cut = len(text[: max(map(text.rfind, " \r\n")) + 1].rstrip(" "))
        cut = cut if len(text) - cut < LONGEST_MATCH and len(piece) > LONGEST_MATCH else len(text)
        text, held = text[:cut], text[cut:]
        yield _clean(text)
    yield _clean(held)


def _clean(text: str) -> str:
    for pattern, replacement in _CLEAN:
        text = pattern.sub(replacement, text)
    return text.lower()


class Scanner:
    """Feed it cleaned text. A match near the end waits for the next piece, which may lengthen it."""

    def __init__(self, kind: str) -> None:
        self.patterns = {name: _compile(pattern) for name, pattern in PATTERNS[kind].items()}
        self.resume_at = dict.fromkeys(self.patterns, 0)
        self.text = ""

    def feed(self, piece: str, is_last: bool = False) -> Iterator[Event]:
        text = self.text + piece
        settled = len(text) if is_last else max(len(text) - LONGEST_MATCH, 0)
        kept_from = max(settled - LONGEST_MATCH, 0)  # patterns may look behind
        found = []
        for order, (name, pattern) in enumerate(self.patterns.items()):
            resume_at = self.resume_at[name]
            if any(word in text for word in PATTERNS["only_with"].get(name, [""])):
                for match in pattern.finditer(text, resume_at):
                    if match.start() >= settled:
                        break
                    found.append((match.start(), order, (name, match.groups())))
                    resume_at = match.end()
            self.resume_at[name] = max(resume_at, settled) - kept_from
        self.text = text[kept_from:]
        return (event for *_, event in sorted(found))


def _compile(pattern: str) -> re.Pattern[str]:
    for name, number in PATTERNS["numbers"].items():
        pattern = pattern.replace(f"<{name}>", number)
    return re.compile(pattern, re.ASCII)
