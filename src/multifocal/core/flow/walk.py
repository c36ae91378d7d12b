"""Where a random walker goes: the flow on each node and link at Markov time 1."""

from dataclasses import dataclass

import numpy as np

from multifocal.core.arrays import Floats
from multifocal.core.batches import slices, sum_by
from multifocal.core.flow.pagerank import PageRank
from multifocal.core.network import Network


@dataclass(frozen=True)
class Rules:
    """How the walker moves, whatever the network."""

    teleportation_probability: float = 0.15


@dataclass(frozen=True, eq=False)
class Jumps:
    """For each node: how likely the walker is to jump from it, and a jump to land on it."""

    chance: Floats
    landing: Floats


@dataclass(frozen=True, eq=False)
class Walk:
    """Visit rates of the nodes, and the flow along each link in one direction."""

    network: Network
    rules: Rules
    node_flow: Floats
    link_flow: Floats
    #: None where the walker only follows links.
    jumps: Jumps | None = None


def make_walk(network: Network, rules: Rules) -> Walk:
    """The one place where flow is made. All else reads it from the walk."""
    if network.num_links == 0:
        return Walk(network, rules, np.zeros(network.num_nodes), np.zeros(0))
    if network.directed:
        link_flow, jumps = _teleporting(network, rules.teleportation_probability)
    else:
        link_flow, jumps = network.weight.copy(), None
    node_flow = sum_by(network.target, link_flow, network.num_nodes)
    if not network.directed:
        is_loop = network.source == network.target
        returning = np.where(is_loop, 0.0, link_flow) if is_loop.any() else link_flow
        node_flow += sum_by(network.source, returning, network.num_nodes)
    if network.is_feature is not None:
        # Half of all steps end on a feature, so the division below doubles the link flow.
        node_flow[network.is_feature] = 0.0
    total = node_flow.sum()
    link_flow /= total
    return Walk(network, rules, node_flow / total, link_flow, jumps)


def _teleporting(network: Network, probability: float) -> tuple[Floats, Jumps]:
    """Unrecorded teleportation to links (Lambiotte and Rosvall 2012), not yet normalized."""
    out_strength = sum_by(network.source, network.weight, network.num_nodes)
    jumps = Jumps(np.where(out_strength > 0, probability, 1.0), out_strength / out_strength.sum())
    # A weight can underflow to 0 beside one that is 1e308 times heavier.
    divisor, share = np.where(out_strength > 0, out_strength, 1.0), network.weight.copy()
    for links in slices(network.num_links):
        share[links] /= divisor.take(network.source[links])
    pagerank = PageRank(network, share * (1 - probability), jumps.landing)
    if not pagerank.settle(lambda: None):
        raise ValueError(
            f"The flow doesn't settle with teleportation_probability={probability}: "
            "the walker is trapped for too long in parts of this network. Use a higher probability."
        )
    rank = pagerank.ranks()
    for links in slices(network.num_links):
        share[links] *= rank.take(network.source[links])
    return share, jumps
