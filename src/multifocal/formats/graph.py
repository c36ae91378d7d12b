"""From a file's nodes and links to a NetworkX graph."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from multifocal.adapters.edge_list import Floats, Graph, Mask

Integers = NDArray[np.integer[Any]]

#: The node attributes for the id in the file, and for the side: 0 or 1, as NetworkX has it.
FILE_ID = "file_id"
SIDE = "bipartite"

_BLOCK = 512

_Data = dict[str, Any]
_Nodes = dict[Hashable, _Data]


@dataclass(frozen=True)
class Contents:
    """What a network file holds. Links run between places in `keys`, and may repeat."""

    keys: Sequence[Hashable]
    source: Integers
    target: Integers
    #: Numbers on the links, such as "weight". They add up where links repeat.
    values: Mapping[str, Floats]
    #: For each link, or for all: whether the file says that it has a direction.
    is_arc: Mask | bool
    node_data: Sequence[dict[str, Any]] | None = None
    graph_data: Mapping[str, Any] = field(default_factory=dict)


def build_graph(contents: Contents, directed: bool | None) -> Graph:
    """Make the graph. Where some links are arcs, each of the others is an arc both ways."""
    source, target, values = contents.source, contents.target, dict(contents.values)
    has_arcs = bool(np.any(contents.is_arc))
    directed = has_arcs if directed is None else directed
    if not directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    elif has_arcs and not np.all(contents.is_arc):
        back = ~np.asarray(contents.is_arc) & (source != target)
        source, target = np.append(source, target[back]), np.append(target, source[back])
        values = {name: np.append(column, column[back]) for name, column in values.items()}

    count = len(contents.keys)

    def merged(column: Floats) -> Any:
        return csr_array((column, (source, target)), shape=(count, count))

    links = merged(values.pop("weight") if "weight" in values else np.ones(len(source)))
    if "weight" in contents.values or links.nnz < len(source):
        link_data = [{"weight": weight} for weight in links.data.tolist()]
    else:
        link_data = [{} for _ in range(links.nnz)]
    for name, column in values.items():
        for data, value in zip(link_data, merged(column).data.tolist(), strict=True):
            data[name] = value

    kind: Any = nx.DiGraph if directed else nx.Graph
    G = kind(**contents.graph_data)
    nodes = zip(contents.keys, contents.node_data or [{} for _ in contents.keys], strict=True)
    fill = _fill_directly if _can_fill_directly(kind) else _fill_by_adding
    fill(G, dict(nodes), links, link_data)
    return G


@cache
def _can_fill_directly(kind: type[Graph]) -> bool:
    """Try the short cut on this release of NetworkX: it must leave a graph just as adding does."""
    states = []
    for fill in (_fill_directly, _fill_by_adding):
        G, links = kind(), csr_array(np.triu(np.ones((2, 2))))
        try:
            fill(G, {"a": {"x": 1}, "b": {}}, links, [{"weight": 2}, {}, {"weight": 3}])
        except (AttributeError, TypeError):
            return False
        states.append(vars(G))
    return bool(states[0] == states[1])


def _fill_by_adding(G: Graph, nodes: _Nodes, links: Any, link_data: list[_Data]) -> None:
    key, ends = list(nodes).__getitem__, links.tocoo()
    G.add_nodes_from(nodes.items())
    G.add_edges_from(zip(map(key, ends.row), map(key, ends.col), link_data, strict=True))


def _fill_directly(G: Graph, nodes: _Nodes, links: Any, link_data: list[_Data]) -> None:
    """Fill the graph's own dictionaries a node at a time, which is several times as fast."""
    keys = list(nodes)
    key_array = np.fromiter(keys, object, len(keys))
    data_array = np.fromiter(link_data, object, len(link_data))

    def neighbours(matrix: Any) -> Iterator[tuple[Hashable, dict[Hashable, Any]]]:
        # In blocks, so that each object is fetched from memory once.
        for first in range(0, len(keys), _BLOCK):
            bounds = matrix.indptr[first : first + _BLOCK + 1]
            block = slice(bounds[0], bounds[-1])
            ends = key_array.take(matrix.indices[block]).tolist()
            pairs = zip(ends, data_array.take(matrix.data[block] - 1).tolist(), strict=True)
            rows = [dict(islice(pairs, degree)) for degree in np.diff(bounds).tolist()]
            yield from zip(keys[first : first + _BLOCK], rows, strict=True)

    # Links are numbered from 1, as sums of sparse matrices drop zeros.
    numbers = np.arange(1, links.nnz + 1, dtype=np.int32)
    out = csr_array((numbers, links.indices, links.indptr), links.shape)
    G._node.update(nodes)
    if G.is_directed():
        G._succ.update(neighbours(out))
        G._pred.update(neighbours(out.tocsc()))
    else:
        G._adj.update(neighbours(out.maximum(out.T)))


def distinct_ids(ids: Integers) -> tuple[Integers, Integers]:
    """Return the distinct ids in rising order, and each given id's place among them."""
    if len(ids) and ids.min() >= 0 and ids.max() < 4 * len(ids):
        is_used = np.zeros(ids.max() + 1, np.bool_)
        is_used[ids] = True
        return np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.int32) - 1).take(ids)
    return np.unique(ids, return_inverse=True)
