"""A file's text, within limits, and errors that point at one of its lines."""

from __future__ import annotations

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from pathlib import Path

from bs4.dammit import UnicodeDammit

MAX_BYTES = 2 * 2**30
#: A gzip may unpack to this many times its size, and any gzip to `ALWAYS_UNPACKED` bytes.
MAX_PACKING = 100
ALWAYS_UNPACKED = 64 * 2**20

COMMENT_MARKS = ("#", "%")

#: What a file without a byte-order mark may be in. Other text is hardly ever valid UTF-8.
_UNMARKED = ("utf-8", "windows-1252")
_LINE = re.compile(r"(?s:(?=.))(.*)\n?")
_SHOWN = 120


def suffix_of(path: Path) -> str:
    """Return the suffix that names the format, such as ".net" for "A.NET.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unpacked if it is gzipped."""
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise ValueError(f"{path} has {size:,} bytes, and the limit is {MAX_BYTES:,}")
    with path.open("rb") as file:
        if not file.peek(2).startswith(b"\x1f\x8b"):
            return file.read()
    limit = min(MAX_BYTES, max(ALWAYS_UNPACKED, MAX_PACKING * size))
    try:
        with gzip.open(path) as unpacked:
            # Seeking unpacks without keeping anything, so a refusal takes no memory.
            if unpacked.seek(limit + 1) > limit:
                raise ValueError(
                    f"{path} unpacks to more than {limit:,} bytes, the limit for a gzip of its "
                    f"size. Once unpacked, a file may have {MAX_BYTES:,} bytes."
                )
            unpacked.seek(0)
            return unpacked.read()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is a damaged gzip: {error}") from None


def read_text(path: Path, encoding: str | None) -> str:
    """Return a file's text, with its own line ends."""
    data = read_bytes(path)
    if encoding is not None:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            lines = Lines.of(path, data.decode(encoding, "replace"))
            before = Lines.of(path, data[: error.start].decode(encoding, "replace"))
            raise lines.error(before.text.count("\n") + 1, f"this is not {encoding}") from None
    decoded = UnicodeDammit(data or b"\n", user_encodings=_UNMARKED)
    is_known = decoded.original_encoding in (*_UNMARKED, "utf-16le", "utf-16be")
    if decoded.contains_replacement_characters or not is_known:
        raise ValueError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. If it is text, pass encoding=."
        )
    return decoded.unicode_markup or ""


@dataclass(frozen=True)
class Lines:
    """A stretch of a file's lines."""

    path: Path
    #: The whole file, in which every line ends with "\n".
    text: str
    start: int
    end: int
    first_number: int = 1

    @classmethod
    def of(cls, path: Path, text: str) -> Lines:
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return cls(path, text, 0, len(text))

    def __iter__(self) -> Iterator[str]:
        return map(itemgetter(1), _LINE.finditer(self.text, self.start, self.end))

    def numbered(self) -> Iterator[tuple[int, str]]:
        return enumerate(self, self.first_number)

    def content(self) -> Iterator[tuple[int, str]]:
        """Yield the lines that are neither blank nor comments, stripped, with their numbers."""
        for number, line in enumerate(map(str.strip, self), self.first_number):
            if line and line[0] not in COMMENT_MARKS:
                yield number, line

    def number_at(self, position: int) -> int:
        """Return the number of the line that holds a position in the text."""
        return self.first_number + self.text.count("\n", self.start, position)

    def between(self, start: int, end: int) -> Lines:
        return Lines(self.path, self.text, start, end, self.number_at(start))

    def from_line(self, number: int) -> Lines:
        number = max(number, self.first_number)
        skipped = sum(len(line) + 1 for line in islice(self, number - self.first_number))
        return Lines(self.path, self.text, min(self.start + skipped, self.end), self.end, number)

    def error(self, number: int, cause: str) -> ValueError:
        """Make the error for any line of the file."""
        line = next(islice(Lines(self.path, self.text, 0, len(self.text)), number - 1, None), "")
        return ValueError(f"{self.path}, line {number}: {cause}\n    {shown(line)}")

    def refusal(self, number: int) -> Callable[[int, str], ValueError]:
        """Blame a line for a fault in any of its values."""
        return lambda _, cause: self.error(number, cause)


def shown(text: str) -> str:
    """Shorten a file's text for a message, and disarm its control characters."""
    short = text if len(text) <= _SHOWN else text[:_SHOWN] + "..."
    return "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in short)


def quoted(text: str) -> str:
    return f"'{shown(text)}'"
