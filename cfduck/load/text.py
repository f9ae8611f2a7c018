"""Turns a text file into what DuckDB reads exactly: UTF-8 with one kind of line end."""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase, BufferedReader, TextIOWrapper
from itertools import filterfalse
from pathlib import Path

from cfduck.errors import CfduckError
from cfduck.load.wording import blamed_on

BLOCK = 1 << 18
LONGEST_LINE = 2_000_000
GZIP_MARK = b"\x1f\x8b"
# DuckDB takes these for rows: a line of spaces, a DOS end mark, the byte-order mark of a joined file.
STRAY = re.compile(r"^[ \t\x1a]+$|^\ufeff+", re.MULTILINE)
INDENT = re.compile(r"\n[ \t]")
# The other Latin code pages are left out: detection often takes Western text for one of them.
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp1253 cp932 gb18030 cp949 big5"


@dataclass(frozen=True)
class Text:
    path: Path
    lines: int
    # The code page, if it had to be guessed.
    guess: str | None = None


def plain_text(path: Path, label: str, encoding: str | None, copy: Path) -> Text:
    """The file itself if it is plain already, or else a plain copy at `copy`."""
    with blamed_on(label, EOFError, zlib.error):
        lines = None if encoding else _lines_if_plain(path)
        if lines is not None:
            return Text(path, lines)
        found = encoding or _encoding(path)
        lines = 0
        with copy.open("w", encoding="utf-8", newline="") as plain:
            for block in _whole_lines(path, label, found):
                plain.write(STRAY.sub("", block) if _may_hold_strays(block) else block)
                lines += block.count("\n")
        return Text(copy, lines, None if encoding or found.lower().startswith("utf") else found)


def _open(path: Path) -> gzip.GzipFile | BufferedReader:
    with path.open("rb") as file:
        zipped = file.read(2) == GZIP_MARK
    return gzip.open(path) if zipped else path.open("rb")


def _blocks(file: BufferedIOBase) -> Iterator[bytes]:
    return iter(lambda: file.read(BLOCK) + file.readline(LONGEST_LINE), b"")


def _is_ascii(block: bytes) -> bool:
    return block.isascii() and b"\0" not in block


def _lines_if_plain(path: Path) -> int | None:
    lines, ended = 0, True
    with path.open("rb") as file:
        for block in _blocks(file):
            if not _is_ascii(block) or b"\r" in block or len(block) > LONGEST_LINE:
                return None
            if _may_hold_strays(block.decode("ascii")):
                return None
            lines, ended = lines + block.count(b"\n"), block.endswith(b"\n")
    return lines + (not ended)


def _may_hold_strays(block: str) -> bool:
    # Searching for one character is many times faster than searching for the pattern.
    if "\x1a" in block or "\ufeff" in block or block[0] in " \t":
        return True
    return (" " in block or "\t" in block) and INDENT.search(block) is not None


def _encoding(path: Path) -> str:
    import chardet

    with _open(path) as file:
        # ASCII says nothing about the encoding, and the first accent may come late.
        sample = next(filterfalse(_is_ascii, _blocks(file)), b"")
    found = chardet.detect(sample, include_encodings=ENCODINGS.split(), max_bytes=BLOCK + LONGEST_LINE)
    return found["encoding"] or "utf-8"


def _whole_lines(path: Path, label: str, encoding: str) -> Iterator[str]:
    with TextIOWrapper(_open(path), encoding) as file:
        try:
            for start in iter(partial(file.read, BLOCK), ""):
                rest = file.readline(LONGEST_LINE)
                if len(rest) == LONGEST_LINE or "\0" in start + rest:
                    raise CfduckError(
                        f"{label} is not a table of text: it has zero bytes or a line of over "
                        f"{LONGEST_LINE:,} characters. Export it as CSV or Parquet, or give --encoding."
                    )
                yield (start + rest).removesuffix("\n") + "\n"
        except UnicodeDecodeError as error:
            raise CfduckError(
                f"{label} is not {encoding} text at {error.object[max(error.start - 20, 0) : error.end]!r}. "
                "Name its encoding with --encoding, or save it as UTF-8 CSV."
            ) from None
