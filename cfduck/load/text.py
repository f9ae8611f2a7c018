"""Turns a text file into what DuckDB reads exactly: UTF-8 with one kind of line end."""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path

from cfduck.errors import CfduckError
from cfduck.load.wording import blamed_on

BLOCK = 1 << 18
LONGEST_LINE = 2_000_000
GZIP_MARK = b"\x1f\x8b"
# DuckDB takes these for rows: a line of spaces, a DOS end mark, the byte-order mark of a joined file.
STRAY = re.compile(r"^[ \t\x1a]+$|^\ufeff+", re.MULTILINE)


@dataclass(frozen=True)
class Text:
    path: Path
    lines: int


def plain_text(path: Path, label: str, encoding: str | None, copy: Path) -> Text:
    """The file itself if it is plain already, or else a plain copy at `copy`."""
    with blamed_on(label, EOFError, zlib.error):
        lines = None if encoding else _lines_if_plain(path)
        if lines is not None:
            return Text(path, lines)
        encoding = encoding or _encoding(path)
        lines = 0
        with copy.open("w", encoding="utf-8", newline="") as plain:
            for block in _whole_lines(path, label, encoding):
                plain.write(STRAY.sub("", block) if _may_hold_strays(block) else block)
                lines += block.count("\n")
        return Text(copy, lines)


def _open(path: Path) -> BufferedIOBase:
    with path.open("rb") as file:
        zipped = file.read(2) == GZIP_MARK
    return gzip.open(path) if zipped else path.open("rb")


def _lines_if_plain(path: Path) -> int | None:
    lines, last = 0, b"\n"
    with path.open("rb") as file:
        while block := file.read(BLOCK) + file.readline(LONGEST_LINE):
            odd = b"\r" in block or b"\0" in block or not block.isascii()
            if odd or _may_hold_strays(block.decode("ascii")):
                return None
            lines, last = lines + block.count(b"\n"), block[-1:]
    return lines + (last != b"\n")


def _may_hold_strays(block: str) -> bool:
    # Searching for one character is many times faster than searching for two, or for the pattern.
    indented = any(space in block and (block[0] == space or "\n" + space in block) for space in " \t")
    return indented or "\x1a" in block or "\ufeff" in block


def _encoding(path: Path) -> str:
    import chardet

    with _open(path) as file:
        blocks = iter(lambda: file.read(BLOCK) + file.readline(LONGEST_LINE), b"")
        # ASCII says nothing about the encoding, and the first accent may come late.
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(sample, encoding_era=era, max_bytes=BLOCK + LONGEST_LINE, prefer_superset=True)
    return found["encoding"] or "utf-8"


def _whole_lines(path: Path, label: str, encoding: str) -> Iterator[str]:
    with TextIOWrapper(_open(path), encoding) as file:
        try:
            for start in iter(partial(file.read, BLOCK), ""):
                rest = file.readline(LONGEST_LINE)
                if len(rest) == LONGEST_LINE or "\0" in start + rest:
                    raise CfduckError(
                        f"{label} is not a table of text: it has zero bytes or a line of over {LONGEST_LINE:,} "
                        "characters. Export it as CSV or Parquet, or name its encoding with --encoding."
                    )
                yield (start + rest).removesuffix("\n") + "\n"
        except UnicodeDecodeError as error:
            raise CfduckError(
                f"{label} is not {encoding} text at {error.object[max(error.start - 20, 0) : error.end]!r}. "
                "Name its encoding with --encoding, or save it as UTF-8 CSV."
            ) from None
