"""The rows of a link list: what separates their cells, and which lines are comments."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from multifocal.formats.text.lines import COMMENT_MARKS, Lines
from multifocal.formats.text.numbers import is_number

#: None stands for any run of spaces and tabs.
Separator = str | None

SEPARATORS = ("\t", ";", ",")

_SPACED_LINK = re.compile(r"[^\s,;]++ ++[^\s,;]++ ++(\{.*\}|[\d.]++(,\d++)?)")


class Row(NamedTuple):
    number: int
    #: Stripped, and without empty cells at the end.
    cells: list[str]


def cells_of(line: str, separator: Separator) -> list[str]:
    """Split one line, whatever its faults."""
    try:
        return _tidy(_split(line, iter(()), separator, strict=False))
    except csv.Error:
        return [line]


def read_rows(
    lines: Lines, separator: Separator, is_link: Callable[[int, str], bool] = lambda *_: False
) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that hold anything. `is_link` is asked about lines that begin as comments."""
    numbered = lines.numbered()
    following = (line + "\n" for _, line in numbered)
    for number, line in numbered:
        if line.lstrip().startswith(COMMENT_MARKS) and not is_link(number, line):
            continue
        try:
            cells = _tidy(_split(line, following, separator, strict=True))
        except csv.Error as error:
            raise lines.error(number, f"a quote is unpaired or out of place ({error})") from None
        if cells:
            yield number, cells


def separator_of(sample: list[str]) -> Separator:
    """Choose the separator that makes links of most of these lines."""
    if all(map(_SPACED_LINK.fullmatch, sample[1:] or sample)):
        return None

    def links_with(separator: str) -> int:
        return sum(len(cells_of(line, separator)) > 1 for line in sample)

    best = max(SEPARATORS, key=links_with)
    spaced = sum(len(cells_of(line, None)) > 1 and best not in line for line in sample)
    if not links_with(best) or links_with(best) < spaced:
        return None
    if best == "\t":
        cells = [cell.split() for line in sample[1:] or sample for cell in line.split("\t")]
        if all(map(is_number, chain(*cells))) and any(len(words) > 1 for words in cells):
            return None
    return best


def _split(line: str, following: Iterator[str], separator: Separator, strict: bool) -> list[str]:
    if separator is not None:
        if '"' not in line:
            return line.split(separator)
    elif '"' not in line or line.endswith("}"):
        return _without_comment(line.split()) if "#" in line or "%" in line else line.split()
    else:
        line = line.replace("\t", " ").lstrip()
    # A quoted cell may go on over the following lines.
    source = chain([line.rstrip() + "\n"], following)
    cells = next(
        csv.reader(source, delimiter=separator or " ", skipinitialspace=True, strict=strict)
    )
    return cells if separator else _without_comment(cells)


def _without_comment(words: list[str]) -> list[str]:
    for place, word in enumerate(words):
        if word in COMMENT_MARKS or (place > 1 and word.startswith(COMMENT_MARKS)):
            return words[:place]
    return words


def _tidy(cells: list[str]) -> list[str]:
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells
