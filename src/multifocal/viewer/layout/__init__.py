"""Positions for nodes that have none, the same each time.

A small component is laid out whole, so that distances on the page follow distances in the network.
A large one is shrunk along its communities until it is small, and unfolded again.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra
from threadpoolctl import threadpool_limits

from multifocal.core.arrays import Floats, Indices, Mask
from multifocal.core.network import Network
from multifocal.viewer.layout.multilevel import FEWEST_GROUPS, multilevel_layout
from multifocal.viewer.layout.packing import packed, sunflower
from multifocal.viewer.layout.stress import stress_layout

LARGEST_WHOLE = 600
#: Components beyond this many of the largest are arranged as plain discs, all in one step.
MOST_COMPONENTS = 100
#: So are those, past the first few, that have less than this share of the nodes.
FEW_COMPONENTS, SPECK = 10, 0.001
#: In a network larger than this, a component gets less care the less of the page it will take.
FULL_EFFORT = 1500
#: Of more links than this, a sample of those between communities will do: this many for each node.
MOST_LINKS, CROSSINGS_PER_NODE = 200_000, 0.5


# The matrices are too small to gain from threads, whose number would also change the rounding.
@threadpool_limits.wrap(limits=1, user_api="blas")  # type: ignore[untyped-decorator]
def layout(network: Network, levels: list[Indices]) -> Floats:
    """Return a row (x, y) for each node, from its community at each level, finest last."""
    links = _undirected(network, levels[-1])
    component = connected_components(links, connection="strong")[1]
    sizes = np.bincount(component)
    order = np.lexsort((levels[-1], component))
    starts = np.cumsum(sizes) - sizes
    position = np.empty((network.num_nodes, 2))
    position[order] = sunflower(np.arange(len(order)) - starts[component[order]])
    for rank, number in enumerate(np.argsort(-sizes, kind="stable")[:MOST_COMPONENTS]):
        is_speck = rank >= FEW_COMPONENTS and sizes[number] < SPECK * network.num_nodes
        if sizes[number] < 2 or is_speck:
            break
        nodes = np.sort(order[starts[number] : starts[number] + sizes[number]])
        part = links if len(sizes) == 1 else links[nodes][:, nodes]
        effort = min(1.0, np.sqrt(max(len(nodes), FULL_EFFORT) / network.num_nodes))
        if len(nodes) <= max(LARGEST_WHOLE * effort, FEWEST_GROUPS):
            placed = stress_layout(part, levels[-1][nodes], _flatness(part))
        else:
            own_levels = [level[nodes] for level in levels]
            placed = multilevel_layout(part, own_levels, _flatness(part), effort)
        position[nodes] = _lying_flat(placed)
    return packed(position, component)


def _undirected(network: Network, community: Indices) -> sparse.csr_array:
    """Return the symmetric matrix of weights, without self-loops."""
    source, target, weight = network.source, network.target, network.weight
    kept = source != target
    if network.num_links > MOST_LINKS:
        sampled, weight = _sample(network, community)
        kept &= sampled
    # A weight that vanishes in single precision would cut its link.
    weight = np.maximum(weight[kept], 1e-12).astype(np.float32)
    links = sparse.csr_array((weight, (source[kept], target[kept])), shape=(network.num_nodes,) * 2)
    return sparse.csr_array(links + links.T)


def _sample(network: Network, community: Indices) -> tuple[Mask, Floats]:
    """Return links that leave the components whole, and weights that make up for the others."""
    source, target, count = network.source, network.target, network.num_nodes
    crossing = community.take(source) != community.take(target)
    most = CROSSINGS_PER_NODE * count
    if np.count_nonzero(crossing) <= most:
        return np.ones(len(source), np.bool_), network.weight
    chance = np.minimum(network.weight * (most / network.weight[crossing].sum()), 1)
    chance[~crossing] = 1
    kept = np.random.default_rng(0).random(len(chance)) < chance
    ends = source[kept], target[kept]
    sample = sparse.csr_array((np.ones(len(ends[0]), np.bool_), ends), shape=(count, count))
    piece = connected_components(sample, directed=False)[1]
    bridges = piece.take(source) != piece.take(target)
    return kept | bridges, network.weight / np.where(kept, chance, 1)


def _flatness(links: sparse.csr_array) -> float:
    """From 0 for a small world, which has no shape but its communities, to 1 for a map.

    In a plane, paths grow as the root of the number of nodes. In a small world they hardly grow.
    """
    count = links.shape[0]
    starts = np.linspace(0, count - 1, 1 if count > 20_000 else 8).astype(int)
    hops = dijkstra(links, indices=starts, unweighted=True).mean()
    return float(np.interp(np.log(hops) / np.log(count), [0.3, 0.42], [0, 1]))


def _lying_flat(position: Floats) -> Floats:
    """Turn the points so that their box is as low as it can be: pages are wider than high."""
    points = position[:, 0] + 1j * position[:, 1]
    turns = np.exp(1j * np.linspace(0, np.pi, 180, endpoint=False))
    sample = points[:: 1 + len(points) // 2000]
    points = points * turns[np.ptp(np.outer(turns, sample).imag, axis=1).argmin()]
    return np.column_stack([points.real, points.imag])
