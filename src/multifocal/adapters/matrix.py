"""SciPy and NumPy matrices. Their edge order is that of the nonzero entries, row by row."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.columns import choose_ends
from multifocal.adapters.edge_list import Adapter, EdgeList, Graph, Nodes
from multifocal.adapters.sides import read_features
from multifocal.adapters.weights import as_array, as_weights, check_range, read_weights
from multifocal.core.arrays import Indices, Mask
from multifocal.core.network import check_size
from multifocal.options import Model

#: A scipy.sparse.csr_array with sorted indices, no duplicates and no stored zeros.
Rows: TypeAlias = Any

#: Entries differ from their mirror image by rounding if it is by less than this share, or by an
#: amount that is lost beside the strongest link at either end.
ROUNDING = 1e-6
_BLOCK = 1 << 18

SIDES = ("rows", "columns")


class MatrixAdapter(Adapter):
    def __init__(self, graph: Graph, labels: Sequence[Hashable] | None = None) -> None:
        super().__init__(graph)
        self._labels = labels

    def read(self, model: Model) -> EdgeList:
        side = self._side(model["features"])
        self._check_shape(is_table=side is not None)
        is_feature: Mask | None
        if side is None:
            matrix, labels = self._square()
            nodes = Nodes(labels)
            is_feature = read_features(model["features"], self, nodes)
            source, target, values, directed = _links(matrix, nodes, model, is_feature)
        else:
            matrix, labels = self._table()
            nodes, num_rows, directed = Nodes(labels), matrix.shape[0], False
            is_feature = (np.arange(len(nodes)) < num_rows) == (side == "rows")
            rows = _as_rows(matrix, nodes, first_column=num_rows, keep_diagonal=True)
            source, target = _row_of_entry(rows), rows.indices.astype(np.int32) + num_rows
            values = rows.data.copy()
        weight, weighted_by = read_weights(
            model,
            nodes,
            source,
            target,
            values_of=lambda attribute: values if attribute == "weight" else None,
            edge_data=lambda: ({"weight": value} for value in values.tolist()),
        )
        if isinstance(model["weight"], str) and weighted_by:
            weighted_by = "the matrix's entries"
        return EdgeList("matrix", nodes, source, target, weight, weighted_by, directed, is_feature)

    def nodes(self) -> Nodes:
        self._check_shape(is_table=False)
        return Nodes(self._square()[1])

    def _side(self, features: object) -> str | None:
        """Return the side that has the features, if the matrix is a bipartite table."""
        if isinstance(features, str) and features not in SIDES:
            raise ValueError(
                f"a matrix has no node attributes, so features must be 'rows', 'columns' or "
                f"some of its nodes, not {features!r}. {self._other_readings()}"
            )
        return features if isinstance(features, str) else None

    def _column_names(self) -> Sequence[Hashable]:
        return range(self.graph.shape[-1])

    def _other_readings(self) -> str:
        return (
            "For a bipartite table, pass features='rows' or 'columns'. If a column holds the "
            f"labels, make it the index. Is each row a link? {choose_ends(self._column_names())}"
        )

    def _square(self) -> tuple[Any, Sequence[Hashable]]:
        """Return the adjacency matrix and its nodes."""
        return self.graph, self._labels or range(self.graph.shape[0])

    def _table(self) -> tuple[Any, Sequence[Hashable]]:
        """Return the bipartite table and its nodes: the rows, then the columns."""
        return self.graph, self._labels or range(sum(self.graph.shape))

    def _check_shape(self, is_table: bool) -> None:
        shape = self.graph.shape
        if len(shape) != 2:
            raise ValueError(f"a matrix must have two dimensions, not the shape {shape}")
        if not is_table and shape[0] != shape[1]:
            raise ValueError(f"a matrix of shape {shape} is not square. {self._other_readings()}")
        check_size(sum(shape) if is_table else shape[0], 0)


def _links(
    matrix: Any, nodes: Nodes, model: Model, is_feature: Mask | None
) -> tuple[Indices, Indices, NDArray[Any], bool]:
    """Return a square matrix's links and whether they are directed."""
    rows = _as_rows(matrix, nodes, first_column=0, keep_diagonal=model["self_loops"])
    directed = model["directed"] if is_feature is None else False
    symmetric = None if directed else _symmetric(rows)
    rows = rows if symmetric is None else symmetric
    source, target = _row_of_entry(rows), rows.indices
    if symmetric is not None:
        upper = source <= target
        return source[upper], target[upper].astype(np.int32, copy=False), rows.data[upper], False
    if directed is None and ((source <= target).all() or (source >= target).all()):
        raise ValueError(
            "the matrix is triangular, so it may be half of an undirected network or all of a "
            "directed one. Pass directed=False or directed=True."
        )
    return source, target.astype(np.int32), rows.data.copy(), directed is not False


