"""Turns a text file into what DuckDB reads exactly: UTF-8 with one kind of line end. No encoding is guessed."""

import codecs
import gzip
import re
import zlib
from dataclasses import dataclass
from io import BufferedReader, TextIOWrapper
from pathlib import Path

from cfduck.errors import CfduckError
from cfduck.load.wording import blamed_on
from cfduck.text import shown

BLOCK = 1 << 18
LONGEST_LINE = 2_000_000
GZIP_MARK = b"\x1f\x8b"
# The longer marks come first, since they begin like the shorter.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# DuckDB takes these for rows: a line of spaces, a DOS end mark, the byte-order mark of a joined file.
STRAY = re.compile(r"^[ \t\x1a]+$|^\ufeff+", re.MULTILINE)
INDENT = re.compile(r"\n[ \t]")
WORD_END = re.compile(rb'[\s,;|"]')


@dataclass
class Text:
    path: Path
    lines: int
    # Whether no quote in it can be anything but a quote of the CSV standard.
    is_well_quoted: bool
    # Whether it may have tabs or no-break spaces.
    has_odd_spaces: bool = True
    is_ended: bool = True

    def note(self, block: str) -> None:
        """Take account of the file's next block. A last line counts even without a line end."""
        was_ended, self.is_ended = self.is_ended, block.endswith("\n")
        self.lines += block.count("\n") + was_ended - self.is_ended
        self.is_well_quoted &= '"' not in block
        self.has_odd_spaces |= "\t" in block or "\u00a0" in block


def plain_text(path: Path, label: str, encoding: str | None, copy: Path) -> Text:
    """The file itself if it is plain already, or else a plain copy at `copy`."""
    with blamed_on(label, EOFError, zlib.error):
        with _open(path) as file:
            start = file.read(4)
        marked = next((name for mark, name in BYTE_ORDER_MARKS.items() if start.startswith(mark)), None)
        # The flag serves all of a database's files, so it must not spoil one that is UTF-8.
        name = marked or (encoding if encoding and not _is_beyond_ascii_utf8(path) else "utf-8")
        try:
            return (name == "utf-8" and _if_plain(path)) or _copied(path, label, name, copy)
        except UnicodeDecodeError as error:
            raise CfduckError(_undecodable(label, name, error)) from None


def _open(path: Path) -> gzip.GzipFile | BufferedReader:
    with path.open("rb") as file:
        zipped = file.read(2) == GZIP_MARK
    return gzip.open(path) if zipped else path.open("rb")


def _is_beyond_ascii_utf8(path: Path) -> bool:
    with TextIOWrapper(_open(path), "utf-8") as file:
        try:
            return not min(map(str.isascii, iter(lambda: file.read(BLOCK), "")), default=True)
        except UnicodeDecodeError:
            return False


def _if_plain(path: Path) -> Text | None:
    text = Text(path, 0, is_well_quoted=True, has_odd_spaces=False)
    with path.open("rb") as file:
        for block in iter(lambda: file.read(BLOCK) + file.readline(LONGEST_LINE), b""):
            if block.startswith(GZIP_MARK) or len(block) > LONGEST_LINE or b"\0" in block or b"\r" in block:
                return None
            if _may_hold_strays(decoded := block.decode()):
                return None
            text.note(decoded)
    return text


def _copied(path: Path, label: str, encoding: str, copy: Path) -> Text:
    text = Text(copy, 0, is_well_quoted=True, has_odd_spaces=False)
    with TextIOWrapper(_open(path), encoding) as file, copy.open("w", encoding="utf-8", newline="") as plain:
        for block in iter(lambda: file.read(BLOCK) + file.readline(LONGEST_LINE), ""):
            if "\0" in block:
                raise CfduckError(
                    f"{label} is not a table of text: it has zero bytes. Export it as CSV or Parquet, "
                    "or give --encoding, such as utf-16-le."
                )
            plain.write(STRAY.sub("", block) if _may_hold_strays(block) else block)
            text.note(block)
        plain.write("" if text.is_ended else "\n")
    return text


def _may_hold_strays(block: str) -> bool:
    # Searching for one character is many times faster than searching for the pattern.
    if "\x1a" in block or "\ufeff" in block or block[0] in " \t":
        return True
    return (" " in block or "\t" in block) and INDENT.search(block) is not None


def _undecodable(label: str, encoding: str, error: UnicodeDecodeError) -> str:
    before, after = error.object[max(error.start - 30, 0) : error.start], error.object[error.start : error.end + 30]
    word = (WORD_END.split(before)[-1] + WORD_END.split(after)[0]).decode("cp1252", "replace")
    return (
        f"{label} is not {encoding.upper()} text. As cp1252, it has the word {shown(word)}. If that is right, give "
        "--encoding cp1252. Otherwise name its encoding with --encoding, or save it as UTF-8."
    )
