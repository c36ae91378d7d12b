"""Each step of a multilevel search, on a fault that it is there to mend."""

import math
import random
from itertools import combinations
from statistics import mean

import networkx as nx
import pytest
from support.plain import context, flow_of, paths_in, plain_codelength, tree_of

from multifocal.core.arrays import index_vec
from multifocal.core.search.hierarchy import hierarchy_of, pruned
from multifocal.core.search.level import node_level
from multifocal.core.search.multilevel import refine_above
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task, score

TASK = Task(math.inf, 1.0, True)
SEEDS = range(3)
ROUNDING = 1e-12


def flow_on(graph):
    return flow_of(len(graph), list(graph.edges))


def nested_cliques():
    """A ring of four groups, each of five cliques of five nodes, with a link between any two."""
    graph = nx.disjoint_union_all(nx.complete_graph(5) for _ in range(20))
    for first in range(0, 100, 25):
        pairs = combinations(range(5), 2)
        graph.add_edges_from((first + 5 * a + b, first + 5 * b + a) for a, b in pairs)
        graph.add_edge(first, (first + 31) % 100)
    return flow_on(graph)


PLANTED = [(node // 25, node // 5) for node in range(100)]
FAULTS = {
    "no groups": [(clique,) for _, clique in PLANTED],
    "no cliques": [(group,) for group, _ in PLANTED],
    "modules across cliques": [(node // 25, node % 5) for node in range(100)],
    "a node in another group": [PLANTED[30], *PLANTED[1:]],
    "a clique in another group": [(1, 0)] * 5 + PLANTED[5:],
}


def sierpinski():
    """Triangles of triangles, four deep."""
    graph = nx.complete_graph(3)
    for size in (3, 9, 27):
        graph = nx.disjoint_union_all([graph] * 3)
        corner = size // 2
        pairs = combinations(range(3), 2)
        graph.add_edges_from((a * size + b * corner, b * size + a * corner) for a, b in pairs)
    return flow_on(graph)


def as_hierarchy(flow, paths):
    """Below the one component."""
    start = tree_of([(0, *path) for path in paths])
    home = index_vec(start.module_of + 1)
    return hierarchy_of(flow, start, home), home


@pytest.mark.parametrize("fault", FAULTS)
def test_a_trial_mends_its_start(fault):
    flow = nested_cliques()
    for seed in SEEDS:
        solution = Searcher(flow).trial(TASK, seed, tree_of(FAULTS[fault]))
        assert solution.codelength <= plain_codelength(flow, PLANTED) + ROUNDING


@pytest.mark.parametrize("fault", FAULTS)
def test_recombination_mends_a_fault_that_both_parents_have(fault):
    flow = nested_cliques()
    parent = score(flow, TASK, tree_of(FAULTS[fault]))
    for seed in SEEDS:
        child = Searcher(flow).recombined(TASK, parent, parent, seed)
        assert child.codelength <= plain_codelength(flow, PLANTED) + ROUNDING


@pytest.mark.parametrize(
    "start",
    [
        [(node // 9, node // 6) for node in range(81)],
        [(1, 4)] + [(node // 9, node // 3) for node in range(1, 81)],
    ],
    ids=["joined triangles", "a missing top layer and a stray node"],
)
def test_every_layer_of_a_fractal_is_found(start):
    flow = sierpinski()
    planted = plain_codelength(flow, [(node // 27, node // 9, node // 3) for node in range(81)])
    searcher = Searcher(flow)
    assert mean(searcher.trial(TASK, seed, tree_of(start)).codelength for seed in SEEDS) <= planted


def test_a_module_moves_to_another_branch_where_no_layer_is_searched_afresh():
    flow = nested_cliques()
    tree, home = as_hierarchy(flow, FAULTS["a clique in another group"])
    refine_above(tree, node_level(flow), home, context(), inside=True)
    paths = paths_in(pruned(tree, home, None))
    assert plain_codelength(flow, paths) <= plain_codelength(flow, PLANTED) + ROUNDING


def test_submodules_that_do_not_pay_are_pruned():
    flow = nested_cliques()
    halved = [(*path, node % 2) for node, path in enumerate(PLANTED)]
    paths = paths_in(pruned(*as_hierarchy(flow, halved), None))
    assert plain_codelength(flow, paths) == pytest.approx(plain_codelength(flow, PLANTED))


def even_arcs():
    """On a cycle, arcs of equal length beat the uneven ones that a search finds."""
    arcs = [(node // 64, node // 16, node // 4) for node in range(256)]
    return flow_on(nx.cycle_graph(256)), arcs


def test_a_start_that_is_better_than_a_fresh_search_loses_nothing():
    flow, arcs = even_arcs()
    for seed in SEEDS:
        solution = Searcher(flow).trial(TASK, seed, tree_of(arcs))
        assert solution.codelength <= plain_codelength(flow, arcs) + ROUNDING


def test_recombination_is_no_worse_than_either_parent_in_either_order():
    flow, arcs = even_arcs()
    good, bad = (score(flow, TASK, tree_of(paths)) for paths in (arcs, [(0,)] * 256))
    for parents in [(good, bad), (bad, good)]:
        child = Searcher(flow).recombined(TASK, *parents, 0)
        assert child.codelength <= plain_codelength(flow, arcs) + ROUNDING


def test_trials_on_a_small_cycle_come_close_to_even_arcs():
    flow, arcs = even_arcs()
    found = mean(Searcher(flow).trial(TASK, seed).codelength for seed in range(4))
    assert found <= 1.01 * plain_codelength(flow, arcs)


def test_trials_on_a_small_tree_of_uneven_depth_beat_infomap():
    rng = random.Random(1)
    links = [(node, max(0, node - 1 - int(rng.random() * 6))) for node in range(1, 300)]
    searcher = Searcher(flow_of(300, links))
    infomap = 3.6283  # version 2.16.1, the mean over ten seeds
    assert mean(searcher.trial(TASK, seed).codelength for seed in range(4)) <= 0.992 * infomap
