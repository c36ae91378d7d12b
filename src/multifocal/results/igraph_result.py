"""The result for an igraph graph. Only those who hold such a graph import this."""

from __future__ import annotations

import copyreg
from collections.abc import Hashable
from functools import cached_property
from typing import Any

import igraph

from multifocal.results.communities import Communities


class IgraphCommunities(Communities, igraph.VertexClustering):  # type: ignore[misc]
    """`Communities` that are also a ``VertexClustering`` of the user's graph.

    igraph's methods read the fields below, which its own constructor would fill in at once, with
    Python loops over the vertices.
    """

    _modularity = None
    _modularity_dirty = True

    @property
    def _len(self) -> int:
        return self._found.count

    @property
    def _graph(self) -> Any:
        return self._found.problem.attributes.graph

    @property
    def graph(self) -> Any:
        """The user's graph or, once its vertices or edges have changed, a copy of it as it was."""
        # People ask for it in loops over the vertices. The methods use `_graph`'s full check.
        return self._found.problem.attributes.source.graph_at_a_glance

    def crossing(self) -> list[bool]:
        """Tell for each edge whether it runs between two communities."""
        edges, community = self._found.problem.edges, self._columns.community
        crosses: list[bool] = (community[edges.source] != community[edges.target]).tolist()
        return crosses

    def subgraphs(self) -> list[Any]:
        """Return the graph of each community."""
        return list(map(self._graph.subgraph, self))

    def cluster_graph(self, combine_vertices: Any = None, combine_edges: Any = None) -> Any:
        """Return a graph with a vertex for each community, as ``VertexClustering`` does."""
        plain = igraph.VertexClustering(self._graph, self._membership)
        return plain.cluster_graph(combine_vertices, combine_edges)

    @cached_property
    def _modularity_params(self) -> dict[str, Any]:
        edges = self._found.problem.edges
        weights = edges.weight * (self._found.problem.link_of_edge >= 0)
        # igraph multiplies weights, which overflows or vanishes at extreme scales.
        weights /= weights.max(initial=0) or 1
        return {"weights": weights.tolist(), "directed": edges.directed}

    def _community(self, members: list[Hashable]) -> list[Hashable]:
        return members

    def __reduce__(self) -> str | tuple[Any, ...]:
        # copyreg goes by exact type, and `storage` can't name this one without loading igraph.
        return copyreg.dispatch_table[Communities](self)
