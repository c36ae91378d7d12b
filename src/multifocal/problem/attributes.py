"""The user's own attributes, for as long as they can be had."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from multifocal.adapters import plain_adapter
from multifocal.adapters.edge_list import EdgeList, Graph
from multifocal.adapters.igraph_snapshot import IgraphSnapshot
from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.adapters.networkx import NetworkXAdapter

Named = dict[Any, Any]


@dataclass(frozen=True, eq=False)
class NodeAttributes:
    #: A snapshot of igraph's graph. Any other may have changed since, and is None once pickled.
    source: Graph | IgraphSnapshot
    #: The attributes that outlive the graph, by label.
    kept: Mapping[str, Mapping[Hashable, Any]]

    @classmethod
    def of(cls, G: Graph, edges: EdgeList) -> NodeAttributes:
        adapter = plain_adapter(G)
        ids = adapter.graph_value(IDS_KEY)
        source = IgraphSnapshot.of(G, edges) if edges.kind == "igraph" else G
        return cls(source, {} if ids is None else {IDS_KEY: adapter.node_values(ids)})

    @property
    def graph(self) -> Graph:
        """A graph in which each label still means the node that it did, or None."""
        return self.source.graph if isinstance(self.source, IgraphSnapshot) else self.source

    def column(self, name: str, labels: Iterable[Hashable]) -> Sequence[Any] | None:
        """Return an attribute of these nodes, or None if no node has it."""
        values: Mapping[Any, Any] | None
        if self.source is None or name == IDS_KEY:
            values = self.kept.get(name)
        elif isinstance(self.source, IgraphSnapshot):
            column = enumerate(self.source.vertex_column(name) or ())
            values = {id_: value for id_, value in column if value is not None}
        else:
            values = plain_adapter(self.source).node_values(name)
        return list(map(values.get, labels)) if values else None

    def edge_column(self, name: str, edges: EdgeList) -> list[Any] | None:
        """Return an attribute of the graph's edges, or None if no edge has it."""
        G = self.source
        if isinstance(G, IgraphSnapshot):
            return G.contents()["edge_attrs"].get(name)
        if G is None or edges.kind != "networkx" or not NetworkXAdapter(G).has_edge_attribute(name):
            return None
        return [each.get(name) for each in _edge_data(G, edges)]

    def all_columns(self, edges: EdgeList) -> tuple[Named, Named, Named]:
        """Return the graph's attributes, and those of its nodes and edges as lists in its order."""
        if isinstance(self.source, IgraphSnapshot):
            own = self.source.contents()
            return dict(own["graph_attrs"]), dict(own["vertex_attrs"]), dict(own["edge_attrs"])
        G = self.source
        names = self.kept.keys() - {IDS_KEY} if G is None else plain_adapter(G).node_attributes()
        texts = (name for name in names if isinstance(name, str))
        on_nodes = {name: self.column(name, edges.nodes.labels) or () for name in texts}
        if G is None or edges.kind != "networkx":
            return {}, on_nodes, {}
        data = _edge_data(G, edges)
        on_edges = {name: [each.get(name) for each in data] for name in set().union(*data)}
        return dict(G.graph), on_nodes, on_edges


def _edge_data(G: Graph, edges: EdgeList) -> list[Named]:
    """Find each edge's attributes in a NetworkX graph that may have gained or lost edges."""
    ends = map(edges.nodes.labels_at, (edges.source, edges.target))
    pairs = list(zip(*ends, strict=True))
    if not G.is_multigraph():
        return [G.get_edge_data(u, v, {}) for u, v in pairs]
    # Parallel edges go by their order, which tells nothing once their number has changed.
    bundles = {
        pair: iter(bundle.values() if len(bundle := G.get_edge_data(*pair) or {}) == count else ())
        for pair, count in Counter(pairs).items()
    }
    return [next(bundles[pair], {}) for pair in pairs]
