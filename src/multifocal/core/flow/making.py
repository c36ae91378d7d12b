"""The one place where flow is made. All else reads it from the walk."""

import numpy as np

from multifocal.core.context import Tick
from multifocal.core.flow.layers import layered_walk
from multifocal.core.flow.prior import regularized_walk
from multifocal.core.flow.rules import Rules
from multifocal.core.flow.steps import arriving
from multifocal.core.flow.teleportation import teleporting_walk
from multifocal.core.flow.walk import Walk
from multifocal.core.network import Network
from multifocal.core.rewiring import rewired


def make_walk(network: Network, rules: Rules) -> Walk:
    if rules.prior_strength and network.num_nodes > 1:
        return regularized_walk(network, rules)
    if network.num_links == 0:
        return Walk(network, rules, np.zeros(network.num_nodes), np.zeros(0))
    if rules.layers is not None:
        return layered_walk(network, rules, rules.layers)
    if network.directed and rules.teleportation != "none":
        return teleporting_walk(network, rules)
    node_flow = arriving(network, network.weight)
    if network.is_feature is not None:
        # Half of all steps end on a feature, so the division below doubles the link flow.
        node_flow[network.is_feature] = 0.0
    total = node_flow.sum()
    return Walk(network, rules, node_flow / total, network.weight / total)


def rewired_walk(walk: Walk, seed: int, tick: Tick) -> Walk:
    """The walk by the same rules on a random network with the same degrees."""
    layers = walk.rules.layers
    layer_of = None if layers is None else layers.layer_of
    return make_walk(rewired(walk.network, seed, tick, layer_of), walk.rules)
