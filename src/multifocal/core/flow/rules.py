"""What decides a walk and its code, beside the links."""

from dataclasses import dataclass
from typing import Literal

from multifocal.core.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Layers:
    """Each state's layer by its place, and how the walker changes layer."""

    layer_of: Indices
    relax_rate: float = 0.15
    #: How many layers back and forward it may go.
    limit: tuple[int, int] | None = None
    by_similarity: bool = False


@dataclass(frozen=True, eq=False)
class Rules:
    """Arrays have a value for each node, and hold for any links among those nodes."""

    teleportation_probability: float = 0.15
    teleportation: Literal["unrecorded", "recorded", "none"] = "unrecorded"
    #: Jumps land in proportion to this, or by default to the links.
    teleport_to: Floats | None = None
    #: The strength of the prior that regularizes the flow: 0 for none.
    prior_strength: float = 0.0
    #: Whether the prior joins each node to itself too.
    self_loops: bool = True
    #: Each state's physical node, numbered from 0. Layers need it.
    physical: Indices | None = None
    layers: Layers | None = None
    #: Each node's category, numbered from 0.
    metadata: Indices | None = None
    metadata_rate: float = 1.0
