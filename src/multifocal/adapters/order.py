"""The order in which the core sees nodes: by label, so that a graph's history doesn't matter."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.edge_list import Nodes
from multifocal.adapters.state_labels import StateLabels
from multifocal.core.arrays import Indices
from multifocal.core.network import link_keys

Value = TypeVar("Value", bound=np.generic)


class NodeOrder:
    """A graph's nodes, numbered as they are inside the package.

    Users see the graph's own order. What they pass goes through `inward` or `numbers_of`, and what
    they get through `outward`. All arrays and trees in between are in the order of `labels`.
    """

    def __init__(self, given: Nodes) -> None:
        #: The same nodes in the graph's order.
        self.given = given
        self._place = _sorted_places(given)
        self._number = None if self._place is None else _inverse(self._place)

    def __len__(self) -> int:
        return len(self.given)

    @cached_property
    def labels(self) -> Sequence[Hashable]:
        return self.listed_inward(self.given.labels)

    @cached_property
    def names(self) -> Sequence[Any]:
        """What to call the nodes: igraph's vertex names where it has them, or else the labels."""
        return self.labels if self.given.names is None else self.listed_inward(self.given.names)

    def inward(self, values: NDArray[Value]) -> NDArray[Value]:
        """Sort a value or row for each node, from the graph's order."""
        return values if self._place is None else values[self._place]

    def listed_inward(self, values: Sequence[Any]) -> Sequence[Any]:
        if isinstance(values, StateLabels) and self._place is not None:
            return values.at(self._place)
        return (
            values if self._place is None else list(map(values.__getitem__, self._place.tolist()))
        )

    def outward(self, values: NDArray[Value]) -> NDArray[Value]:
        """Put a value or row for each node into the graph's order."""
        return values if self._number is None else values[self._number]

    def numbers_at(self, places: Indices) -> Indices:
        return places if self._number is None else self._number.take(places)

    def places_of(self, numbers: Indices) -> Indices:
        return numbers if self._place is None else self._place.take(numbers)

    def numbers_of(self, nodes: Iterable[Any], what: str = "nodes") -> Indices:
        """Find the user's nodes; `what` names the argument in errors."""
        return self.numbers_at(self.given.positions_of(list(nodes), what))

    def labels_of(self, numbers: Iterable[int]) -> list[Hashable]:
        return list(map(self.labels.__getitem__, numbers))

    def show(self, number: int) -> str:
        return self.given.show(number if self._place is None else int(self._place[number]))


def _sorted_places(nodes: Nodes) -> Indices | None:
    """Sort the nodes by name or label, or return None to leave them as they are."""
    if nodes.names is not None:
        places = _argsort(nodes.names)
    elif isinstance(nodes.labels, range):
        return None
    elif isinstance(states := nodes.labels, StateLabels):
        physical = NodeOrder(Nodes(states.nodes)).numbers_at(states.physical)
        places = np.argsort(link_keys(states.layer, physical)).astype(np.int32)
    elif nodes.integers is not None:
        places = np.argsort(nodes.integers).astype(np.int32)
    else:
        places = _argsort(nodes.labels)
    return None if (places[1:] > places[:-1]).all() else places


def _inverse(permutation: Indices) -> Indices:
    places = np.empty_like(permutation)
    places[permutation] = np.arange(len(permutation), dtype=np.int32)
    return places


def _argsort(labels: Sequence[Any]) -> Indices:
    places: Iterable[int] = range(len(labels))
    keys = [lambda place: _by_kind(labels[place])]
    kinds = set(map(type, labels))
    if kinds == {str} and (starts := _starts(labels)) is not None:
        order = np.argsort(starts)
        if np.diff(starts[order]).all():
            return order.astype(np.int32)
        places = np.argsort(starts, kind="stable").tolist()  # Python then has little left to do
    if kinds in ({str}, {int}, {float}, {tuple}):
        keys.insert(0, labels.__getitem__)  # the same order, far sooner
    for key in keys:
        try:
            return np.array(sorted(places, key=key), np.int32)
        except (TypeError, ValueError):
            continue
    return np.arange(len(labels), dtype=np.int32)


def _starts(texts: Sequence[str]) -> NDArray[np.uint64] | None:
    """Eight bytes of each text, after those that all share, as a number that sorts as they do."""
    joined = "\0".join(texts).encode(errors="surrogatepass") + bytes(8)
    chars = np.frombuffer(joined, np.uint8)
    ends = np.flatnonzero(chars[:-7] == 0)
    if len(ends) != len(texts):
        return None
    begins = np.append(0, ends[:-1] + 1)
    while (first := chars[begins[0]]) and (chars.take(begins) == first).all():
        begins += 1
    words = np.ndarray(len(joined) - 7, ">u8", joined, strides=1)[begins].astype(np.uint64)
    beyond = (8 * np.maximum(0, 8 - (ends - begins))).astype(np.uint64)
    return np.asarray(words >> beyond << beyond)


def _by_kind(label: Any) -> tuple[str, Any]:
    """Order labels of mixed types: each kind apart."""
    if isinstance(label, str):
        return "str", label
    if isinstance(label, Real | Decimal):
        return "number", label
    if isinstance(label, tuple):
        return "tuple", tuple(map(_by_kind, label))
    if isinstance(label, frozenset):  # its own < only tests for a subset
        return "set", sorted(map(_by_kind, label))
    return type(label).__name__, label
