"""Sentences and numbers in the reader's language.

A sentence in ``messages/`` marks `code` and $formulas$, and takes values as ``{name}``.
``{name:one|many}`` picks a word by the value. Marks are read before values go in, so a
value is only ever text.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

LANGUAGES = ("en", "fa")
_PERSIAN_DIGITS = str.maketrans("0123456789.,", "۰۱۲۳۴۵۶۷۸۹٫٬")
_KINDS = {"`": "code", "$": "formula"}


class Message(NamedTuple):
    """A sentence not yet put into a language. A value may be another message, or a list."""

    key: str
    values: Mapping[str, object]

    def parts(self, lang: str) -> Iterator[tuple[str, str]]:
        """Yield (kind, text), where kind is "text", "code" or "formula"."""
        for index, piece in enumerate(re.split(r"(`[^`]*`|\$[^$]*\$)", catalogue(lang)[self.key])):
            kind = _KINDS[piece[0]] if index % 2 else "text"
            filled = list(self._fill(piece[1:-1] if index % 2 else piece, kind, lang))
            yield from filled if kind == "text" else [(kind, "".join(text for _, text in filled))]

    def text(self, lang: str = "en") -> str:
        return "".join(text for _, text in self.parts(lang))

    def markdown(self, lang: str = "en") -> str:
        return "".join(f"`{text}`" if kind == "code" else text for kind, text in self.parts(lang))

    def _fill(self, piece: str, kind: str, lang: str) -> Iterator[tuple[str, str]]:
        for index, token in enumerate(re.split(r"\{([^{}]+)\}", piece)):
            if index % 2 == 0:
                yield kind, token
                continue
            name, _, words = token.partition(":")
            if words:
                yield kind, words.split("|")[self.values[name] != 1]
            else:
                yield from _value_parts(self.values[name], kind, lang)


def _value_parts(value: object, kind: str, lang: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, Message):
        yield from value.parts(lang)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            if index:
                yield kind, ", " if kind == "code" else catalogue(lang)["comma"]
            yield from _value_parts(item, kind, lang)
    elif isinstance(value, int | float) and kind != "code":
        yield kind, format_number(value, lang)
    else:
        yield kind, str(value)


def message(key: str, /, **values: object) -> Message:
    return Message(key, values)


@cache
def catalogue(lang: str) -> dict[str, str]:
    if lang not in LANGUAGES:
        raise ValueError(f"lang is {lang!r}; pass 'en' or 'fa'")
    sentences: dict[str, str] = read_data(f"messages/{lang}.json")
    return sentences


def read_data(name: str) -> Any:
    """Read a JSON file of the package."""
    # Not pathlib: importing it would take a good part of the command's start-up time.
    path = os.path.join(os.path.dirname(__file__), name)  # noqa: PTH118, PTH120
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        return json.load(file)


def format_number(value: int | float, lang: str) -> str:
    """Write a number with separators. A float keeps four decimals, or three digits if it is tiny."""
    if isinstance(value, int):
        text = f"{value:,}"
    else:
        places, scaled = 4, abs(value)
        while 0 < scaled < 0.01 and places < 20:
            places, scaled = places + 1, scaled * 10
        numerator, denominator = abs(value).as_integer_ratio()
        rounded = (2 * numerator * 10**places + denominator) // (2 * denominator)
        whole, decimals = divmod(rounded, 10**places)
        text = f"{'-' if value < 0 else ''}{whole:,}.{decimals:0{places}}".rstrip("0").rstrip(".")
    return localize_digits(text, lang)


def localize_digits(text: str, lang: str) -> str:
    return text.translate(_PERSIAN_DIGITS) if lang == "fa" else text
