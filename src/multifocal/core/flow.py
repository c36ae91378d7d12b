"""Where a random walker goes: the flow on each node and link at Markov time 1."""

from dataclasses import dataclass

import numpy as np

from multifocal.core.arrays import FloatArray
from multifocal.core.batches import slices, sum_by
from multifocal.core.network import Network
from multifocal.core.pagerank import PageRank


@dataclass(frozen=True, eq=False)
class Flow:
    """Visit rates of the nodes, and the flow along each link in one direction."""

    network: Network
    node_flow: FloatArray
    link_flow: FloatArray


def walk_flow(network: Network, teleportation_probability: float = 0.15) -> Flow:
    if network.num_links == 0:
        return Flow(network, np.zeros(network.num_nodes), np.zeros(0))
    if network.directed:
        link_flow = _directed_link_flow(network, teleportation_probability)
    else:
        link_flow = network.weight.copy()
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
    return Flow(network, node_flow / total, link_flow)


def _directed_link_flow(network: Network, teleportation_probability: float) -> FloatArray:
    """Unrecorded teleportation to links (Lambiotte and Rosvall 2012), not yet normalized."""
    out_strength = sum_by(network.source, network.weight, network.num_nodes)
    # A weight can underflow to 0 beside one that is 1e308 times heavier.
    divisor, share = np.where(out_strength > 0, out_strength, 1.0), network.weight.copy()
    for links in slices(network.num_links):
        share[links] /= divisor.take(network.source[links])
    pagerank = PageRank(network, share * (1 - teleportation_probability), out_strength)
    if not pagerank.settle(lambda: None):
        raise ValueError(
            f"The flow doesn't settle with teleportation_probability={teleportation_probability}: "
            "the walker is trapped for too long in parts of this network. Use a higher probability."
        )
    rank = pagerank.ranks()
    for links in slices(network.num_links):
        share[links] *= rank.take(network.source[links])
    return share
