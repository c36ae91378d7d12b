"""igraph graphs."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

from multifocal.adapters.edge_list import ABSENT, Adapter, EdgeList, Nodes
from multifocal.adapters.igraph_edges import edge_ends
from multifocal.adapters.igraph_ids import vertex_labels
from multifocal.adapters.sides import read_direction, read_features
from multifocal.adapters.weights import read_weights
from multifocal.options import Model


class IgraphAdapter(Adapter):
    is_writable = True

    def read(self, model: Model) -> EdgeList:
        graph, nodes = self.graph, self.nodes()
        source, target = edge_ends(graph)
        weight, weighted_by = read_weights(
            model,
            nodes,
            source,
            target,
            values_of=self._edge_values,
            edge_data=lambda: (_present(edge.attributes()) for edge in graph.es),
        )
        is_feature = read_features(model["features"], self, nodes)
        directed = read_direction(model, graph.is_directed(), is_feature)
        return EdgeList("igraph", nodes, source, target, weight, weighted_by, directed, is_feature)

    def nodes(self) -> Nodes:
        vertices = self.graph.vs
        names, origins = (
            tuple(vertices[attribute]) if attribute in vertices.attributes() else None
            for attribute in ("name", "_nx_name")  # Graph.from_networkx writes the second
        )
        return Nodes(vertex_labels(len(vertices), names), names, origins)

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        if attribute not in self.graph.vertex_attributes():
            return {}
        return _present(dict(zip(self.nodes().labels, self.graph.vs[attribute], strict=True)))

    def node_attributes(self) -> set[Hashable]:
        return set(self.graph.vertex_attributes())

    def edge_attributes(self) -> set[Hashable]:
        return set(self.graph.edge_attributes())

    def graph_value(self, attribute: str) -> Any:
        return self.graph[attribute] if attribute in self.graph.attributes() else None

    def holders(self, of_edges: bool) -> Sequence[Any]:
        return [self.graph.es if of_edges else self.graph.vs]

    def read_column(self, holders: Sequence[Any], attribute: str) -> list[Any]:
        return [each[attribute] if attribute in each.attributes() else ABSENT for each in holders]

    def write_column(self, holders: Sequence[Any], attribute: str, values: list[Any]) -> None:
        holders[0][attribute] = values

    def _edge_values(self, attribute: str) -> list[Any] | None:
        if attribute not in self.graph.edge_attributes():
            return None
        values: list[Any] = self.graph.es[attribute]
        with suppress(TypeError, ValueError):  # a value that is neither true nor false
            if all(values):  # far quicker than looking for None, igraph's mark of a missing value
                return values
        if all(value is None for value in values):
            return None
        return [1 if value is None else value for value in values]


def _present(values: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in values.items() if value is not None}
