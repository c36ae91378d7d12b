"""Networks that might as well have been observed (Rosvall and Bergstrom 2010)."""

from __future__ import annotations

import warnings
from typing import NamedTuple

import numpy as np

from multifocal.adapters.edge_list import Floats
from multifocal.analysis.searches import Trial, run_trial
from multifocal.core.batches import sum_by
from multifocal.core.flow import walk_flow
from multifocal.core.network import Network, merge_edges
from multifocal.prepared import Prepared
from multifocal.runner import Tick
from multifocal.trials import Searcher, Solution

#: NumPy draws from no Poisson distribution with a mean near 2**63.
MAX_COUNT = 1e18


class Observed(NamedTuple):
    """The links, and how often each was seen. The network's own weights are only relative."""

    network: Network
    counts: Floats
    teleportation_probability: float


def observed(prepared: Prepared) -> Observed:
    """Read the weights as counts."""
    kept = prepared.link_of_edge >= 0
    link, weight = prepared.link_of_edge[kept], prepared.edges.weight[kept]
    counts = sum_by(link, weight, prepared.network.num_links)
    if counts.max(initial=0) > MAX_COUNT:
        raise ValueError(f"resample=True takes counts up to {MAX_COUNT:g}, not {counts.max():g}")
    if len(fractions := weight[weight != weight.round()]):
        warnings.warn(
            f"resample=True reads weights as counts of events, but some aren't whole numbers, "
            f"such as {fractions[0]:g}. The noise then depends on the weights' unit.",
            stacklevel=3,
        )
    return Observed(prepared.network, counts, prepared.model.teleportation_probability)


def run_resampled(data: Observed, trial: Trial, tick: Tick) -> Solution:
    """Search a network whose weights are drawn from Poisson distributions around the counts."""
    links, (_, seed, _) = data.network, trial
    # Unlike NumPy's newer generators, this one promises the same stream in every version.
    counts = np.random.RandomState(divmod(seed, 2**32)).poisson(data.counts).astype(np.float64)
    network, _ = merge_edges(
        links.num_nodes, links.source, links.target, counts, links.directed, True, links.is_feature
    )
    return run_trial(Searcher(walk_flow(network, data.teleportation_probability)), trial, tick)
