"""NetworkX graphs. Their dictionaries are walked by built-in iterators, not by Python loops."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, repeat
from operator import contains, setitem
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import (
    Adapter,
    Columns,
    EdgeList,
    Indices,
    Nodes,
    Request,
    uninterrupted,
)
from multifocal.adapters.sides import read_direction, read_features
from multifocal.adapters.weights import read_weights

flatten = chain.from_iterable


class NetworkXAdapter(Adapter):
    is_writable = True

    def read(self, request: Request) -> EdgeList:
        nodes = Nodes(self.labels())
        source, target, data = self._edges(nodes)
        weight, weighted_by = read_weights(
            request,
            nodes,
            source,
            target,
            values_of=lambda attribute: _values(data, attribute),
            edge_data=lambda: data,
        )
        is_feature = read_features(request.features, self, nodes)
        directed = read_direction(request, self.graph.is_directed(), is_feature)
        return EdgeList(
            "networkx", nodes, source, target, weight, weighted_by, directed, is_feature
        )

    def labels(self) -> Sequence[Hashable]:
        return tuple(self.graph)

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        nodes = self.graph.nodes(data=True)
        return {node: data[attribute] for node, data in nodes if attribute in data}

    def node_attributes(self) -> set[Hashable]:
        return set().union(*self.graph.nodes.values())

    def graph_value(self, attribute: str) -> Any:
        return self.graph.graph.get(attribute)

    def hidden_nodes(self) -> Iterable[Mapping[str, Any]]:
        parent = self.graph
        while hasattr(parent, "_graph"):
            parent = parent._graph
        if parent is self.graph:
            return ()
        shown = set(self.graph)
        return (data for node, data in parent.nodes(data=True) if node not in shown)

    def write(self, on_nodes: Columns, on_edges: Columns) -> None:
        node_data = list(self.graph._node.values())
        edge_data = self._edges(Nodes(self.labels()))[2] if on_edges else []
        steps = [
            map(setitem, holders, repeat(attribute), values)
            for holders, columns in ((node_data, on_nodes), (edge_data, on_edges))
            for attribute, values in columns.items()
        ]
        # Backends cache their own copy of a graph, which would lack the new attributes.
        getattr(self.graph, "__networkx_cache__", {}).clear()
        uninterrupted(flatten(steps))

    def _edges(self, nodes: Nodes) -> tuple[Indices, Indices, list[Any]]:
        """Return each edge's ends and attributes, in the order of ``G.edges``."""
        adjacency = self.graph._adj
        owners = nodes.positions_of(list(adjacency), "the graph's adjacency")
        rows = _as_dicts(adjacency.values())
        degree = _lengths(rows)
        source = np.repeat(owners, degree)
        target = np.fromiter(map(nodes.position.__getitem__, flatten(rows)), np.int32, len(source))
        cells: Iterator[Any] = flatten(map(dict.values, rows))
        if not self.graph.is_directed():
            # Both ends list the edge, and NetworkX reports it from the end that it visits first.
            turn = np.empty_like(owners)
            turn[owners] = np.arange(len(owners))
            is_first = turn[source] <= turn[target]
            source, target = source[is_first], target[is_first]
            cells = compress(cells, is_first.tobytes())
        if not self.graph.is_multigraph():
            return source, target, list(cells)
        bundles = _as_dicts(cells)
        size = _lengths(bundles)
        data = list(flatten(map(dict.values, bundles)))
        return np.repeat(source, size), np.repeat(target, size), data


def _as_dicts(mappings: Iterable[Any]) -> list[dict[Any, Any]]:
    """Resolve the filters of a view and the custom mappings of a subclass."""
    listed = list(mappings)
    if set(map(type, listed)) <= {dict}:
        return listed
    return [dict(mapping.items()) for mapping in listed]


def _lengths(dicts: list[dict[Any, Any]]) -> Indices:
    return np.fromiter(map(len, dicts), np.int32, len(dicts))


def _values(data: list[Any], attribute: str) -> list[Any] | None:
    if not any(map(contains, filter(None, data), repeat(attribute))):
        return None
    return [attributes.get(attribute, 1) for attributes in data]
