"""Variable Markov time (Edler et al. 2022): the walker runs faster where the network is sparse."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from multifocal.core.arrays import Floats
from multifocal.core.batches import slices
from multifocal.core.flow.walk import Walk
from multifocal.core.network import Network


@dataclass(frozen=True, eq=False)
class Times:
    """The local Markov time of each node, and of each link."""

    network: Network
    node: Floats

    @cached_property
    def link(self) -> Floats:
        """A directed link runs at its source's time, an undirected one at its ends' shorter."""
        network = self.network
        times = np.empty(network.num_links)
        for links in slices(network.num_links):
            times[links] = self.node.take(network.source[links])
            if not network.directed:
                np.minimum(times[links], self.node.take(network.target[links]), out=times[links])
        return times


def local_times(walk: Walk, damping: float, markov_time: float) -> Times:
    """`markov_time` at the densest node, and longer at the others."""
    network = walk.network
    if damping == math.inf or network.num_links == 0:
        return Times(network, np.full(network.num_nodes, float(markov_time)))
    total_degree = 2 * network.num_links - np.count_nonzero(network.source == network.target)
    effective_degree = np.maximum(1.0, walk.node_flow * total_degree)
    scale = np.maximum(1.0, _local_scale(effective_degree, damping))
    return Times(network, markov_time * (scale.max() / scale))


def time_scaled(walk: Walk, damping: float, markov_time: float) -> Walk:
    """Markov time multiplies link flow and leaves node flow alone. Local time skips the jumps."""
    if damping == math.inf and markov_time == 1:
        return walk
    jumps, relaxing = walk.jumps, walk.relaxing
    time = markov_time if damping == math.inf else local_times(walk, damping, markov_time).link
    if jumps is not None and jumps.flow is not None:
        jumps = replace(jumps, flow=jumps.flow * markov_time)
    if relaxing is not None:
        relaxing = replace(relaxing, link_time=time)
    # The times are needed no longer, unless there are layers.
    reused = time if isinstance(time, np.ndarray) and relaxing is None else None
    link_flow = np.multiply(walk.link_flow, time, out=reused)
    return replace(walk, link_flow=link_flow, jumps=jumps, relaxing=relaxing)


def _local_scale(degree: Floats, damping: float) -> Floats:
    """The Tsallis entropy of `degree` equal choices, shifted to be the degree at damping 0."""
    nats = np.log(degree)
    if damping != 1:
        with np.errstate(over="ignore"):  # a vast damping gives expm1(-inf), which is right
            nats = np.expm1((1 - damping) * nats) / (1 - damping)
    blend = damping * (2 - damping) if damping < 1 else 1.0
    scale: Floats = nats * (1 - blend + blend / math.log(2)) + (1 - blend)
    return scale
