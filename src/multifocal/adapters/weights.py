"""Link weights of any real type, checked and turned into floats."""

from __future__ import annotations

import struct
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.edge_list import Nodes, listing
from multifocal.core.arrays import Floats, Indices
from multifocal.options import Model

Values = Sequence[Any] | NDArray[Any]
ShowLink = Callable[[int], str]

_REAL_TYPES = (Real, Decimal, np.bool_)
_SMALLEST_PRECISE = float(np.finfo(np.float64).tiny)


def read_weights(
    model: Model,
    nodes: Nodes,
    source: Indices,
    target: Indices,
    *,
    values_of: Callable[[str], Values | None],
    edge_data: Callable[[], Iterable[dict[str, Any]]],
) -> tuple[Floats, str | None]:
    """Return each edge's weight, and in words where they came from.

    `values_of` gives an attribute in edge order, or None if no edge has it, and `edge_data` gives
    all of each edge's attributes.
    """
    weight, count = model["weight"], len(source)
    values: Values | None
    if weight is None or (count == 0 and isinstance(weight, str)):
        values = None
    elif isinstance(weight, str):
        values, origin = values_of(weight), repr(weight)
        if values is None and "weight" in model["given"]:
            present: set[Hashable] = set().union(*edge_data())
            raise ValueError(
                f"weight={weight!r}, but no link has that attribute. "
                f"The links' attributes are: {listing(present)}"
            )
    elif isinstance(weight, int):
        raise TypeError(f"weight={weight} is the place of a column, but this is no table of links")
    elif callable(weight):
        label = nodes.labels.__getitem__
        ends = map(label, source.tolist()), map(label, target.tolist())
        values, origin = list(map(weight, *ends, edge_data())), "a function"
    else:
        is_array = hasattr(weight, "__array__")
        values = as_array(weight) if is_array else list(weight)
        origin = "a sequence"
        if isinstance(values, np.ndarray) and values.ndim != 1:
            raise ValueError(f"weight must have one dimension, not the shape {values.shape}")
        if len(values) != count:
            raise ValueError(f"weight has {len(values):,} values for {count:,} links")
    if values is None:
        return np.broadcast_to(1.0, count), None
    floats = as_weights(values, lambda edge: nodes.show_link(source[edge], target[edge]))
    if count and floats.min() == floats.max():
        return np.broadcast_to(floats[0], count), origin
    return floats.copy() if origin == "a sequence" else floats, origin


def as_array(values: Any) -> NDArray[Any]:
    """Convert to a plain array, in which a masked entry is no link."""
    return np.asarray(values.filled(0) if isinstance(values, np.ma.MaskedArray) else values)


def as_weights(values: Values, show_link: ShowLink) -> Floats:
    """Convert to floats, and refuse what is no weight by naming its link."""
    if isinstance(values, np.ndarray):
        if values.dtype.kind in "biuf" and values.dtype.itemsize <= 8:
            check_range(values, show_link)
            return values.astype(np.float64, copy=False)
        values = list(values)
    if not _are_real(values):
        edge = next(edge for edge, value in enumerate(values) if not _are_real([value]))
        _refuse(show_link(edge), values[edge], "is not a real number", TypeError)
    try:
        floats = np.frombuffer(struct.pack(f"{len(values)}d", *values))
    except struct.error:  # an integer beyond the largest float
        return _rescaled_exactly(values, show_link)
    if len(floats) and not _SMALLEST_PRECISE <= floats.max() < np.inf:
        return _rescaled_exactly(values, show_link)
    check_range(floats, show_link)
    return floats


def check_range(values: NDArray[Any], show_link: ShowLink) -> None:
    """Refuse a negative, infinite or NaN weight."""
    if len(values) and not (values.min() >= 0 and values.max() < np.inf):
        edge = int(np.argmin((values >= 0) & (values < np.inf)))
        _refuse_value(show_link(edge), values[edge])


def _are_real(values: Sequence[Any]) -> bool:
    # Adding up Python's own numbers is several times as fast as looking at their types.
    if values and type(values[0]) in (float, int):
        try:
            with np.errstate(all="ignore"):
                if type(sum(values, 0.0)) is float:
                    return True
        except (TypeError, ValueError, OverflowError):
            pass
    return all(
        issubclass(kind, _REAL_TYPES) and not issubclass(kind, np.timedelta64)
        for kind in set(map(type, values))
    )


def _rescaled_exactly(values: Sequence[Any], show_link: ShowLink) -> Floats:
    """Bring numbers that floats can't hold into range. Only the ratios of weights matter."""
    exact = []
    for edge, value in enumerate(values):
        number = value.item() if isinstance(value, np.bool_ | np.integer) else value
        try:
            ratio = (number,) if isinstance(number, Rational) else number.as_integer_ratio()
        except (OverflowError, ValueError):
            _refuse_value(show_link(edge), float("nan") if value != value else value)
        if number < 0:
            _refuse_value(show_link(edge), value)
        exact.append(Fraction(*ratio))
    largest = max(exact) or 1
    return np.array([float(number / largest) for number in exact])


def _refuse_value(link: str, value: Any) -> NoReturn:
    if value != value:
        _refuse(link, value, "is not a number. Give it a value, or 0 for no link")
    if value < 0:
        _refuse(link, value, "is negative. A weight is a strength: drop such links, or clip to 0")
    _refuse(link, value, "is infinite")


def _refuse(link: str, value: Any, cause: str, error: type[Exception] = ValueError) -> NoReturn:
    shown = value.item() if isinstance(value, np.generic) else value
    raise error(f"the weight of link {link}, {shown!r:.80}, {cause}")
