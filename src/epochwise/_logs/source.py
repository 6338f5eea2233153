"""A log's text, a piece at a time, whatever it was saved as."""

import codecs
import os
from collections.abc import Iterator
from typing import IO

from .._errors import LONGEST_SHOWN, RunError, Typed, refuse

Source = str | bytes | os.PathLike[str] | IO[bytes] | IO[str]
PIECE = 1 << 18
MEGABYTE = 1 << 20
LARGEST_LOG, LARGEST_STATE = 1024 * MEGABYTE, 100 * MEGABYTE


class Log:
    def __init__(self, source: Source) -> None:
        if not isinstance(source, str | bytes | os.PathLike) and not hasattr(source, "read"):
            raise refuse("log", source, "not_a_log")
        self.source, self.size, self.largest = source, 0, LARGEST_LOG
        if isinstance(source, str):
            self.name = Typed(source[: LONGEST_SHOWN + 1])
        else:  # the end of a long path says more than its start
            path = str(source if isinstance(source, os.PathLike) else getattr(source, "name", "…"))
            self.name = Typed(path if len(path) <= LONGEST_SHOWN else "…" + path[1 - LONGEST_SHOWN :])

    def refuse(self, problem: str, **values: object) -> RunError:
        return refuse("log", self.name, problem, **values)

    def limit_to(self, largest: int) -> None:
        self.largest = largest
        if self.size > largest:
            raise self.refuse("log_too_large", megabytes=largest // MEGABYTE)

    def pieces(self) -> Iterator[str]:
        decoder, read = None, 0
        try:
            for piece in self._raw_pieces():
                read += len(piece)
                self.size = max(self.size, read)
                self.limit_to(self.largest)
                if isinstance(piece, bytes):
                    decoder = decoder or codecs.getincrementaldecoder(_encoding_of(piece))(errors="replace")
                    piece = decoder.decode(piece)
                yield piece
        except OSError as error:
            raise self.refuse("unreadable", reason=error.strerror or str(error)) from None
        except UnicodeError as error:  # from a file that the caller opened as text
            raise self.refuse("unreadable", reason=type(error).__name__) from None

    def _raw_pieces(self) -> Iterator[str | bytes]:
        if isinstance(self.source, str | bytes):
            self.size = len(self.source)
            yield from (self.source[start : start + PIECE] for start in range(0, self.size, PIECE))
        elif isinstance(self.source, os.PathLike):
            with open(self.source, "rb") as file:  # noqa: PTH123 (any PathLike)
                self.size = os.fstat(file.fileno()).st_size
                yield from iter(lambda: file.read(PIECE), b"")
        else:
            while piece := self.source.read(PIECE):
                yield piece


def _encoding_of(start: bytes) -> str:
    """PowerShell writes UTF-16, and not always with a byte-order mark."""
    even, odd = start[0:400:2], start[1:400:2]
    if start.startswith(codecs.BOM_UTF16_LE) or odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if start.startswith(codecs.BOM_UTF16_BE) or even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"
