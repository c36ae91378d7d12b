"""What the nodes of a network of states stand for."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from multifocal.adapters.categories import Categories
from multifocal.adapters.ends import distinct_ids
from multifocal.adapters.state_labels import StateLabels
from multifocal.core.arrays import Indices


@dataclass(frozen=True, eq=False)
class States:
    """The arrays have an item for each state, in the inner order."""

    #: The labels of the physical nodes that have a state, sorted.
    nodes: Sequence[Hashable]
    #: Each state's index into them.
    physical: Indices
    #: The layers' labels in order, and each state's index into them. Both are None without layers.
    layers: Sequence[Hashable] | None = None
    layer: Indices | None = None

    @classmethod
    def in_layers(cls, labels: StateLabels) -> States:
        used, places = distinct_ids(labels.physical)
        nodes = list(map(labels.nodes.__getitem__, used.tolist()))
        physical = Categories(nodes, places.astype(np.int32, copy=False)).sorted()
        return cls(*physical, labels.layers, labels.layer)
