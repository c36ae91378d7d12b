"""Finding a result's nodes and edges in a graph that may list them in another order."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from operator import is_
from types import NoneType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters import adapter_for, column_options
from multifocal.adapters.edge_list import EdgeList, Graph, Nodes
from multifocal.adapters.state_labels import StateLabels
from multifocal.core.arrays import Indices
from multifocal.options import Model, checked_model

_NAMES_REPEAT = "the graph's vertex names repeat, so they can't be matched to a result's"


def matching_nodes(ours: Nodes, theirs: Nodes) -> Indices:
    """Return the place among a result's nodes of each node of a graph. Both must have the same."""
    our_keys, their_keys = _keys(ours, theirs), _keys(theirs, ours)
    if are_identical(our_keys, their_keys):
        return np.arange(len(ours), dtype=np.int32)
    position = Nodes(our_keys).position
    if strays := position.keys() ^ set(their_keys):
        raise ValueError(
            f"the communities were found on other nodes: only one of the two graphs has "
            f"{next(iter(strays))!r}. For part of a NetworkX graph, pass G.subgraph(result.nodes)."
        )
    if not len(position) == len(ours) == len(theirs):
        raise ValueError(_NAMES_REPEAT)
    return np.fromiter(map(position.__getitem__, their_keys), np.int32, len(theirs))


def shared_nodes(ours: Nodes, theirs: Nodes) -> Indices:
    """As `matching_nodes`, where the nodes may differ: -1 for each that the result lacks."""
    our_keys, their_keys = (
        _keys(ours, theirs, may_differ=True),
        _keys(theirs, ours, may_differ=True),
    )
    if are_identical(our_keys, their_keys):
        return np.arange(len(ours), dtype=np.int32)
    position = Nodes(our_keys).position
    if len(position) < len(ours) or len(set(their_keys)) < len(theirs):
        raise ValueError(_NAMES_REPEAT)
    return np.fromiter(map(position.get, their_keys, repeat(-1)), np.int32, len(theirs))


def matching_edges(ours: EdgeList, model: Model, G: Graph, what: str) -> NDArray[np.intp]:
    """Return the place among a result's edges of each edge of a graph. Both must have the same."""
    options: dict[str, Any] = {"weight": None, "features": ()}
    if ours.kind in ("matrix", "layers"):  # the options decide which edges a matrix has
        options |= {"directed": ours.directed, "self_loops": model["self_loops"]}
        if isinstance(model["features"], str):
            options["features"] = model["features"]
    elif ours.kind == "table" and not adapter_for(G).is_writable:
        options["directed"] = ours.directed
    reading = checked_model(options | column_options(G, model))
    theirs = adapter_for(G, reading).read(reading)
    places = matching_nodes(ours.nodes, theirs.nodes)
    our_keys = _edge_keys(ours.source, ours.target, theirs.directed)
    their_keys = _edge_keys(places[theirs.source], places[theirs.target], theirs.directed)
    # Stable sorts pair parallel edges off in the order in which they were added.
    our_order, their_order = (np.argsort(keys, kind="stable") for keys in (our_keys, their_keys))
    if not np.array_equal(our_keys[our_order], their_keys[their_order]):
        raise ValueError(
            f"the graph doesn't have the links that the result was found on, so {what} can't be "
            "carried over"
        )
    matches = np.empty_like(our_order)
    matches[their_order] = our_order
    return matches


def _keys(nodes: Nodes, other: Nodes, may_differ: bool = False) -> Sequence[Any]:
    """Choose what else igraph calls its vertices over their ids, if the other side goes by that."""
    if nodes.names is not None and other.names is not None:
        return nodes.names
    if not isinstance(other.labels, range):
        for keys in (nodes.names, nodes.origins):
            if keys is not None and set(keys) == other.position.keys():
                return keys
        for keys in (nodes.names, nodes.origins) if may_differ else ():
            if keys is not None and not other.position.keys().isdisjoint(keys):
                return keys
    return nodes.labels


def are_identical(ours: Sequence[Any], theirs: Sequence[Any]) -> bool:
    if len(ours) != len(theirs):
        return False
    if isinstance(ours, range) and isinstance(theirs, range):
        return True
    if isinstance(ours, StateLabels):
        return ours == theirs
    # Not ==, which for a NumPy integer and a tuple gives an array.
    return all(map(is_, ours, theirs)) or (
        {*map(type, ours), *map(type, theirs)} <= {str, int, float, NoneType} and ours == theirs
    )


def _edge_keys(source: Indices, target: Indices, directed: bool) -> NDArray[np.int64]:
    if not directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    return (source.astype(np.int64) << 32) | target
