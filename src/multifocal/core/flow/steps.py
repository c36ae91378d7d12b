"""What all walks are made of: sums over links, and the ranks that steps and jumps lead to."""

import numpy as np

from multifocal.core.arrays import Floats, Integers
from multifocal.core.batches import slices, sum_by
from multifocal.core.context import no_tick
from multifocal.core.flow.pagerank import PageRank
from multifocal.core.network import Network


def arriving(network: Network, values: Floats) -> Floats:
    """For each node, the sum over the links into it. An undirected self-loop counts once."""
    sums = sum_by(network.target, values, network.num_nodes)
    if not network.directed:
        is_loop = network.source == network.target
        returning = np.where(is_loop, 0.0, values) if is_loop.any() else values
        sums += sum_by(network.source, returning, network.num_nodes)
    return sums


def leaving(network: Network, values: Floats) -> Floats:
    if network.directed:
        return sum_by(network.source, values, network.num_nodes)
    return arriving(network, values)


def by_source(network: Network, of_node: Floats) -> Floats:
    """Each link's weight, times its source's value."""
    values = np.empty(network.num_links)
    for links in slices(network.num_links):
        np.multiply(network.weight[links], of_node.take(network.source[links]), out=values[links])
    return values


def ratio(dividend: Floats | float, divisor: Floats) -> Floats:
    """0 where the divisor is. A weight can underflow beside one that is 1e308 times heavier."""
    quotient = np.zeros(len(divisor))
    np.divide(dividend, divisor, out=quotient, where=divisor > 1e-300)
    return quotient


def as_arcs(network: Network) -> tuple[Network, Integers]:
    """An undirected network's links and then their opposites, and the link that each arc is."""
    links = np.arange(network.num_links, dtype=np.int32)
    if network.directed:
        return network, links
    back = links[network.source != network.target]
    source = np.append(network.source, network.target[back])
    target = np.append(network.target, network.source[back])
    links = np.append(links, back)
    return Network(network.num_nodes, source, target, network.weight[links], True), links


def ranks(network: Network, chance: Floats, landing: Floats, stay: Floats | None = None) -> Floats:
    """Solve rank = landing + what steps bring, for the nodes that have a way out.

    `chance` is that of each link from its source, and `stay` that of a further step to itself.
    """
    pagerank = PageRank(network, chance, landing, stay)
    if not pagerank.settle(no_tick):
        raise ValueError(
            "The flow doesn't settle: the walker is trapped for too long in parts of this "
            "network. Use a higher teleportation_probability, or a stronger regularization."
        )
    return pagerank.ranks()
