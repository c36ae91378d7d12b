"""Networks that might as well have been observed (Rosvall and Bergstrom 2010)."""

from __future__ import annotations

import warnings
from typing import NamedTuple

import numpy as np

from multifocal.core.arrays import Floats
from multifocal.core.batches import sum_by
from multifocal.core.context import Tick
from multifocal.core.flow.making import make_walk
from multifocal.core.flow.rules import Rules
from multifocal.core.network import Network, merge_edges
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Solution
from multifocal.problem.problem import Problem
from multifocal.problem.trials import Trial, run_trial

#: NumPy draws from no Poisson distribution with a mean near 2**63.
MAX_COUNT = 1e18


class Observed(NamedTuple):
    """The links, and how often each was seen. The network's own weights are only relative."""

    network: Network
    counts: Floats
    rules: Rules


def observed(problem: Problem) -> Observed:
    """Read the weights as counts."""
    kept = problem.link_of_edge >= 0
    link, weight = problem.link_of_edge[kept], problem.edges.weight[kept]
    counts = sum_by(link, weight, problem.network.num_links)
    if counts.max(initial=0) > MAX_COUNT:
        raise ValueError(f"resample=True takes counts up to {MAX_COUNT:g}, not {counts.max():g}")
    if len(fractions := weight[weight != weight.round()]):
        warnings.warn(
            f"resample=True reads weights as counts of events, but some aren't whole numbers, "
            f"such as {fractions[0]:g}. The noise then depends on the weights' unit.",
            stacklevel=3,
        )
    return Observed(problem.network, counts, problem.walk.rules)


def run_resampled(data: Observed, trial: Trial, tick: Tick) -> Solution:
    """Search a network whose weights are drawn from Poisson distributions around the counts."""
    links, (_, seed, _) = data.network, trial
    # Unlike NumPy's newer generators, this one promises the same stream in every version.
    counts = np.random.RandomState(divmod(seed, 2**32)).poisson(data.counts).astype(np.float64)
    network, _ = merge_edges(
        links.num_nodes, links.source, links.target, counts, links.directed, True, links.is_feature
    )
    return run_trial(Searcher(make_walk(network, data.rules)), trial, tick)
