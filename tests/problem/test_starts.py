"""Trials that start from a given solution."""

import math

import networkx as nx
import pytest
from support.plain import flow_of, plain_codelength, tree_of

from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task
from multifocal.problem.trials import best_solution
from multifocal.workers.runner import Runner


@pytest.mark.parametrize("num_trials", [1, 3])
def test_trials_keep_a_start_that_is_better_than_what_they_find_alone(num_trials):
    """On a long cycle, a search from single nodes leaves arcs of uneven length."""
    flow = flow_of(4096, list(nx.cycle_graph(4096).edges))
    arcs = [tuple(node // size for size in (1024, 256, 64, 16, 4)) for node in range(4096)]
    task, start = Task(math.inf, 1.0, True), tree_of(arcs)
    best = best_solution(
        Searcher(flow), task, Runner(), seed=0, num_trials=num_trials, initial=start
    )
    assert best.codelength <= plain_codelength(flow, arcs) + 1e-12
