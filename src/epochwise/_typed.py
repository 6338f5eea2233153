"""Numbers and settings as people type them."""

import re
from collections.abc import Mapping
from typing import Any

from ._errors import RunError, Typed, refuse
from ._run import DEFAULTS, FIELDS, Run, checked

_PLAIN = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫٬،−\u00a0\u202f\u2009", "01234567890123456789.,,-   ")
_INVISIBLE = "[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\u061c]"
_NUMBER = r"([+-]?)(\d+(?:_\d+)*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+)|)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?"
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_WORDS = ("framework", "version", "remainder")


def plain(text: str) -> str:
    return re.sub(_INVISIBLE, "", text).translate(_PLAIN).strip(" \t\r\n")


def parse_number(field: str, text: str) -> int | float:
    """`1e6` and `1,000` are integers. `1.0` stays a float, because frameworks tell it from `1`."""
    spelled = plain(text)
    found = re.fullmatch(_NUMBER, spelled, re.ASCII) if len(spelled) <= 100 else None
    if not found or not (found[2] or found[3]):
        raise refuse(field, Typed(text), "comma" if re.fullmatch("[0-9]+,[0-9]+", spelled) else "number")
    sign, whole, decimals, exponent = found[1], re.sub("[_, ]", "", found[2]), found[3] or "", int(found[4] or 0)
    if found[3] is None or (found[4] and exponent > 0):
        scale = exponent - len(decimals)
        if scale >= 0:
            return int(sign + whole + decimals + "0" * scale)
    return float(f"{sign}{whole or 0}.{decimals}e{exponent}")


def read_field(field: str, text: str | None) -> Any:
    if text is None or field in _WORDS:
        return checked(field, text and plain(text))
    if isinstance(DEFAULTS.get(field), bool):
        return checked(field, _FLAGS.get(plain(text).lower(), text))
    return checked(field, parse_number(field, text))


def as_typed(error: RunError, texts: Mapping[str, str]) -> RunError:
    """The same error, showing the value as it was typed."""
    return RunError(error.field, Typed(texts[error.field]), error.problem) if error.field in texts else error


def parse_run(texts: Mapping[str, str]) -> Run:
    return Run(
        **{field: read_field(field, texts.get(field)) for field in FIELDS if field in texts or field not in DEFAULTS}
    )
