"""pandas frames that are matrices. Their labels are kept."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Sequence
from typing import Any

from multifocal.adapters.columns import is_evident_matrix
from multifocal.adapters.matrix import MatrixAdapter


class PandasAdapter(MatrixAdapter):
    def _square(self) -> tuple[Any, Sequence[Hashable]]:
        frame = self.graph
        rows, columns = _labels(frame.index, "row"), _labels(frame.columns, "column")
        if (order := _column_order(rows, columns)) is not None:
            return _values(frame.iloc[:, order]), rows
        for axis, labels in ((frame.index, columns), (frame.columns, rows)):
            if _is_unlabelled(axis, labels) and is_evident_matrix(labels, values := _values(frame)):
                return values, labels
        stray = next(label for label in rows if label not in columns)
        raise ValueError(
            f"the table has a row {stray!r} but no such column. An adjacency matrix needs the same "
            "labels on both, as table.reindex(index=nodes, columns=nodes, fill_value=0) gives a "
            f"crosstab. {self._other_readings()}"
        )

    def _column_names(self) -> Sequence[Hashable]:
        return list(self.graph.columns)

    def _table(self) -> tuple[Any, Sequence[Hashable]]:
        frame = self.graph
        rows, columns = _labels(frame.index, "row"), _labels(frame.columns, "column")
        if not set(rows).isdisjoint(columns):
            rows = tuple(("row", label) for label in rows)
            columns = tuple(("column", label) for label in columns)
        return _values(frame), rows + columns


def has_same_labels(frame: Any) -> bool:
    """Tell whether the rows are labelled as the columns are, which makes it a matrix."""
    height, width = frame.shape
    return height == width and _column_order(list(frame.index), list(frame.columns)) is not None


def _column_order(rows: Sequence[Hashable], columns: Sequence[Hashable]) -> list[int] | None:
    """Return the place of each row's column, or None if they have other labels."""
    # A file's header is read as text even where its first column is read as numbers.
    for spelled_rows, spelled_columns in (
        (rows, columns),
        (tuple(map(str, rows)), tuple(map(str, columns))),
    ):
        place = {label: column for column, label in enumerate(spelled_columns)}
        if len(place) == len(columns) and place.keys() == set(spelled_rows):
            return [place[label] for label in spelled_rows]
    return None


def _is_unlabelled(axis: Any, others: Sequence[Hashable]) -> bool:
    """Tell pandas' own numbering from labels that happen to be 0, 1, 2..., as in a crosstab."""
    places = range(len(axis))
    return axis.name is None and axis.tolist() == list(places) and set(others).isdisjoint(places)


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
