"""From a file's nodes and links to a NetworkX graph."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from multifocal.adapters.edge_list import Graph
from multifocal.core.arrays import Floats, Integers, Mask

#: The node attributes for the id in the file, and for the side: 0 or 1, as NetworkX has it.
FILE_ID = "file_id"
SIDE = "bipartite"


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
    G.add_nodes_from(nodes)
    ends = links.tocoo()
    keys = (map(contents.keys.__getitem__, end.tolist()) for end in (ends.row, ends.col))
    G.add_edges_from(zip(*keys, link_data, strict=True))
    return G


def distinct_ids(ids: Integers) -> tuple[Integers, Integers]:
    """Return the distinct ids in rising order, and each given id's place among them."""
    if len(ids) and ids.min() >= 0 and ids.max() < 4 * len(ids):
        is_used = np.zeros(ids.max() + 1, np.bool_)
        is_used[ids] = True
        return np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.int32) - 1).take(ids)
    return np.unique(ids, return_inverse=True)
