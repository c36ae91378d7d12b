"""The user's own coordinates and labels for nodes, in the core's order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from multifocal.adapters import is_instance
from multifocal.adapters.edge_list import Floats
from multifocal.prepared import Prepared

Positions: TypeAlias = str | Mapping[Any, Any] | Iterable[Any] | None
Labels: TypeAlias = str | bool | Mapping[Any, Any] | Iterable[Any] | Callable[[Any], Any] | None

#: Nodes without coordinates move to their neighbours for this many steps along links.
PLACING_STEPS = 30


def given_positions(prepared: Prepared, pos: Positions) -> Floats | None:
    """Return the coordinates in `pos` or on the nodes, or None if there are none."""
    if pos is not None:
        position = _coordinates(prepared, _on_nodes(prepared, pos, "pos"), "pos")
        if len(position) and np.isnan(position).all():
            raise ValueError("pos has coordinates for none of the graph's nodes")
        return _completed(prepared, position)
    xs = prepared.node_values("x")
    ys = xs and prepared.node_values("y")
    points = list(zip(xs, ys, strict=True)) if xs and ys else prepared.node_values("pos")
    if points is None:
        return None
    try:
        position = _coordinates(prepared, points, "pos")
    except ValueError:
        # These names also serve for other things, such as a word's part of speech.
        return None
    # Files often hold placeholders, the same for every node.
    known = position[~np.isnan(position[:, 0])]
    return _completed(prepared, position) if (known != known[:1]).any() else None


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
        values = _on_nodes(prepared, label, "label")
    places = prepared.to_core_order(np.arange(len(values))).tolist()
    return ["" if value is None else str(value) for value in map(values.__getitem__, places)]


def _usual_names(prepared: Prepared) -> Sequence[Any]:
    """Nodes that are mere numbers go by their ``label`` or ``name``, where they have one."""
    names = prepared.names
    if len(names) and isinstance(names[0], Integral):
        for attribute in ("label", "name"):
            if (values := prepared.node_values(attribute)) is not None:
                pairs = zip(values, names, strict=True)
                return [name if value is None else value for value, name in pairs]
    return names


def _on_nodes(prepared: Prepared, given: Any, what: str) -> Any:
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


def _coordinates(prepared: Prepared, points: Any, what: str) -> Floats:
    """Return a row (x, y) for each node, with NaN where either is missing."""
    if not isinstance(points, np.ndarray):
        points = [(None, None) if point is None else point for point in points]
    try:
        position = np.array(points, np.float64) if len(points) else np.zeros((0, 2))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{what} must give each node two numbers: {error}") from None
    if position.ndim != 2 or position.shape[1] not in (2, 3):
        raise ValueError(f"{what} must give each node two numbers, not {points[0]!r}")
    position = np.ascontiguousarray(prepared.to_core_order(position[:, :2]))
    position[~np.isfinite(position).all(axis=1)] = np.nan
    return position


def _completed(prepared: Prepared, position: Floats) -> Floats:
    """Put nodes without coordinates among their neighbours, or in a row below if none has any."""
    missing = np.isnan(position[:, 0])
    if not missing.any():
        return position
    low, high = position[~missing].min(axis=0), position[~missing].max(axis=0)
    extent = (high - low).max() or 1.0
    network, count = prepared.network, len(position)
    node = np.concatenate([network.source, network.target])
    neighbour = np.concatenate([network.target, network.source])
    random = np.random.default_rng(0)
    for _ in range(PLACING_STEPS):
        node, neighbour = node[missing[node]], neighbour[missing[node]]
        known = ~missing[neighbour]
        anchors = np.bincount(node[known], minlength=count)
        placed = np.flatnonzero(anchors)
        for axis in range(2):
            total = np.bincount(node[known], position[neighbour[known], axis], count)
            scatter = random.normal(0, 0.015 * extent, len(placed))
            position[placed, axis] = total[placed] / anchors[placed] + scatter
        missing[placed] = False
    position[missing, 0] = low[0] + np.linspace(0, extent, missing.sum())
    position[missing, 1] = low[1] - 0.06 * extent
    return position
