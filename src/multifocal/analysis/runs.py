"""What the analyses share: seeds, and what is kept of each run."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from multifocal.core.arrays import Indices, Integers
from multifocal.core.search.searcher import Searcher
from multifocal.problem.problem import Problem


def run_seeds(seed: int, count: int, purpose: object) -> list[int]:
    """Derive seeds that depend neither on the worker nor on what else is searched."""
    generator = random.Random(f"{seed} {purpose}")
    return [generator.getrandbits(62) for _ in range(count)]


def recorded_nodes(problem: Problem) -> Indices:
    """Return the nodes, without the features of a bipartite network."""
    network = problem.network
    if network.is_feature is None:
        return np.arange(network.num_nodes, dtype=np.int32)
    return np.flatnonzero(~network.is_feature).astype(np.int32)


def component_labels(problem: Problem) -> Integers:
    """Return each node's connected component."""
    return Searcher(problem.walk).components()


def connected(num_nodes: int, source: Integers, target: Integers) -> Integers:
    links = coo_array((np.ones(len(source)), (source, target)), (num_nodes, num_nodes))
    return np.asarray(connected_components(links, directed=False)[1])


def compact(labels: Integers) -> NDArray[Any]:
    """Store labels in the fewest bytes, since many runs are kept."""
    return labels.astype(np.min_scalar_type(labels.max(initial=0)))


def stacked(runs: Iterable[Integers]) -> Integers:
    return np.stack([compact(labels) for labels in runs])


def count_of(labels: Integers) -> int:
    return int(np.count_nonzero(np.bincount(labels)))
