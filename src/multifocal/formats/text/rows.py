"""Rows of cells, which the csv module splits: what separates them, and which lines are comments."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

from multifocal.formats.text.lines import Lines
from multifocal.formats.text.numbers import is_number

#: None stands for any run of spaces and tabs.
Separator = str | None

SEPARATORS = ("\t", ";", ",")

_BATCH = 1_000
_SPACED_LINK = re.compile(r"[^\s,;|]++ ++[^\s,;|]++ ++[\d.]++(,\d++)?")
# Some rows, or else a line that begins as a comment. Within a quoted cell, no line does.
_QUOTED = r'(?<![^\s,;|])"[^"]*+(?:""[^"]*+)*"'
_STRETCH = re.compile(
    rf'((?:(?![ \t]*+[#%])(?:[^\n"]++|{_QUOTED}|")*(?:\n|\Z)){{1,{_BATCH}}})|.+\n?'
)
_WORD = r'(?:(?:"[^"\n]*+")+|[^ \n"][^ \n]*+)'
_LAST_COMMENT = re.compile(rf"(?m)^( *+{_WORD}(?:(?= ++[#%](?!\S))|(?: ++{_WORD})+?)) ++[#%].*")


class Row(NamedTuple):
    number: int
    #: Stripped, and without empty cells at the end.
    cells: list[str]


@dataclass(frozen=True)
class Rows:
    """The rows that hold anything."""

    lines: Lines
    separator: Separator
    #: Is asked, with its place in the text, about each line that begins as a comment.
    is_row: Callable[[int, str], bool] = lambda *_: False
    #: Changes stretches of lines before they are split.
    rewrite: Callable[[str], str] = str

    def __iter__(self) -> Iterator[Row]:
        reader, number = self._reader(), self.lines.first_number
        try:
            for cells in reader:
                if any(cells):
                    yield Row(number, _tidy(cells))
                number = self.lines.first_number + reader.line_num
        except csv.Error as error:
            cause = f"a quote is unpaired or out of place ({error})"
            raise self.lines.error(number, cause) from None

    def columns(
        self, places: Iterable[int], width: int | None = None, too_wide: str = ""
    ) -> list[list[str]]:
        """Return some columns, with "" where a row is short. A row may have `width` cells."""
        columns: list[tuple[int, list[str]]] = [(place, []) for place in places]
        rows = filter(any, self._reader())
        try:
            while batch := list(islice(rows, _BATCH)):
                widths = set(map(len, batch))
                if width and max(widths) > width and any(len(_tidy(r)) > width for r in batch):
                    row = next(row for row in self if len(row.cells) > width)
                    cause = f"the row has {len(row.cells)} columns, {too_wide}"
                    raise self.lines.error(row.number, cause)
                for place, column in columns:
                    if place < min(widths):
                        column += map(str.strip, map(itemgetter(place), batch))
                    else:
                        column += [row[place].strip() if place < len(row) else "" for row in batch]
        except csv.Error:
            sum(1 for _ in self)  # this names the line
            raise
        return [column for _, column in columns]

    def error(self, row: int, cause: str) -> ValueError:
        return self.lines.error(next(islice(self, row, None)).number, cause)

    def _reader(self) -> Any:
        return _split(chain.from_iterable(self._stretches()), self.separator, strict=True)

    def _stretches(self) -> Iterator[Iterable[str]]:
        for match in _STRETCH.finditer(self.lines.text, self.lines.start, self.lines.end):
            text = match[0].removesuffix("\n")
            if match[1] is None and not self.is_row(match.start(), text.strip()):
                text = ""
            text = self.rewrite(text)
            if self.separator is None:
                text = text.replace("\t", " ")
                if "#" in text or "%" in text:
                    text = _LAST_COMMENT.sub(r"\1", text)
            lines = map(str.rstrip, text.split("\n"))
            # A quoted cell may go on over the following lines.
            yield map("{}\n".format, lines) if '"' in text else lines


def cells_of(line: str, separator: Separator) -> list[str]:
    """Split one line, whatever its faults."""
    try:
        return _tidy(next(_split([line if separator else line.replace("\t", " ")], separator)))
    except csv.Error:
        return [line]


def separator_of(sample: list[str]) -> Separator:
    """Choose the separator that makes links of most of these lines."""
    if all(map(_SPACED_LINK.fullmatch, sample[1:] or sample)):
        return None

    def links_with(separator: Separator) -> int:
        return sum(len(cells_of(line, separator)) > 1 for line in sample)

    best = max(SEPARATORS, key=links_with)
    # Bars are common in names, such as those of proteins.
    if links_with("|") > max(links_with(best), links_with(None)):
        return "|"
    spaced = sum(len(cells_of(line, None)) > 1 and best not in line for line in sample)
    if not links_with(best) or links_with(best) < spaced:
        return None
    if best == "\t":
        cells = [cell.split() for line in sample[1:] or sample for cell in line.split("\t")]
        if all(map(is_number, chain(*cells))) and any(len(words) > 1 for words in cells):
            return None
    return best


def _split(lines: Iterable[str], separator: Separator, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator or " ", skipinitialspace=True, strict=strict)


def _tidy(cells: list[str]) -> list[str]:
    cells = list(map(str.strip, cells))
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells
