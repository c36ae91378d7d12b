"""Variable Markov time (Edler et al. 2022): the walker runs faster where the network is sparse."""

import math

import numpy as np

from multifocal.core.arrays import FloatArray
from multifocal.core.batches import slices
from multifocal.core.flow import Flow
from multifocal.core.network import Network


def node_times(flow: Flow, damping: float, markov_time: float) -> FloatArray:
    """Each node's local time: `markov_time` at the densest node, and longer at the others."""
    network = flow.network
    if damping == math.inf or network.num_links == 0:
        return np.full(network.num_nodes, float(markov_time))
    total_degree = 2 * network.num_links - np.count_nonzero(network.source == network.target)
    effective_degree = np.maximum(1.0, flow.node_flow * total_degree)
    scale = np.maximum(1.0, _local_scale(effective_degree, damping))
    times: FloatArray = markov_time * (scale.max() / scale)
    return times


def link_times(network: Network, node_time: FloatArray) -> FloatArray:
    """A directed link runs at its source's time, an undirected one at its ends' shorter time."""
    times = np.empty(network.num_links)
    for links in slices(network.num_links):
        times[links] = node_time.take(network.source[links])
        if not network.directed:
            np.minimum(times[links], node_time.take(network.target[links]), out=times[links])
    return times


def time_scaled(flow: Flow, damping: float, markov_time: float) -> Flow:
    """Markov time multiplies link flow and leaves node flow alone."""
    if damping == math.inf:
        link_flow = flow.link_flow if markov_time == 1 else flow.link_flow * markov_time
    else:
        link_flow = link_times(flow.network, node_times(flow, damping, markov_time))
        link_flow *= flow.link_flow
    return Flow(flow.network, flow.node_flow, link_flow)


def _local_scale(degree: FloatArray, damping: float) -> FloatArray:
    """The Tsallis entropy of `degree` equal choices, shifted to be the degree at damping 0."""
    nats = np.log(degree)
    if damping != 1:
        with np.errstate(over="ignore"):  # a vast damping gives expm1(-inf), which is right
            nats = np.expm1((1 - damping) * nats) / (1 - damping)
    blend = damping * (2 - damping) if damping < 1 else 1.0
    scale: FloatArray = nats * (1 - blend + blend / math.log(2)) + (1 - blend)
    return scale
