"""From a file's nodes and links to a NetworkX graph."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from multifocal.adapters.columns import both_ways
from multifocal.adapters.edge_list import Graph
from multifocal.adapters.known_attributes import LAYER, LAYER_KEY
from multifocal.core.arrays import Integers, Mask

#: The node attributes for the id in the file, and for the side: 0 or 1, as NetworkX has it.
FILE_ID = "file_id"
SIDE = "bipartite"

#: How many nodes a header may declare beyond those that the file lists or links.
MAX_UNMENTIONED = 2_000_000
#: How many links layers may come to, where each step between them is spelled out.
MAX_EXPANDED = 20_000_000


@dataclass(frozen=True)
class Contents:
    """What a network file holds. Links run between places in `keys`, and may repeat."""

    keys: Sequence[Hashable]
    source: Integers
    target: Integers
    #: Attributes of the links, such as "weight". NaN marks a link without one.
    values: Mapping[str, NDArray[Any]]
    #: For each link, or for all: whether the file says that it has a direction.
    is_arc: Mask | bool
    node_data: Sequence[dict[str, Any]] | None = None
    graph_data: Mapping[str, Any] = field(default_factory=dict)
    #: Whether the links are steps between layers, which have a direction whatever the layers have.
    is_expanded: bool = False

    def in_layers(self, layer: NDArray[Any]) -> Contents:
        graph_data = {**self.graph_data, LAYER_KEY: LAYER}
        return replace(self, values={**self.values, LAYER: layer}, graph_data=graph_data)


def build_graph(contents: Contents, directed: bool | None) -> Graph:
    """Make the graph. Where some links are arcs, each of the others is an arc both ways."""
    source, target, values = contents.source, contents.target, dict(contents.values)
    directed = bool(np.any(contents.is_arc)) if directed is None else directed
    if not directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    elif len(back := both_ways(source, target, contents.is_arc)):
        source, target = np.append(source, target[back]), np.append(target, source[back])
        values = {name: np.append(column, column[back]) for name, column in values.items()}

    shape = (len(contents.keys),) * 2
    weights = values.get("weight", np.ones(len(source)))
    merged = csr_array((weights, (source, target)), shape=shape).tocoo()
    has_repeats = merged.nnz < len(source)
    kind: Any = nx.DiGraph if directed else nx.Graph
    if values.keys() - {"weight"}:
        # Distances or years don't add up, so repeated links stay apart.
        if has_repeats:
            kind = nx.MultiDiGraph if directed else nx.MultiGraph
        rows = zip(*(column.tolist() for column in values.values()), strict=True)
        link_data = [{k: v for k, v in zip(values, row, strict=True) if v == v} for row in rows]
    else:
        source, target = merged.row, merged.col
        is_weighted = values or has_repeats
        link_data = [{"weight": weight} if is_weighted else {} for weight in merged.data.tolist()]

    G = kind(**contents.graph_data)
    nodes = zip(contents.keys, contents.node_data or [{} for _ in contents.keys], strict=True)
    G.add_nodes_from(nodes)
    keys = (map(contents.keys.__getitem__, end.tolist()) for end in (source, target))
    G.add_edges_from(zip(*keys, link_data, strict=True))
    return G
