"""Adjacency matrices: as CSV with a header, and in the Matrix Market format."""

from __future__ import annotations

import io
import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from scipy.io import mminfo, mmread
from scipy.sparse import coo_array

from multifocal.adapters.column_names import are_numbered
from multifocal.adapters.columns import is_evident_matrix, names_both_ends
from multifocal.adapters.matrix import MatrixAdapter
from multifocal.formats.graph import MAX_UNMENTIONED, SIDE, Contents
from multifocal.formats.text.labels import keys_of
from multifocal.formats.text.lines import Lines, shown
from multifocal.formats.text.numbers import as_weights, is_figure
from multifocal.formats.text.rows import Rows
from multifocal.options import checked_model

MATRIX_MARKET = re.compile(r"\s*%%?MatrixMarket(.*)", re.IGNORECASE)
# SciPy would read "2,5" as 2.
_NOT_AN_ENTRY = re.compile(r"(?m)^(?![ \t]*+(%|([+-]?\d*+\.?\d*+([eE][+-]?\d++)?([ \t]++|$)){3}$))")
_MARKED_ROW = re.compile(r"[#%]\w.*[,;\t][\d.,]*")
_SAMPLE = 40


def read_matrix_market(lines: Lines, directed: bool | None) -> Contents:
    """Nodes are numbered from 1. A matrix that isn't square has two modes: rows, then columns."""
    if fault := _NOT_AN_ENTRY.search(lines.text):
        raise lines.error(lines.number_at(fault.start()), "an entry is three plain numbers at most")
    _, kind, body = MATRIX_MARKET.split(lines.text.lower(), maxsplit=1)
    kind = " ".join(kind.replace("integer", "real").split())
    data = f"%%MatrixMarket {kind}\n{body.strip()}\n".encode()
    try:
        height, width, entries = mminfo(io.BytesIO(data))[:3]
        if entries > len(data) or max(height, width) > 2 * entries + MAX_UNMENTIONED:
            raise ValueError("it declares far more entries or nodes than it has")
        if not height * width:  # SciPy would crash
            raise ValueError("it has no nodes")
        matrix = mmread(io.BytesIO(data))
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{lines.path} is not valid Matrix Market: {shown(str(error))}") from None
    keys = range(1, height + 1 + (0 if height == width else width))
    contents = _contents(lines, matrix, keys, directed)
    return replace(contents, values={}) if "pattern" in kind else contents


def read_if_matrix(rows: Rows, directed: bool | None, decimal: str | None) -> Contents | None:
    """Read the rows if they are a matrix below its labels. An empty cell is no link."""
    rows = replace(rows, is_row=lambda _, line: _MARKED_ROW.fullmatch(line) is not None)
    sample = [cells for _, cells in islice(rows, _SAMPLE)]
    for place, names in enumerate(sample[:-2]):
        if found := _labels(names, sample[place + 1 :], is_whole=len(sample) < _SAMPLE):
            break
        if is_figure(names[-1]):  # no title, so the header can't come later
            return None
    else:
        return None
    (labels, row_labels), size = found, len(found[0])
    unread = {label: row for row, label in enumerate(row_labels or labels)}
    entries: list[tuple[int, int, int]] = []
    texts: list[str] = []
    shape = f"the matrix must have one row of {size:,} numbers for each of its columns"
    for number, cells in islice(rows, place + 1, None):
        row = unread.pop(cells.pop(0) if row_labels else next(iter(unread), ""), None)
        if row is None or len(cells) > size or (len(cells) < size and not row_labels):
            raise rows.lines.error(number, shape)
        filled = [column for column, cell in enumerate(cells) if cell not in ("", "0", "0.0")]
        entries += [(row, column, number) for column in filled]
        texts += map(cells.__getitem__, filled)
    keys, place_of_label = keys_of(labels)
    if unread or len(keys) < size:
        raise rows.error(place, shape)
    weights = as_weights(
        texts, lambda at, cause: rows.lines.error(entries[at][2], cause), rows.separator, decimal
    )
    ends = place_of_label[np.array(entries, np.int64).reshape(-1, 3)[:, :2].T]
    return _contents(rows.lines, coo_array((weights, tuple(ends)), (size, size)), keys, directed)


def _labels(
    names: list[str], below: list[list[str]], is_whole: bool
) -> tuple[list[str], list[str]] | None:
    """Return the labels of a matrix's columns and, if they have any, of its rows."""
    # R leaves the corner out.
    has_corner = max(map(len, below)) <= len(names)
    firsts, has_numbers = [row[0] for row in below], all(map(is_figure, names[1:]))
    could_be_link = len(names) < 3 + has_corner or (has_corner and is_figure(names[0]))
    is_link = has_numbers and names[0] and could_be_link
    figures = [is_figure(cell) for row in below for cell in row[1:50] if cell]
    if names_both_ends(names) or 2 * sum(figures) <= len(figures):
        return None

    def fits(labels: list[str]) -> bool:
        return len(labels) == len(below) if is_whole else len(labels) >= len(below)

    def is_evident(labels: list[str], start: int) -> bool:
        corner = [(row[start:] + ["0"] * 10)[: min(len(labels), 10)] for row in below[:10]]
        return is_evident_matrix(labels, np.char.replace(corner, ",", "."))

    if fits(labels := names[has_corner:]) and not is_link:
        if set(firsts) <= set(labels):
            return labels, labels
        # R calls the columns V1, V2... where the rows are 1, 2...
        places = [str(place + 1) for place in range(len(labels))]
        is_from_r = not has_numbers and are_numbered(labels) and firsts == places[: len(firsts)]
        if is_from_r and is_evident(labels, 1):
            return labels, places
    is_square = fits(names) and all(names) and {len(names)} == set(map(len, below))
    is_header = not any(map(is_figure, names)) or (len(names) > 3 and are_numbered(names))
    is_numbers = is_square and all(map(is_figure, firsts))
    return (names, []) if is_header and is_numbers and is_evident(names, 0) else None


def _contents(lines: Lines, matrix: Any, keys: Sequence[Hashable], directed: Any) -> Contents:
    height, width = matrix.shape
    model = checked_model({"directed": directed} if height == width else {"features": "columns"})
    try:
        edges = MatrixAdapter(matrix, keys).read(model)
    except (ValueError, TypeError) as error:
        raise ValueError(f"{lines.path}: {error}") from None
    sides = None if edges.is_feature is None else [{SIDE: int(is_)} for is_ in edges.is_feature]
    values = {"weight": np.array(edges.weight)}
    return Contents(keys, edges.source, edges.target, values, edges.directed, sides)
