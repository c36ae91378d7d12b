"""The order in which the core sees nodes: by label, so that a graph's history doesn't matter."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import Indices, Nodes


def sorted_places(nodes: Nodes) -> Indices | None:
    """Sort the nodes by name or label, or return None to leave them as they are."""
    if nodes.names is not None:
        places = _argsort(nodes.names)
    elif isinstance(nodes.labels, range):
        return None
    elif nodes.integers is not None:
        places = np.argsort(nodes.integers).astype(np.int32)
    else:
        places = _argsort(nodes.labels)
    return None if (places[1:] > places[:-1]).all() else places


def inverse(permutation: Indices) -> Indices:
    places = np.empty_like(permutation)
    places[permutation] = np.arange(len(permutation), dtype=np.int32)
    return places


def _argsort(labels: Sequence[Any]) -> Indices:
    places = range(len(labels))
    keys = [lambda place: _by_kind(labels[place])]
    if set(map(type, labels)) in ({str}, {int}, {float}, {tuple}):
        keys.insert(0, labels.__getitem__)  # the same order, far sooner
    for key in keys:
        try:
            return np.array(sorted(places, key=key), np.int32)
        except (TypeError, ValueError):
            continue
    return np.arange(len(labels), dtype=np.int32)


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
