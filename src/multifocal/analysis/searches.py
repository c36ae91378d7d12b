"""What the analyses share: seeds, the job that workers run, and what is kept of each run."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from multifocal.adapters.edge_list import Indices
from multifocal.analysis.information import Labels
from multifocal.core.tree import Tree
from multifocal.prepared import Prepared
from multifocal.runner import Tick
from multifocal.trials import Searcher, Solution, Task

Array = TypeVar("Array", bound=NDArray[Any])

#: What to search for, the seed, and the tree to start from.
Trial = tuple[Task, int, Tree | None]


def run_trial(searcher: Searcher, trial: Trial, tick: Tick) -> Solution:
    return searcher.trial(*trial, tick=tick)


def trial_seeds(seed: int, count: int, purpose: object) -> list[int]:
    """Derive seeds that depend neither on the worker nor on what else is searched."""
    generator = random.Random(f"{seed} {purpose}")
    return [generator.getrandbits(62) for _ in range(count)]


def recorded_nodes(prepared: Prepared) -> Indices:
    """Return the core's nodes, without the features of a bipartite network."""
    network = prepared.network
    if network.is_feature is None:
        return np.arange(network.num_nodes, dtype=np.int32)
    return np.flatnonzero(~network.is_feature).astype(np.int32)


def component_labels(prepared: Prepared) -> Labels:
    """Return each of the core's nodes' connected component."""
    network = prepared.network
    return connected(network.num_nodes, network.source, network.target)


def connected(num_nodes: int, source: Labels, target: Labels) -> Labels:
    links = coo_array((np.ones(len(source)), (source, target)), (num_nodes, num_nodes))
    return np.asarray(connected_components(links, directed=False)[1])


def compact(labels: Labels) -> NDArray[Any]:
    """Store labels in the fewest bytes, since many runs are kept."""
    return labels.astype(np.min_scalar_type(labels.max(initial=0)))


def stacked(runs: Iterable[Labels]) -> Labels:
    return np.stack([compact(labels) for labels in runs])


def count_of(labels: Labels) -> int:
    return int(np.count_nonzero(np.bincount(labels)))


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array