def _as_rows(matrix: Any, nodes: Nodes, first_column: int, keep_diagonal: bool) -> Rows:
    """Compress and check any matrix. The user's arrays may be shared, but are never changed."""
    from scipy import sparse

    if isinstance(matrix, np.ndarray):
        matrix = _numeric(as_array(matrix), nodes, first_column, keep_diagonal)
    elif matrix.dtype.kind in "iu" and not getattr(matrix, "has_canonical_format", True):
        matrix = matrix.astype(np.float64)  # repeated entries could overflow as they add up
    rows = sparse.csr_array(matrix)
    drop_diagonal = not keep_diagonal and rows.diagonal().any()
    if drop_diagonal or not rows.has_canonical_format or not rows.data.all():
        rows = rows.copy() if getattr(matrix, "format", None) == "csr" else rows
        rows.sum_duplicates()
        if drop_diagonal:  # before the check: a diagonal is often NaN or infinite
            rows.data[_row_of_entry(rows) == rows.indices] = 0
        rows.eliminate_zeros()

    def show_link(entry: int) -> str:
        row = int(np.searchsorted(rows.indptr, entry, side="right")) - 1
        return nodes.show_link(row, first_column + rows.indices[entry])

    if rows.dtype.kind == "c" or rows.dtype.itemsize > 8:
        rows.data = as_weights(rows.data, show_link)
    check_range(rows.data, show_link)
    return rows


def _numeric(
    dense: NDArray[Any], nodes: Nodes, first_column: int, keep_diagonal: bool
) -> NDArray[Any]:
    """Convert a dense matrix to a type that SciPy takes."""
    if dense.dtype.kind in "biufc":
        # SciPy has no half precision, and wants the machine's own byte order.
        least = np.float32 if dense.dtype.kind == "f" else np.bool_
        return dense.astype(np.promote_types(dense.dtype, least), copy=False)
    cells, width = dense.astype(object), dense.shape[1]
    if not keep_diagonal:
        np.fill_diagonal(cells, 0)
    weights = as_weights(
        cells.ravel(), lambda cell: nodes.show_link(cell // width, first_column + cell % width)
    )
    return weights.reshape(dense.shape)


def _row_of_entry(rows: Rows) -> Indices:
    return np.repeat(np.arange(rows.shape[0], dtype=np.int32), np.diff(rows.indptr))


def _symmetric(rows: Rows) -> Rows | None:
    """Return the matrix made exactly symmetric, or None if more than rounding is in the way."""
    mirror = rows.T.tocsr()
    same_places = np.array_equal(rows.indptr, mirror.indptr)
    same_places = same_places and np.array_equal(rows.indices, mirror.indices)
    values = rows.data
    if same_places and np.array_equal(values, mirror.data):
        return rows
    if values.dtype.kind != "f":
        return None
    precision = np.finfo(values.dtype)
    residue = 16 * float(precision.eps)
    if not same_places:
        if values.min() > residue * values.max():
            return None
        # What is left of a cancellation may be exactly 0 on one side alone.
        mirror.data[:] = precision.smallest_subnormal
        return _symmetric(rows.maximum(mirror))
    larger = np.maximum(values, mirror.data, out=mirror.data)
    noise = residue * mirror.max(axis=1).toarray().ravel()
    share = max(ROUNDING, 4 * residue)
    source = _row_of_entry(rows)
    for start in range(0, len(values), _BLOCK):  # in blocks, to keep temporaries small
        block = slice(start, start + _BLOCK)
        allowed = np.minimum(noise[source[block]], noise[rows.indices[block]])
        if (larger[block] - values[block] > allowed + share * larger[block]).any():
            return None
    return mirror
