"""The ways to give links: one on each line, also in layers; lists of neighbours; a matrix."""

from __future__ import annotations

from itertools import accumulate, chain, compress, count, pairwise
from typing import NamedTuple

import numpy as np

from multifocal.adapters.columns import Refuse
from multifocal.core.arrays import Floats, Integers
from multifocal.formats.pajek.vertices import Vertices
from multifocal.formats.text.numbers import as_ids, as_weights, is_number
from multifocal.formats.text.rows import Rows

# How Pajek draws a link. These may stand where the weight would.
_DRAWING_OPTIONS = frozenset(
    "a a1 a2 ap c font fos h1 h2 k1 k2 l la lc lp lphi lr p s w".split()  # noqa: SIM905
)
#: What a line holds, and where it has the source, the target, and the layer of each.
LAYER_SECTIONS = {
    "intra": ("layer node node", (1, 2, 0, 0)),
    "inter": ("layer node layer", (1, 1, 0, 2)),
    **dict.fromkeys(("multilayer", "multiplex"), ("layer node layer node", (1, 3, 0, 2))),
}


class Links(NamedTuple):
    """One section's links, between ids."""

    source: Integers
    target: Integers
    weight: Floats | None
    are_arcs: bool
    error: Refuse
    #: In Infomap's sections of layers: those of the sources, and those of the targets.
    layers: tuple[Integers, Integers] | None = None


def read_pairs(rows: Rows, are_arcs: bool) -> Links:
    """Read lines of a source, a target and perhaps a weight."""
    source, target, texts, fourth = rows.columns(range(4))
    if not all(target):
        raise rows.error(target.index(""), "a link needs a source and a target, between spaces")
    if options := {text for text in set(texts) if text.lower() in _DRAWING_OPTIONS}:
        texts = ["" if text in options else text for text in texts]
    for row in compress(count(), fourth):
        if texts[row] and is_number(fourth[row]):
            raise rows.error(row, "a link has three numbers at most: source, target and weight")
    ends = as_ids(source, rows.error), as_ids(target, rows.error)
    return Links(*ends, _weights(texts, rows), are_arcs, rows.error)


def read_layered(rows: Rows, keyword: str) -> Links:
    """Read lines of ids in one of `LAYER_SECTIONS`, and perhaps a weight."""
    shape, places = LAYER_SECTIONS[keyword]
    width, cause = max(places) + 1, f"a link must be '{shape}', and perhaps a weight"
    *columns, texts = rows.columns(range(width + 1), width + 1, f"but {cause}")
    if not all(columns[-1]):
        raise rows.error(columns[-1].index(""), cause)
    ids = [as_ids(column, rows.error) for column in columns]
    source, target, left, entered = (ids[place] for place in places)
    if keyword == "inter" and (stays := left == entered).any():
        raise rows.error(int(stays.argmax()), "a link in *Inter must join two layers")
    return Links(source, target, _weights(texts, rows), False, rows.error, (left, entered))


def _weights(texts: list[str], rows: Rows) -> Floats | None:
    return as_weights([text or "1" for text in texts], rows.error) if any(texts) else None


def read_lists(rows: Rows, are_arcs: bool) -> Links:
    """Read lines of a source and all its targets."""
    lists = [cells for _, cells in rows]
    row_of = np.repeat(np.arange(len(lists)), np.fromiter(map(len, lists), np.intp))
    ids = as_ids(list(chain(*lists)), lambda word, cause: rows.error(row_of[word], cause))
    is_source = np.diff(row_of, prepend=-1) > 0
    row = row_of[~is_source]
    ends = ids[is_source][row], ids[~is_source]
    return Links(*ends, None, are_arcs, lambda link, cause: rows.error(row[link], cause))


def read_matrix(rows: Rows, vertices: Vertices, directed: bool | None) -> Links:
    """Read a square matrix, or one with the first mode in rows and the second in columns."""
    size = len(vertices.data) if vertices.count is None else vertices.count
    offset = vertices.first_mode or 0
    height, width = offset or size, size - offset
    lines = [as_weights(cells, rows.lines.refusal(number)) for number, cells in rows]
    stops = [0, *accumulate(map(len, lines))]

    def error(entry: int, cause: str) -> ValueError:
        return rows.error(int(np.searchsorted(stops, entry, "right")) - 1, cause)

    shape = f"by *Vertices, the matrix must have {height:,} rows of {width:,} numbers"
    # A row may go on over several lines, but it ends with one.
    for start, stop in pairwise(stops):
        if stop > height * width or start // width < (stop - 1) // width:
            raise error(start, shape)
    if stops[-1] < height * width:
        raise rows.lines.error(rows.lines.first_number, shape)
    matrix = np.concatenate([[], *lines]).reshape(height, width)
    are_arcs = not offset and bool(directed or (matrix != matrix.T).any())
    row, column = np.nonzero(matrix if offset or are_arcs else np.triu(matrix))
    ids = np.array(sorted(vertices.data) if len(vertices.data) == size else range(1, size + 1), int)
    ends, entry = (ids[row], ids[column + offset]), row * width + column
    return Links(*ends, matrix[row, column], are_arcs, lambda at, cause: error(entry[at], cause))
