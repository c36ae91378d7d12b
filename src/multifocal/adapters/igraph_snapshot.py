"""An igraph graph as it was read. Its vertices and edges go by place, so a change moves them."""

from __future__ import annotations

from typing import Any, TypedDict

import numpy as np

from multifocal.adapters.edge_list import EdgeList, Graph
from multifocal.adapters.igraph_edges import edge_ends
from multifocal.adapters.matching import are_identical

_EDGES_AT_A_GLANCE = 32


class Contents(TypedDict):
    """What a graph has beside its edges, under the keywords of ``igraph.Graph``."""

    directed: bool
    graph_attrs: dict[str, Any]
    vertex_attrs: dict[str, list[Any]]
    edge_attrs: dict[str, list[Any]]


class IgraphSnapshot:
    """Gives the user's own graph while that has the same vertices and edges, and then a copy.

    The copy is built only when it is needed, from the arrays that the search has anyway.
    """

    def __init__(self, edges: EdgeList, contents: Contents, own: Graph = None) -> None:
        self._edges, self._contents, self._own = edges, contents, own

    @classmethod
    def of(cls, graph: Graph, edges: EdgeList) -> IgraphSnapshot:
        # Even a list of references to the weights would add 2% to a search.
        return cls(edges, _contents_of(graph, but=edges.weighted_by), graph)

    @property
    def graph(self) -> Graph:
        if not self._is_intact():
            import igraph

            ends = zip(self._edges.source.tolist(), self._edges.target.tolist(), strict=True)
            # The user may change this one too, so it is checked as the first was.
            self._own = igraph.Graph(len(self._edges.nodes), ends, **self.contents())
        return self._own

    @property
    def graph_at_a_glance(self) -> Graph:
        """The same from a sample of the edges, in a time that doesn't grow with the graph."""
        return self._own if self._looks_intact() else self.graph

    def vertex_column(self, name: str) -> list[Any] | None:
        if not self._is_intact():
            return self._contents["vertex_attrs"].get(name)
        return self._own.vs[name] if name in self._own.vertex_attributes() else None

    def contents(self) -> Contents:
        if self._is_intact():
            return _contents_of(self._own)
        contents = self._contents.copy()
        contents["edge_attrs"] = {
            name: values or self._edges.weight.tolist()
            for name, values in contents["edge_attrs"].items()
        }
        return contents

    def _looks_intact(self) -> bool:
        own, edges = self._own, self._edges
        count = len(edges.source)
        size = len(edges.nodes), count, self._contents["directed"]
        if own is None or (own.vcount(), own.ecount(), own.is_directed()) != size:
            return False
        step = count // _EDGES_AT_A_GLANCE + 1
        sample = zip(edges.source[::step].tolist(), edges.target[::step].tolist(), strict=True)
        return [edge.tuple for edge in own.es.select(range(0, count, step))] == list(sample)

    def _is_intact(self) -> bool:
        own, edges = self._own, self._edges
        if not self._looks_intact():
            return False
        names = edges.nodes.names
        if names is not None and not (
            "name" in own.vertex_attributes() and are_identical(names, tuple(own.vs["name"]))
        ):
            return False
        return all(map(np.array_equal, edge_ends(own), (edges.source, edges.target)))


def _contents_of(graph: Graph, but: str | None = None) -> Contents:
    """Copy the attributes. The edge attribute that is spelled `but` gets an empty list."""
    return Contents(
        directed=graph.is_directed(),
        graph_attrs={name: graph[name] for name in graph.attributes()},
        vertex_attrs={name: graph.vs[name] for name in graph.vertex_attributes()},
        edge_attrs={
            name: [] if repr(name) == but else graph.es[name] for name in graph.edge_attributes()
        },
    )
