"""The user's own values for nodes, such as labels, in any of the forms that they come in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from multifocal.adapters import is_instance
from multifocal.prepared import NAME_ATTRIBUTES, Prepared

Labels: TypeAlias = str | bool | Mapping[Any, Any] | Iterable[Any] | Callable[[Any], Any] | None


def node_labels(prepared: Prepared, label: Labels) -> list[str] | None:
    """Return the text for each node, or None for no labels."""
    if label is False:
        return None
    values: Sequence[Any]
    if label is None or label is True:
        values = _usual_names(prepared)
    elif callable(label):
        values = [label(node) for node in prepared.labels]
    else:
        values = on_nodes(prepared, label, "label")
    places = prepared.places.tolist()
    return ["" if value is None else str(value) for value in map(values.__getitem__, places)]


def _usual_names(prepared: Prepared) -> Sequence[Any]:
    """Nodes that are mere numbers go by their ``label`` or ``name``, where they have one."""
    names = prepared.names
    if len(names) and isinstance(names[0], Integral):
        for attribute in NAME_ATTRIBUTES:
            if (values := prepared.node_values(attribute)) is not None:
                pairs = zip(values, names, strict=True)
                return [name if value is None else value for value, name in pairs]
    return names


def on_nodes(prepared: Prepared, given: Any, what: str) -> Any:
    """Return a value for each node in the graph's order, and None where there is none."""
    if isinstance(given, str):
        if (values := prepared.node_values(given)) is None:
            raise ValueError(f"{what}={given!r}, but no node has that attribute")
        return values
    if is_instance(given, "pandas", "Series") or is_instance(given, "pandas", "DataFrame"):
        given = dict(zip(given.index, given.to_numpy(), strict=True))
    if isinstance(given, Mapping):
        for keys in (prepared.names, prepared.labels):
            if not given or not keys or any(key in given for key in keys):
                return list(map(given.get, keys))
        raise ValueError(f"{what} has none of the graph's nodes, but {next(iter(given))!r}")
    if not isinstance(given, Iterable) and not is_instance(given, "igraph", "Layout"):
        raise TypeError(
            f"{what} must be a node attribute's name, a mapping from node or a sequence in node "
            f"order, not {type(given).__name__}"
        )
    items = given if isinstance(given, np.ndarray) else list(given)
    if len(items) != len(prepared.labels):
        raise ValueError(f"{what} has {len(items):,} items for {len(prepared.labels):,} nodes")
    return items
