"""The columns of any kind of table: an array, or through Narwhals a data frame."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.categories import Categories
from multifocal.adapters.ends import distinct_ids, numbered_ends
from multifocal.adapters.weights import Values
from multifocal.checks import is_instance
from multifocal.core.arrays import Indices

#: Floats hold every whole number below this.
_EXACT = 2**53


class Frame(ABC):
    names: Sequence[Hashable]

    @abstractmethod
    def column(self, place: int) -> NDArray[Any]:
        """Return numbers or Python objects, with NaN or None for what is missing."""

    def numbers(self, place: int) -> NDArray[Any]:
        """Return a column that should hold numbers."""
        return self.column(place)

    def ends(self, source: int, target: int) -> tuple[list[Any], Indices]:
        """Return the labels in two columns, and each row's two places among them.

        Integers come in rising order, and other labels as they first appear.
        """
        columns = [_whole(self.column(place)) for place in (source, target)]
        if all(end.dtype.kind in "iu" and end.max(initial=0) < 2**63 for end in columns):
            pairs = np.stack(columns, 1, dtype=np.int64, casting="unsafe")
            ids, places = distinct_ids(pairs.ravel())
            return ids.tolist(), places.astype(np.int32, copy=False).reshape(-1, 2)
        return _numbered(columns[0].tolist(), columns[1].tolist())

    def categories(self, place: int) -> Categories:
        """Return a column's distinct values in order, and each row's place among them."""
        labels, twice = self.ends(place, place)
        return Categories(labels, twice[:, 0]).sorted()

    def show_row(self, row: int) -> str:
        return f"row {row}"

    def error(self, row: int, cause: str) -> ValueError:
        return ValueError(f"{self.show_row(row)} of the table: {cause}")


class _Array(Frame):
    def __init__(self, array: NDArray[Any]) -> None:
        if array.ndim != (1 if array.dtype.names else 2):
            raise ValueError(f"an array of links has a row for each, not the shape {array.shape}")
        self._array = array
        self.names = array.dtype.names or range(array.shape[1])

    def column(self, place: int) -> NDArray[Any]:
        array, fields = self._array, self._array.dtype.names
        column = array[fields[place]] if fields else array[:, place]
        if np.ma.is_masked(column):
            column = np.where(np.ma.getmaskarray(column), np.array(None), column)
        return np.asarray(column).ravel()

    def numbers(self, place: int) -> NDArray[Any]:
        column = self.column(place)
        if column.dtype.kind in "UST":  # beside names, NumPy has made text of the numbers too
            with suppress(ValueError):
                return column.astype(np.float64)
        return column


class _DataFrame(Frame):
    def __init__(self, native: Any) -> None:
        import narwhals.stable.v2 as nw

        frame = nw.from_native(native)
        self._frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
        self._index = nw.maybe_get_index(self._frame)
        self.names = self._frame.columns

    def column(self, place: int) -> NDArray[Any]:
        series = self._series(place)
        if series.dtype.is_integer() or series.dtype.is_float():
            return np.asarray(series.to_numpy())
        return np.fromiter(series.to_list(), object, len(series))

    def ends(self, source: int, target: int) -> tuple[list[Any], Indices]:
        """Let the frame's own library tell texts apart, which is several times as fast."""
        import narwhals.stable.v2 as nw

        columns = [self._series(place).alias("end") for place in (source, target)]
        is_pandas = self._frame.implementation.is_pandas()
        if is_pandas and all(_holds_objects(end.to_native()) for end in columns):
            return _numbered(*(np.asarray(end.to_native()) for end in columns))
        if len(self._frame) and all(end.dtype in (nw.String, nw.Categorical) for end in columns):
            if not is_pandas:  # only it joins texts of two types
                columns = [end.cast(nw.String) for end in columns]
            both = nw.concat([end.to_frame() for end in columns])["end"]
            if (codes := _codes(both)) is not None:
                codes = codes.reshape(2, -1).T.ravel()
                first = np.full(codes.max() + 1, len(codes))
                np.minimum.at(first, codes, np.arange(len(codes)))
                seen = np.sort(first[first < len(codes)])
                place_of_code = np.empty(len(first), np.int32)
                place_of_code[codes[seen]] = np.arange(len(seen))
                labels = both[seen // 2 + seen % 2 * len(self._frame)].to_list()
                return labels, place_of_code.take(codes).reshape(-1, 2)
        return super().ends(source, target)

    def categories(self, place: int) -> Categories:
        import narwhals.stable.v2 as nw

        series = self._series(place)
        if series.dtype.is_temporal() and (times := series.to_numpy()).dtype.kind in "mM":
            _, first, places = np.unique(times, return_index=True, return_inverse=True)
            return Categories(series[first].to_list(), places.astype(np.int32))
        found = super().categories(place)
        if series.dtype != nw.Enum or series.null_count():
            return found
        # Ordered categories, such as weekdays, keep their order.
        present = set(found.labels)
        number = {
            each: n for n, each in enumerate(c for c in series.dtype.categories if c in present)
        }
        numbers = np.array([number[label] for label in found.labels], np.int32)
        return Categories(list(number), numbers[found.places])

    def _series(self, place: int) -> Any:
        return self._frame.get_column(self._frame.columns[place])

    def show_row(self, row: int) -> str:
        if self._index is None or (label := self._index[row : row + 1].tolist()[0]) == row:
            return super().show_row(row)
        return f"row {row} (index {label!r:.60})"


def _numbered(source: Values, target: Values) -> tuple[list[Any], Indices]:
    try:
        return numbered_ends(source, target)
    except TypeError as error:
        raise TypeError(f"each end of a link must be one node's label: {error}") from None


def _codes(series: Any) -> NDArray[Any] | None:
    """Return a small number for each distinct text, or None if some are missing."""
    import narwhals.stable.v2 as nw

    if series.implementation.is_pandas():
        with suppress(TypeError, UnicodeError):  # something that is no text, among the texts
            codes = series.to_native().factorize()[0]
            return codes if codes.min() >= 0 else None
    elif series.null_count():
        return None
    elif series.implementation.is_polars():
        return np.asarray(series.cast(nw.Categorical).to_native().to_physical())
    elif series.implementation.is_pyarrow():
        texts = series.to_native().cast("large_string")
        return np.asarray(texts.combine_chunks().dictionary_encode().indices)
    return None


def _holds_objects(series: Any) -> bool:
    """Tell whether a pandas column is an array of Python's objects, as texts are without Arrow."""
    return bool(series.dtype == object or getattr(series.dtype, "storage", None) == "python")


def _whole(column: NDArray[Any]) -> NDArray[Any]:
    """Ids turn into floats beside a column of weights, or where some were once missing."""
    if column.dtype.kind == "f" and (np.abs(column) < _EXACT).all() and not (column % 1).any():
        return column.astype(np.int64)
    return column


def is_data_frame(value: object) -> bool:
    from narwhals.stable.v2 import from_native

    table = from_native(value, pass_through=True)
    return table is not value or is_instance(value, "narwhals.dataframe", "BaseFrame")


def frame_of(table: Any) -> Frame:
    return _Array(table) if isinstance(table, np.ndarray) else _DataFrame(table)
