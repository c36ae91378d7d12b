"""Where a random walker goes: the flow on each node and link, and what flows beside the links."""

from __future__ import annotations

from dataclasses import dataclass

from multifocal.core.arrays import Floats, Indices
from multifocal.core.flow.rules import Rules
from multifocal.core.network import Network


@dataclass(frozen=True, eq=False)
class Jumps:
    """For each node: how likely the walker is to jump from it, and a jump to land on it.

    In a bipartite network a jump changes side, and `landing` adds up to 1 on each.
    """

    chance: Floats
    landing: Floats
    #: The flow that jumps from each node, or None if jumps aren't recorded.
    flow: Floats | None = None


@dataclass(frozen=True, eq=False)
class Relaxing:
    """Steps that may change layer, kept implicit.

    Such a step goes from a state into a *port*, and from there along one of the port's links. A
    port is a physical node with its links in all layers, or else a state with its own.
    """

    #: For each state: its port, and what one unit of its links' weight carries of the port's flow.
    port_of: Indices
    share_per_weight: Floats
    #: For each state: the flow along one unit of its links' weight that doesn't relax.
    own_per_weight: Floats
    #: The flow from states into ports.
    state: Indices
    port: Indices
    flow: Floats
    #: Whether undirected links carry the same flow both ways.
    is_symmetric: bool
    link_time: Floats | float = 1.0


@dataclass(frozen=True, eq=False)
class Walk:
    """Visit rates of the nodes, and the flow along each link in one direction.

    In layers, `link_flow` is all the flow that follows a link, from whichever layer.
    """

    network: Network
    rules: Rules
    node_flow: Floats
    link_flow: Floats
    #: None where the walker only follows links.
    jumps: Jumps | None = None
    relaxing: Relaxing | None = None

    @property
    def jump_flow(self) -> Floats | None:
        return None if self.jumps is None else self.jumps.flow

    @property
    def is_plain(self) -> bool:
        """Whether node flow and link flow are all that the map equation needs."""
        return self.jump_flow is None and self.rules.physical is self.rules.metadata is None
