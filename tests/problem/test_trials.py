import math
import pickle

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import make_moons
from sklearn.neighbors import kneighbors_graph
from support import generated
from support.plain import (
    dampings,
    flat,
    flow_of,
    flows,
    graph_of,
    markov_times,
    paths_in,
    plain_codelength,
    seeds,
)

import multifocal as mf
from multifocal.core.flow.markov_time import time_scaled
from multifocal.core.search.damping import choose_damping
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task
from multifocal.problem.trials import best_solution
from multifocal.workers.runner import Runner


def best(searcher, task, seed=0, **options):
    return best_solution(searcher, task, Runner(), seed=seed, **options)


def searcher_of(graph):
    return Searcher(flow_of(len(graph), list(graph.edges), graph.is_directed()))


def connected_partitions(graph):
    def partitions(size):
        if size == 0:
            return [[]]
        return [[*rest, last] for rest in partitions(size - 1) for last in range(len({*rest}) + 1)]

    for labels in partitions(len(graph)):
        sets = nx.utils.UnionFind(graph)
        for u, v in graph.edges:
            if labels[u] == labels[v]:
                sets.union(u, v)
        if len({sets[node] for node in graph}) == len(set(labels)):
            yield labels


@settings(max_examples=60)
@given(flows(8), dampings, markov_times)
def test_small_graphs_get_the_best_partition_that_enumeration_finds(flow, damping, markov_time):
    scaled = time_scaled(flow, damping, markov_time)
    partitions = connected_partitions(graph_of(flow.network))
    least = min(plain_codelength(scaled, flat(labels)) for labels in partitions)
    assert best(Searcher(flow), Task(damping, markov_time, False)).codelength <= least + 1e-12


@settings(max_examples=50)
@given(flows(25), st.builds(Task, dampings, markov_times, st.booleans()), seeds)
def test_the_reported_codelength_is_that_of_the_tree(flow, task, seed):
    solution = best(Searcher(flow), task, seed, num_trials=2)
    scaled = time_scaled(flow, task.damping, task.markov_time)
    expected = plain_codelength(scaled, paths_in(solution.tree))
    assert solution.codelength == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("hierarchical", [False, True])
@pytest.mark.parametrize("size", [60, 1200])
def test_earlier_searches_change_no_result(size, hierarchical):
    used = searcher_of(nx.powerlaw_cluster_graph(size, 2, 0.8, seed=1))
    task = Task(choose_damping(used).value, 1.0, hierarchical)
    used.trial(Task(0.0, 2.0, True), 5)
    fresh = pickle.loads(pickle.dumps(used))
    one, other = (best(searcher, task, num_trials=1) for searcher in (used, fresh))
    assert paths_in(one.tree) == paths_in(other.tree)


def test_recombination_beats_the_best_of_its_trials():
    searcher = searcher_of(nx.convert_node_labels_to_integers(nx.hexagonal_lattice_graph(27, 27)))
    task = Task(math.inf, 1.0, False)
    restarts = min(searcher.trial(task, seed).codelength for seed in range(8))
    assert best(searcher, task, num_trials=4).codelength < restarts


@pytest.mark.parametrize("size", [8, 30])
def test_cliques_are_found_at_times_too_short_for_any_pair_to_pay(size):
    searcher = searcher_of(nx.ring_of_cliques(6, size))
    solution = searcher.trial(Task(math.inf, 0.6, False), 0)
    cliques = flat(node // size for node in range(6 * size))
    scaled = time_scaled(searcher.walk, math.inf, 0.6)
    assert solution.codelength <= plain_codelength(scaled, cliques) + 1e-12


def test_a_long_chain_between_large_cliques_is_cut_as_finely_as_pays():
    searcher = searcher_of(nx.barbell_graph(50, 50))
    fives = flat([-1] * 50 + [step // 5 for step in range(50)] + [-2] * 50)
    expected = plain_codelength(searcher.walk, fives)
    assert best(searcher, Task(math.inf, 1.0, False)).codelength <= expected + 2e-4


# Infomap 2.16.1's mean over ten seeds: two-level and multilevel, at constant time and damping 1.
INFOMAP_CODELENGTHS = {
    generated.streets: (5.2705, 5.4274, 4.6625, 4.8214),
    generated.hubs: (7.0717, 8.6897, 6.6277, 8.6897),
    generated.citations: (6.0687, 8.2605, 5.78, 8.1341),
}
TASKS = [Task(damping, 1.0, deep) for deep in (False, True) for damping in (math.inf, 1.0)]


@pytest.mark.parametrize("generate", INFOMAP_CODELENGTHS, ids=lambda generate: generate.__name__)
def test_single_trials_on_generated_networks_keep_their_codelengths(generate):
    searcher = searcher_of(generate())
    for task, bits in zip(TASKS, INFOMAP_CODELENGTHS[generate], strict=True):
        mean = sum(searcher.trial(task, seed).codelength for seed in (0, 1)) / 2
        has_hubs = generate is not generated.streets
        assert mean <= (0.985 if has_hubs and task.damping == 1 else 1.004) * bits


def test_at_a_long_time_two_clusters_dont_merge_over_a_ragged_border():
    points, groups = make_moons(5000, noise=0.08, random_state=109)
    nearest = kneighbors_graph(points, 15)
    matrix, model = nearest.maximum(nearest.T), {"damping": 1, "markov_time": 180}
    planted = mf.codelength(matrix, groups, **model)
    for seed in range(3):
        assert (
            mf.community_vmt(matrix, num_trials=1, seed=seed, **model).codelength <= planted + 0.01
        )
