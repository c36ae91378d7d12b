"""pandas tables: matrices whose labels are kept."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Sequence
from typing import Any

from multifocal.adapters.matrix import MatrixAdapter


class PandasAdapter(MatrixAdapter):
    def _square(self) -> tuple[Any, Sequence[Hashable]]:
        frame = self.graph
        rows, columns = _labels(frame.index, "row"), _labels(frame.columns, "column")
        _refuse_list_of_links(rows, columns)
        # A file's header is read as text even where its first column is read as numbers.
        for spelled_rows, spelled_columns in (
            (rows, columns),
            (tuple(map(str, rows)), tuple(map(str, columns))),
        ):
            place = {label: column for column, label in enumerate(spelled_columns)}
            if len(place) == len(columns) and place.keys() == set(spelled_rows):
                return _values(frame.iloc[:, [place[label] for label in spelled_rows]]), rows
        unlabelled = tuple(range(len(rows)))
        if unlabelled in (rows, columns):
            return _values(frame), columns if rows == unlabelled else rows
        stray = next(iter(set(rows).difference(columns)))
        raise ValueError(
            f"the table has a row {stray!r} but no such column. An adjacency matrix needs the same "
            "labels on both; for a bipartite table, pass features='rows' or 'columns'."
        )

    def _table(self) -> tuple[Any, Sequence[Hashable]]:
        frame = self.graph
        rows, columns = _labels(frame.index, "row"), _labels(frame.columns, "column")
        if not set(rows).isdisjoint(columns):
            rows = tuple(("row", label) for label in rows)
            columns = tuple(("column", label) for label in columns)
        return _values(frame), rows + columns


def _refuse_list_of_links(rows: Sequence[Hashable], columns: Sequence[Hashable]) -> None:
    """A short list of links may happen to be square."""
    names = {str(label).lower() for label in set(columns).difference(rows)}
    if names >= {"source", "target"} or names >= {"from", "to"}:
        raise ValueError(
            "the table is a list of links, not a matrix. Build a graph from it first, such as with "
            "networkx.from_pandas_edgelist."
        )


def _labels(index: Any, what: str) -> tuple[Hashable, ...]:
    if index.has_duplicates:
        repeated = index[index.duplicated()].tolist()[0]
        raise ValueError(f"the table has more than one {what} labelled {repeated!r}")
    return tuple(index.tolist())


def _values(frame: Any) -> Any:
    sparse_type = sys.modules["pandas"].SparseDtype
    types = set(frame.dtypes)
    if types and all(isinstance(kind, sparse_type) and kind.fill_value == 0 for kind in types):
        return frame.sparse.to_coo()
    if all(kind.kind in "biuf" for kind in types):
        return frame.to_numpy(dtype=float, na_value=float("nan"))
    return frame.to_numpy(dtype=object)
