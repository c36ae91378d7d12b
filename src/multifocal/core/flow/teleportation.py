"""Directed walks that teleport to links (Lambiotte and Rosvall 2012), or to given nodes."""

import numpy as np

from multifocal.core.flow.rules import Rules
from multifocal.core.flow.steps import arriving, by_source, leaving, ranks, ratio
from multifocal.core.flow.walk import Jumps, Walk
from multifocal.core.network import Network


def teleporting_walk(network: Network, rules: Rules) -> Walk:
    is_recorded, probability = rules.teleportation == "recorded", rules.teleportation_probability
    out_strength = leaving(network, network.weight)
    landing = rules.teleport_to
    if landing is None:
        landing = arriving(network, network.weight) if is_recorded else out_strength
    landing = landing / landing.max()  # so that the sum can't overflow
    landing /= landing.sum()
    jump_chance = np.where(out_strength > 0, probability, 1.0)
    step_chance = ratio(1 - probability, out_strength)
    rank = ranks(network, by_source(network, step_chance), landing)

    link_flow = by_source(network, rank * (step_chance if is_recorded else ratio(1, out_strength)))
    node_flow = arriving(network, link_flow)
    if is_recorded:
        node_flow += landing
    if not (total := node_flow.sum()):
        raise ValueError(
            "teleport_to is 0 on every node with an out-link, so the walker would never take a step"
        )
    node_flow /= total
    link_flow /= total
    jumps = Jumps(jump_chance, landing, jump_chance * node_flow if is_recorded else None)
    return Walk(network, rules, node_flow, link_flow, jumps)
