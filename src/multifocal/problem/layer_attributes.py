"""The attributes of states in layers, which are those of their physical nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.adapters.layers import LayeredAdapter
from multifocal.adapters.state_labels import StateLabels
from multifocal.problem.attributes import NodeAttributes


@dataclass(frozen=True, eq=False)
class LayerAttributes(NodeAttributes):
    """`source` is the layers' adapter, and `kept` goes by physical node."""

    @classmethod
    def of_layers(cls, adapter: LayeredAdapter) -> LayerAttributes:
        ids = adapter.graph_value(IDS_KEY)
        return cls(adapter, {} if ids is None else {IDS_KEY: adapter.physical_values(ids)})

    def physical_column(self, name: str, nodes: Iterable[Hashable]) -> Sequence[Any] | None:
        """Return an attribute of these physical nodes, or None if no node has it."""
        adapter: LayeredAdapter | None = self.graph
        if adapter is None or name == IDS_KEY:
            values = self.kept.get(name)
        else:
            values = adapter.physical_values(name)
        return list(map(values.get, nodes)) if values else None

    def column(self, name: str, labels: Iterable[Any]) -> Sequence[Any] | None:
        if not isinstance(labels, StateLabels):
            return self.physical_column(name, (node for node, _ in labels))
        values = self.physical_column(name, labels.nodes)
        return values and list(labels.spread(values))
