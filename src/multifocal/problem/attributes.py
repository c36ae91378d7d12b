"""The user's own node attributes, for as long as they can be had."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Graph
from multifocal.adapters.known_attributes import IDS_KEY


@dataclass(frozen=True, eq=False)
class NodeAttributes:
    #: It may have changed since it was read, and is None once pickled, unless it is igraph's.
    graph: Graph
    #: The attributes that outlive the graph, by label.
    kept: Mapping[str, Mapping[Hashable, Any]]

    @classmethod
    def of(cls, G: Graph) -> NodeAttributes:
        adapter = adapter_for(G)
        ids = adapter.graph_value(IDS_KEY)
        return cls(G, {} if ids is None else {IDS_KEY: adapter.node_values(ids)})

    def column(self, name: str, labels: Iterable[Hashable]) -> Sequence[Any] | None:
        """Return an attribute of these nodes, or None if no node has it."""
        if self.graph is None or name == IDS_KEY:
            values = self.kept.get(name)
        else:
            values = adapter_for(self.graph).node_values(name)
        return list(map(values.get, labels)) if values else None
