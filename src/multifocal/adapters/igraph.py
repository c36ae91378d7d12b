"""igraph graphs."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import (
    ABSENT,
    Adapter,
    EdgeList,
    Graph,
    Indices,
    Nodes,
    Request,
)
from multifocal.adapters.sides import read_direction, read_features
from multifocal.adapters.weights import read_weights


class IgraphAdapter(Adapter):
    is_writable = True

    def read(self, request: Request) -> EdgeList:
        graph, nodes = self.graph, self.nodes()
        source, target = edge_ends(graph)
        weight, weighted_by = read_weights(
            request,
            nodes,
            source,
            target,
            values_of=self._edge_values,
            edge_data=lambda: (_present(edge.attributes()) for edge in graph.es),
        )
        is_feature = read_features(_with_ids(request.features), self, nodes)
        directed = read_direction(request, graph.is_directed(), is_feature)
        return EdgeList("igraph", nodes, source, target, weight, weighted_by, directed, is_feature)

    def nodes(self) -> Nodes:
        graph = self.graph
        return Nodes(range(graph.vcount()), tuple(graph.vs["name"]) if graph.is_named() else None)

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        if attribute not in self.graph.vertex_attributes():
            return {}
        return _present(dict(enumerate(self.graph.vs[attribute])))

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


def _with_ids(features: Any) -> Any:
    """Replace igraph's own vertex objects by their ids."""
    library = sys.modules["igraph"]
    if isinstance(features, library.VertexSeq):
        return list(features.indices)
    if isinstance(features, list | tuple | set | Iterator):
        return [each.index if type(each) is library.Vertex else each for each in features]
    return features


def _present(values: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in values.items() if value is not None}


class _Vector(ctypes.Structure):
    _fields_ = (
        ("begin", ctypes.c_size_t),
        ("end_of_storage", ctypes.c_size_t),
        ("end", ctypes.c_size_t),
    )


class _GraphHead(ctypes.Structure):
    """The first fields of a graph in igraph's C library, on a 64-bit machine."""

    _fields_ = (
        ("num_vertices", ctypes.c_int64),
        ("directed", ctypes.c_bool),
        ("sources", _Vector),
        ("targets", _Vector),
    )


def edge_ends(graph: Graph) -> tuple[Indices, Indices]:
    """Return the two columns of ``graph.get_edgelist()``.

    That method makes three Python objects for each edge, and takes a good part of a search's time.
    So the columns are copied from igraph's own memory wherever it is laid out as expected.
    """
    ends = _ends_from_memory(graph)
    if ends is not None:
        return ends
    flat = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int32, 2 * graph.ecount())
    return flat[::2].copy(), flat[1::2].copy()


def _ends_from_memory(graph: Graph) -> tuple[Indices, Indices] | None:
    count = graph.ecount()
    version = sys.modules["igraph"].__version_info__
    if not (count and (0, 10) <= version < (2,) and sys.maxsize > 2**32):
        return None
    head = _GraphHead.from_address(graph._raw_pointer())
    vectors = head.sources, head.targets
    # No pointer is followed until the fields around it agree with what igraph itself reports.
    if (head.num_vertices, head.directed) != (graph.vcount(), graph.is_directed()) or not all(
        vector.begin + 8 * count == vector.end <= vector.end_of_storage for vector in vectors
    ):
        return None
    source, target = (
        np.frombuffer((ctypes.c_int64 * count).from_address(vector.begin), np.int64).astype(
            np.int32
        )
        for vector in vectors
    )
    if not head.directed:  # stored with the larger end first
        source, target = target, source
    last = graph.es[count - 1].tuple
    return (source, target) if last == (source[-1], target[-1]) else None
