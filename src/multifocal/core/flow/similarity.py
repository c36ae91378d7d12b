"""How alike a node's neighbours are in two layers (Aslak, Rosvall and Lehmann 2018)."""

import math

from mypy_extensions import i64

from multifocal.core.arrays import (
    Floats,
    Indices,
    float_array,
    float_vec,
    grouped,
    identity,
    index_array,
    index_vec,
    zeros,
)
from multifocal.core.network import Network


def similarities(
    arcs: Network, share: Floats, physical: Indices, one: Indices, other: Indices
) -> Floats:
    """One minus the Jensen-Shannon divergence, in bits, of each pair of states' out-links.

    Only the neighbours that they have in common add to it. Pairs of one state are together.
    """
    order, start = grouped(identity(len(share)), index_vec(arcs.source), arcs.num_nodes)
    neighbour = index_vec(physical[arcs.target[index_array(order)]])
    shares = float_vec(share[index_array(order)])
    ones, others = index_vec(one), index_vec(other)
    own, found = zeros(arcs.num_nodes), zeros(len(ones))
    for pair in range(len(ones)):
        state, partner = i64(ones[pair]), i64(others[pair])
        if pair == 0 or i64(ones[pair - 1]) != state:
            for arc in range(i64(start[state]), i64(start[state + 1])):
                own[i64(neighbour[arc])] = shares[arc]
        nats = 0.0
        for arc in range(i64(start[partner]), i64(start[partner + 1])):
            a, b = own[i64(neighbour[arc])], shares[arc]
            if a > 0.0 and b > 0.0:
                nats += a * math.log((a + b) / a) + b * math.log((a + b) / b)
        found[pair] = nats / math.log(4.0)
        if pair == len(ones) - 1 or i64(ones[pair + 1]) != state:
            for arc in range(i64(start[state]), i64(start[state + 1])):
                own[i64(neighbour[arc])] = 0.0
    return float_array(found)
