"""NetworkX graphs. Their dictionaries are walked by built-in iterators, not by Python loops."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, repeat
from operator import contains, is_, itemgetter, setitem
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import ABSENT, Adapter, EdgeList, Nodes
from multifocal.adapters.objects import Numbering, paired_owners, values_under
from multifocal.adapters.sides import read_direction, read_features
from multifocal.adapters.weights import read_weights
from multifocal.core.arrays import Indices
from multifocal.options import Model

flatten = chain.from_iterable

_BATCH = 1 << 12


class NetworkXAdapter(Adapter):
    is_writable = True

    def read(self, model: Model) -> EdgeList:
        return self.read_with_data(model)[0]

    def read_with_data(self, model: Model) -> tuple[EdgeList, list[Any]]:
        """Also return each edge's attributes."""
        nodes = self.nodes()
        source, target, data = self._edges(nodes)
        weight, weighted_by = read_weights(
            model,
            nodes,
            source,
            target,
            values_of=lambda attribute: _values(data, attribute),
            edge_data=lambda: data,
        )
        is_feature = read_features(model["features"], self, nodes)
        directed = read_direction(model, self.graph.is_directed(), is_feature)
        edges = EdgeList(
            "networkx", nodes, source, target, weight, weighted_by, directed, is_feature
        )
        return edges, data

    def nodes(self) -> Nodes:
        return Nodes(tuple(self.graph))

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        nodes = self.graph.nodes(data=True)
        return {node: data[attribute] for node, data in nodes if attribute in data}

    def node_attributes(self) -> set[Hashable]:
        return set().union(*self.graph.nodes.values())

    def edge_attributes(self) -> set[Hashable]:
        return set().union(*self._edges(self.nodes())[2])

    def has_edge_attribute(self, attribute: str) -> bool:
        """Far quicker than reading the edges, as it needs neither their ends nor their order."""
        cells = flatten(map(dict.values, _as_dicts(map(itemgetter(1), self.graph.adjacency()))))
        if self.graph.is_multigraph():
            cells = flatten(map(dict.values, _as_dicts(cells)))
        return any(map(contains, cells, repeat(attribute)))

    def graph_value(self, attribute: str) -> Any:
        return self.graph.graph.get(attribute)

    @property
    def root(self) -> Any:
        """The graph that owns the attributes: another, if this is a view."""
        parent = self.graph
        while getattr(parent, "frozen", False) and hasattr(parent, "_graph"):
            parent = parent._graph
        return parent

    def hidden_nodes(self) -> Iterable[Mapping[str, Any]]:
        if (parent := self.root) is self.graph:
            return ()
        shown = set(self.graph)
        return (data for node, data in parent.nodes(data=True) if node not in shown)

    def holders(self, of_edges: bool) -> Sequence[Any]:
        if of_edges:
            return self._edges(self.nodes())[2]
        return list(map(itemgetter(1), self.graph.nodes(data=True)))

    def read_column(self, holders: Sequence[Any], attribute: str) -> list[Any]:
        return values_under(list(holders), attribute, ABSENT)

    def write_column(self, holders: Sequence[Any], attribute: str, values: list[Any]) -> None:
        # Backends cache their own copy of a graph, which would lack the new attribute.
        getattr(self.graph, "__networkx_cache__", {}).clear()
        deque(map(setitem, _interruptible(holders), repeat(attribute), values), maxlen=0)

    def _edges(self, nodes: Nodes) -> tuple[Indices, Indices, list[Any]]:
        """Return each edge's ends and attributes, in the order of ``G.edges``."""
        listed, mappings = (map(itemgetter(part), self.graph.adjacency()) for part in (0, 1))
        keys, rows = list(listed), _as_dicts(mappings)
        in_order = all(map(is_, keys, nodes.labels))
        owners = np.arange(len(nodes), dtype=np.int32) if in_order else nodes.find(keys, len(nodes))
        source = np.repeat(owners, _lengths(rows))
        is_directed = self.graph.is_directed()
        if not is_directed and (shared := _shared_cells(source, rows, owners, nodes)):
            source, target, cells = shared
        else:
            target = nodes.find(flatten(_interruptible(rows)), len(source))
            cells = list(_cells(rows))
            if not is_directed:
                # Both ends list the edge, and NetworkX reports it from the one it visits first.
                turn = np.argsort(owners)
                is_first = turn[source] <= turn[target]
                source, target = source[is_first], target[is_first]
                cells = list(compress(cells, is_first.tobytes()))
        if not self.graph.is_multigraph():
            return source, target, cells
        bundles = _as_dicts(cells)
        size = _lengths(bundles)
        return np.repeat(source, size), np.repeat(target, size), list(_cells(bundles))


def _shared_cells(
    owner_of_cell: Indices, rows: list[dict[Any, Any]], owners: Indices, nodes: Nodes
) -> tuple[Indices, Indices, list[Any]] | None:
    """Find undirected edges by the one dictionary that both ends hold, and so look up no label.

    None where a view or a subclass shares its dictionaries in another way.
    """
    numbering = Numbering(len(owner_of_cell) // 2)
    numbers = numbering.by_identity(_cells(rows), len(owner_of_cell))
    cells = numbering.distinct
    # One dictionary for all edges would make a link of two self-loops.
    if len(cells) < 2 or (ends := paired_owners(owner_of_cell, numbers, len(cells))) is None:
        return None
    source, target = ends
    if len(loops := np.flatnonzero(target < 0)):
        target[loops] = source[loops]
        row_of = np.argsort(owners)
        for edge, node in zip(loops.tolist(), source[loops].tolist(), strict=True):
            if rows[row_of[node]].get(nodes.labels[node]) is not cells[edge]:
                return None
    return source, target, cells


def _cells(rows: list[dict[Any, Any]]) -> Iterator[Any]:
    return flatten(map(dict.values, _interruptible(rows)))


def _interruptible(items: Sequence[Any]) -> Iterator[Any]:
    """Iterate with a little Python now and then, as only that acts on Ctrl-C."""
    return flatten(items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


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
    return values_under(data, attribute, 1)
