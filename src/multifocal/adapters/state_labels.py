"""The labels of the states in layers. There may be millions, so each is made when it is read."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from multifocal.core.arrays import Indices, Integers


@dataclass(frozen=True, eq=False, repr=False)
class StateLabels(Sequence[tuple[Hashable, Hashable]]):
    """Pairs ``(node, layer)``."""

    #: The physical nodes in the graph's order, those without a state too, and the layers in theirs.
    nodes: Sequence[Hashable]
    layers: Sequence[Hashable]
    #: Each state's place among those.
    physical: Indices
    layer: Indices

    def at(self, places: Integers | slice) -> StateLabels:
        return replace(self, physical=self.physical[places], layer=self.layer[places])

    def spread(self, of_nodes: Sequence[Any]) -> Iterator[Any]:
        """Give each state its node's value."""
        return map(of_nodes.__getitem__, self.physical.tolist())

    def __len__(self) -> int:
        return len(self.layer)

    def __iter__(self) -> Iterator[tuple[Hashable, Hashable]]:
        layers = map(self.layers.__getitem__, self.layer.tolist())
        return zip(self.spread(self.nodes), layers, strict=True)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self.at(index))
        return self.nodes[self.physical[index]], self.layers[self.layer[index]]

    def __eq__(self, other: object) -> bool:
        if (
            isinstance(other, StateLabels)
            and (self.nodes, self.layers) == (other.nodes, other.layers)
            and np.array_equal(self.physical, other.physical)
        ):
            return np.array_equal(self.layer, other.layer)
        return isinstance(other, StateLabels | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)
