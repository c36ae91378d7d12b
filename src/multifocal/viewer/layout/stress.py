"""Stress majorization (Gansner, Koren and North 2004): page distances follow path lengths."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist

from multifocal.core.arrays import Floats, Indices
from multifocal.viewer.layout.packing import node_room, separate

#: With room to pass each other in extra dimensions, parts get caught in fewer tangles.
START_DIMENSIONS = 4
FLATTENING_STEPS = 25
TOLERANCE = 3e-4


def stress_layout(links: sparse.csr_array, community: Indices, flatness: float) -> Floats:
    """Lay out a small connected network, with neighbours about 1 apart."""
    degree = np.diff(links.indptr)
    source, target = links.nonzero()
    # Links are longer where more of them need room.
    length = (degree[source] * degree[target] / 4.0) ** 0.2
    lengths = sparse.csr_array((length, (source, target)), shape=links.shape)
    position = embedded(lengths, community, berth=1.3 - 1.2 * flatness, most_steps=300)
    separate(position, node_room(links), community, rounds=10)
    return position


def embedded(
    lengths: sparse.csr_array, community: Indices, berth: float, most_steps: int
) -> Floats:
    """Place the nodes of a connected network whose links have these lengths.

    Nodes of different communities keep further apart than their paths say, by `berth` times the
    usual distance within those communities.
    """
    distance = dijkstra(lengths)
    count = len(distance)
    strangers = community[:, None] != community
    group = np.unique(community, return_inverse=True)[1]
    span = np.bincount(group, (distance * ~strangers).sum(axis=1)) / np.bincount(group) ** 2
    distance += strangers * berth * np.sqrt(np.outer(span[group], span[group]))
    pull = np.divide(1, distance, out=np.zeros_like(distance), where=distance > 0)
    weight = pull**2 * np.where(strangers, 1, 1 + berth)
    pull = weight * distance
    # The constant pins the centre, without which the Laplacian has no inverse.
    solve = np.linalg.inv(np.diag(weight.sum(axis=1)) - weight + weight.mean())
    position = _classical_scaling(distance)
    # Nodes with the same neighbours start on one spot, and nothing else would part them.
    position += np.random.default_rng(0).normal(0, 0.05 * lengths.data.min(), position.shape)
    for step in range(most_steps):
        if step < FLATTENING_STEPS:
            position[:, 2:] *= 1 - step / FLATTENING_STEPS
        else:
            position = position[:, :2]
        ratio = cdist(position, position)
        ratio += 1e-12
        np.divide(pull, ratio, out=ratio)
        before = position
        position = solve @ (ratio.sum(axis=1)[:, None] * position - ratio @ position)
        moved = np.abs(position - before).sum() / count
        if step > FLATTENING_STEPS and moved < TOLERANCE * lengths.data.mean():
            break
    return np.ascontiguousarray(position[:, :2])


def _classical_scaling(distance: Floats) -> Floats:
    count = len(distance)
    products = -0.5 * distance**2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1)[:, None]
    values, vectors = np.linalg.eigh(products)
    kept = slice(None, -1 - min(count, START_DIMENSIONS), -1)
    position: Floats = vectors[:, kept] * np.sqrt(np.abs(values[kept]))
    return position
