"""Pajek's three ways to give links: one on each line, lists of neighbours, and a matrix."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile

import numpy as np

from multifocal.core.arrays import Floats, Integers
from multifocal.formats.pajek.vertices import Vertices
from multifocal.formats.text.lines import COMMENT_MARKS, Lines
from multifocal.formats.text.numbers import as_id, as_weights, is_number
from multifocal.formats.text.regular import Irregular, regular_tables

# How Pajek draws a link. These may stand where the weight would.
_DRAWING_OPTIONS = frozenset(
    "a a1 a2 ap c font fos h1 h2 k1 k2 l la lc lp lphi lr p s w".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Links:
    """One section's links, between ids."""

    source: Integers
    target: Integers
    weight: Floats | None
    are_arcs: bool
    #: The number of the line that gives a link.
    line_of: Callable[[int], int]


def words_of(line: str) -> list[str]:
    """Split a line at its spaces, up to any comment."""
    words = line.split()
    if "#" in line or "%" in line:
        return list(takewhile(lambda word: word[0] not in COMMENT_MARKS, words))
    return words


def read_pairs(lines: Lines, are_arcs: bool) -> Links:
    """Read lines of a source, a target and perhaps a weight."""

    def line_of(link: int) -> int:
        return next(islice(lines.content(), link, None))[0]

    first = next(lines.content(), (0, ""))[0]
    attempts = [(2, False), (3, False), (3, True)] if first else []
    for width, weight_is_optional in attempts:
        with suppress(Irregular):
            types = ["i8", "i8", "f8"][:width]
            tables = regular_tables(lines.from_line(first), None, types, weight_is_optional)
            table = np.concatenate(list(tables))
            if min(table["f0"].min(), table["f1"].min()) >= 0:
                weights = table["f2"] if width == 3 else None
                return Links(table["f0"], table["f1"], weights, are_arcs, line_of)

    ends: list[int] = []
    texts: list[str | None] = []
    for number, line in lines.content():
        words = words_of(line)
        if '"' in line:  # as in the short cut, quotes around a number change nothing
            words = [word[1:-1] or word if word[0] == word[-1] == '"' else word for word in words]
        if len(words) < 2:
            raise lines.error(number, "a link needs a source and a target, separated by spaces")
        ends += as_id(words[0], lines, number), as_id(words[1], lines, number)
        has_weight = len(words) > 2 and words[2].lower() not in _DRAWING_OPTIONS
        if has_weight and len(words) > 3 and is_number(words[3]):
            raise lines.error(number, "a link has three numbers at most: source, target and weight")
        texts.append(words[2] if has_weight else None)
    weight = None
    if any(texts):
        filled = [text or "1" for text in texts]
        weight = as_weights(filled, lambda link, cause: lines.error(line_of(link), cause))
    source, target = np.array(ends, np.int64).reshape(-1, 2).T
    return Links(source, target, weight, are_arcs, line_of)


def read_lists(lines: Lines, are_arcs: bool) -> Links:
    """Read lines of a source and all its targets."""
    sources: list[int] = []
    targets: list[int] = []
    numbers: list[int] = []
    for number, line in lines.content():
        source, *neighbours = (as_id(word, lines, number) for word in words_of(line))
        targets += neighbours
        sources += [source] * len(neighbours)
        numbers += [number] * len(neighbours)
    ends = np.array([sources, targets], np.int64)
    return Links(ends[0], ends[1], None, are_arcs, numbers.__getitem__)


def read_matrix(lines: Lines, header_line: int, vertices: Vertices, directed: bool | None) -> Links:
    """Read a square matrix, or one with the first mode in rows and the second in columns."""
    count = len(vertices.data) if vertices.count is None else vertices.count
    offset = vertices.first_mode or 0
    height, width = offset or count, count - offset
    numbers: list[int] = []
    columns, weights = [np.zeros(0, np.int64)], [np.zeros(0)]
    for number, line in lines.content():
        words = words_of(line)
        if len(words) != width or len(numbers) == height:
            shape = f"{height:,} rows of {width:,} numbers"
            raise lines.error(number, f"by *Vertices, the matrix must have {shape}")
        numbers.append(number)
        row = as_weights(words, lambda _, cause: lines.error(numbers[-1], cause))
        columns.append(np.flatnonzero(row))
        weights.append(row[columns[-1]])
    if len(numbers) < height:
        raise lines.error(header_line, f"the matrix has {len(numbers):,} of its {height:,} rows")
    rows = np.repeat(np.arange(height), [len(filled) for filled in columns[1:]])
    source, target, weight = rows, np.concatenate(columns) + offset, np.concatenate(weights)
    are_arcs = not offset and bool(directed or not _is_symmetric(source, target, weight))
    if not offset and not are_arcs:
        upper = source <= target
        source, target, weight = source[upper], target[upper], weight[upper]
    listed = len(vertices.data) == count
    ids = np.array(sorted(vertices.data), np.int64) if listed else None
    ends = [places + 1 if ids is None else ids[places] for places in (source, target)]
    return Links(ends[0], ends[1], weight, are_arcs, lambda link: numbers[source[link]])


def _is_symmetric(row: Integers, column: Integers, weight: Floats) -> bool:
    by_column = np.argsort(column, kind="stable")
    mirrored = np.array_equal(column[by_column], row) and np.array_equal(row[by_column], column)
    return mirrored and np.array_equal(weight[by_column], weight)
