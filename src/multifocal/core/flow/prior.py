"""Regularized flow (Smiljanić, Blöcker, Edler and Rosvall 2021): a weak link joins every pair."""

import math

import numpy as np

from multifocal.core.arrays import Floats
from multifocal.core.flow.rules import Rules
from multifocal.core.flow.steps import arriving, by_source, leaving, ranks, ratio
from multifocal.core.flow.walk import Jumps, Walk
from multifocal.core.network import Network


def regularized_walk(network: Network, rules: Rules) -> Walk:
    size, is_feature = network.num_nodes, network.is_feature
    ones = np.broadcast_to(1.0, network.num_links)
    strength, degree = leaving(network, network.weight), leaving(network, ones)
    usual_out = _usual_weights(strength, degree)
    usual_in = _usual_weights(arriving(network, network.weight), arriving(network, ones))
    mean_weight = strength.sum() / degree.sum() if network.num_links else 1.0

    if is_feature is None:
        choices = size if rules.self_loops else size - 1
        landing, reached = usual_in / usual_in.sum(), usual_in.sum()
    else:
        choices = max(1, min(int(is_feature.sum()), int((~is_feature).sum())))
        of_side = np.bincount(is_feature, usual_in, 2)
        landing, reached = usual_in / of_side[1 * is_feature], of_side[1 - is_feature]
    # Each node's prior links together, with the one to itself, which may then be taken away.
    prior = rules.prior_strength * math.log(size) / choices * usual_out * reached / mean_weight
    to_itself = prior * landing * (is_feature is None and not rules.self_loops)
    total = strength + prior - to_itself

    if network.directed:
        step_chance = by_source(network, 1 / total)
        node_flow = ranks(network, step_chance, landing, -to_itself / total)
    else:
        node_flow = total.copy()
    per_weight = node_flow / total
    if is_feature is not None:
        node_flow[is_feature] = 0.0
    per_weight /= node_flow.sum() or 1
    node_flow /= node_flow.sum() or 1
    jumps = Jumps(1 - strength / total, landing, per_weight * prior)
    return Walk(network, rules, node_flow, by_source(network, per_weight), jumps)


def _usual_weights(strength: Floats, degree: Floats) -> Floats:
    """Each node's mean link weight, or the smallest of the others' if it has no links."""
    mean = ratio(strength, degree)
    return np.where(mean > 0, mean, mean[mean > 0].min() if mean.any() else 1.0)
