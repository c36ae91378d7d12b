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
