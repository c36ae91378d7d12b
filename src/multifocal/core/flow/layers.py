"""A walk on layers (De Domenico, Lancichinetti, Arenas and Rosvall 2015), never expanded."""

from typing import NamedTuple

import numpy as np

from multifocal.core.arrays import Floats, Indices
from multifocal.core.batches import sum_by
from multifocal.core.flow.rules import Layers, Rules
from multifocal.core.flow.similarity import similarities
from multifocal.core.flow.steps import arriving, as_arcs, by_source, leaving, ranks, ratio
from multifocal.core.flow.walk import Jumps, Relaxing, Walk
from multifocal.core.network import Network

#: Pairs of states between which the walker may relax. Each takes about 150 bytes in a search.
MAX_COUPLINGS = 50_000_000


class _Coupling(NamedTuple):
    """Each state's port, and how strongly each state is drawn to each port that it can reach."""

    port_of: Indices
    state: Indices
    port: Indices
    pull: Floats


def layered_walk(network: Network, rules: Rules, layers: Layers) -> Walk:
    assert rules.physical is not None
    size, (arcs, link_of_arc) = network.num_nodes, as_arcs(network)
    strength = leaving(arcs, arcs.weight)
    is_free = not layers.by_similarity and _reaches_all(layers)
    if is_free:
        states, physical = np.arange(size, dtype=np.int32), rules.physical
        coupling = _Coupling(physical, states, physical, sum_by(physical, strength, size)[physical])
    else:
        coupling = _limited(arcs, strength, rules.physical, layers)
    port_of, state, port, pull = coupling
    share_per_weight = ratio(1, sum_by(port_of, strength, size))[port_of]

    # A state that can only relax always does, and one that can't always stays.
    own: Floats = np.where(strength > 0, 1 - layers.relax_rate, 0.0)
    total_pull = sum_by(state, pull, size)
    row = own + layers.relax_rate * (total_pull > 0)
    own_per_weight = ratio(ratio(own, row), strength)
    to_port = ratio(layers.relax_rate, row)[state] * ratio(pull, total_pull[state])

    is_symmetric = is_free and not network.directed
    landing, probability = strength / strength.sum(), rules.teleportation_probability
    rank = landing
    if not is_symmetric:
        # Ports are further nodes, through which the walker passes without a jump.
        source = np.concatenate([arcs.source, state, size + port_of[arcs.source]])
        target = np.concatenate([arcs.target, size + port, arcs.target])
        staying = by_source(arcs, own_per_weight * (1 - probability))
        chance = np.concatenate(
            [staying, to_port * (1 - probability), by_source(arcs, share_per_weight)]
        )
        with_ports = Network(2 * size, source, target, chance, True)
        rank = ranks(with_ports, chance, np.append(landing, np.zeros(size)))[:size]
    rank = rank * (row > 0)
    rank /= rank.sum()

    own_per_weight *= rank
    to_port *= rank[state]
    arc_flow = by_source(
        arcs, own_per_weight + share_per_weight * sum_by(port, to_port, size)[port_of]
    )
    directions = np.bincount(link_of_arc)
    link_flow = sum_by(link_of_arc.astype(np.int32), arc_flow, network.num_links) / directions
    jumps = None if is_symmetric else Jumps(np.where(row > 0, probability, 1.0), landing)
    relaxing = Relaxing(
        port_of, share_per_weight, own_per_weight, state, port, to_port, is_symmetric
    )
    return Walk(network, rules, arriving(arcs, arc_flow), link_flow, jumps, relaxing)


def _reaches_all(layers: Layers) -> bool:
    return layers.limit is None or min(layers.limit) >= int(layers.layer_of.max())


def _limited(arcs: Network, strength: Floats, physical: Indices, layers: Layers) -> _Coupling:
    """Each state is a port, and draws those of its node's states that are in reach."""
    count = int(layers.layer_of.max()) + 1
    back, forward = (min(each, count) for each in layers.limit or (count, count))
    keys = physical.astype(np.int64) * 3 * count + layers.layer_of
    order = np.argsort(keys).astype(np.int32)
    keys = keys[order]
    first = keys.searchsorted(keys - back)
    reach = keys.searchsorted(keys + forward, "right") - first
    if (total := int(reach.sum())) > MAX_COUPLINGS:
        raise ValueError(
            f"these options couple {total:,} pairs of states, and the limit is {MAX_COUPLINGS:,}. "
            f"Pass a {'lower ' if layers.limit else ''}relax_limit, such as 2."
        )
    state = order.repeat(reach)
    port = order[np.arange(total) + (first - (reach.cumsum() - reach)).repeat(reach)]
    pull = strength[port]
    if layers.by_similarity:
        pull = similarities(arcs, by_source(arcs, ratio(1, strength)), physical, state, port)
    drawn = pull > 0
    return _Coupling(np.arange(len(order), dtype=np.int32), state[drawn], port[drawn], pull[drawn])
