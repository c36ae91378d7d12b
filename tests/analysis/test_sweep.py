import math
import pickle
from itertools import combinations, pairwise

import igraph
import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score

import multifocal as mf
from multifocal.analysis import scan
from multifocal.analysis.sweep.scales import plateaus
from multifocal.core.search.scale import Visited
from multifocal.options import checked_model
from multifocal.problem.reading import read_problem


@pytest.fixture(scope="module")
def nested():
    return mf.examples.nested_hierarchy((4, 4))


@pytest.fixture(scope="module")
def scales(nested):
    return mf.sweep(nested)


def as_sets(communities):
    return set(map(frozenset, communities))


def test_the_default_range_runs_from_fine_to_a_handful(scales):
    assert np.diff(np.log(scales.values)) == pytest.approx(
        np.log(scales.values[1] / scales.values[0])
    )
    assert len(scales[0]) > 16
    assert len(scales[-1]) < 4
    assert [result.markov_time for result in scales] == list(scales.values)


def test_robust_gives_the_planted_groups_and_supergroups(nested, scales):
    planted = [as_sets(mf.examples.planted_communities(nested, level)) for level in (1, 2)]
    assert [as_sets(result) for result in sorted(scales.robust, key=len)] == planted
    for result, (low, high) in zip(scales.robust, scales.robust_ranges, strict=True):
        assert low < result.markov_time < high
    assert "robust: 16 communities" in repr(scales)


@pytest.mark.parametrize("seed", range(3))
def test_robust_gives_both_scales_of_a_random_block_model(seed):
    group = np.arange(12)
    density = np.where(group[:, None] // 4 == group // 4, 0.04, 0.002)
    np.fill_diagonal(density, 0.7)
    G = nx.stochastic_block_model([16] * 12, density, seed=seed)
    groups, supergroups = sorted(mf.sweep(G, num_trials=4).robust[:2], key=len, reverse=True)
    assert mf.similarity(groups, {node: node // 16 for node in G}) == 1
    assert mf.similarity(supergroups, {node: node // 64 for node in G}) == 1


@pytest.mark.parametrize(
    "G", [nx.complete_graph(8), nx.empty_graph(0), nx.empty_graph(3), nx.path_graph(2)]
)
def test_a_graph_without_structure_has_no_robust_solution(G):
    scales = mf.sweep(G)
    assert scales.robust == []
    assert "no solution is robust" in repr(scales)
    assert len(scales.closest(1)) == nx.number_connected_components(G)


def test_separate_components_are_a_robust_solution():
    G = nx.disjoint_union_all([nx.complete_graph(5)] * 3)
    assert [len(result) for result in mf.sweep(G).robust] == [3]


def test_small_components_beside_a_main_one_change_nothing(nested):
    G = nx.disjoint_union_all([nested, *[nx.path_graph(2)] * 60, nx.empty_graph(200)])
    assert sorted(len(result) - 260 for result in mf.sweep(G, num_trials=3).robust) == [4, 16]


def test_a_solution_that_persists_is_not_robust_if_the_runs_disagree():
    times, halves = np.geomspace(1, 4, 5), [np.arange(10) // 5] * 5
    visited = Visited(
        read_problem(nx.barbell_graph(5, 0), checked_model({})).walk, np.zeros(10, int)
    )
    assert plateaus("markov_time", times, halves, np.full(5, 0.95), visited) == [(2, 0, 4)]
    assert plateaus("markov_time", times, halves, np.full(5, 0.5), visited) == []


def test_no_neighbours_solution_is_better():
    G = nx.grid_2d_graph(12, 12)
    scales = mf.sweep(G, np.geomspace(1, 2, 12), num_trials=1, variable=False)
    for pair in pairwise(scales):
        for own, other in (pair, pair[::-1]):
            assert own.codelength == pytest.approx(mf.codelength(G, own))
            assert own.codelength <= mf.codelength(G, other, markov_time=own.markov_time) + 1e-10
    assert np.isnan(scales.agreement).all()


def test_the_best_run_is_kept_and_agreement_is_the_runs_mean_ami(monkeypatch):
    runs, run_trial = [], scan.run_trial
    monkeypatch.setattr(scan, "run_trial", lambda *a: runs.append(run_trial(*a)) or runs[-1])
    scales = mf.sweep(nx.grid_2d_graph(9, 9), [1], num_trials=6)
    scores = [
        adjusted_mutual_info_score(a.tree.module_of, b.tree.module_of)
        for a, b in combinations(runs, 2)
    ]
    assert len(runs) == 6
    assert scales[0].codelength == min(run.codelength for run in runs)
    assert scales.agreement[0] == pytest.approx(np.mean(scores))


def test_agreement_waits_until_it_is_asked_for(nested, monkeypatch):
    monkeypatch.setattr("multifocal.analysis.sweep.result.mean_ami", lambda *_: 1 / 0)
    scales = mf.sweep(nested, [1, 2])
    with pytest.raises(ZeroDivisionError):
        _ = scales.agreement


def test_results_keep_the_order_of_the_given_values(nested):
    scales = mf.sweep(nested, iter([8, 0.5, 1, 6, 1]))
    table = scales.to_pandas()
    assert list(table["markov_time"]) == [8, 0.5, 1, 6, 1]
    assert list(table["communities"]) == [4, 16, 16, 4, 16]
    assert table["robust"].sum() == len(scales.robust) == 1
    assert scales.robust_ranges == [(0.5, 1)]
    assert "community_vmt" not in nested.nodes[0]


def test_a_sweep_along_damping_meets_the_published_codelengths():
    scales = mf.sweep(mf.examples.cliques_and_chain(), dampings=[0, 1, math.inf])
    assert [result.damping for result in scales] == [0, 1, math.inf]
    bits = [result.codelength for result in scales]
    assert bits == pytest.approx([3.384573, 3.384573, 3.340513], abs=1e-6)
    assert ([len(result) for result in scales.robust], scales.robust_ranges) == ([3], [(0, 1)])
    assert "automatically" not in repr(scales[1])


def test_closest_takes_a_stored_solution_where_there_is_one(scales):
    assert any(scales.closest(4) is result for result in scales)
    assert len(scales.closest(4)) == 4


def test_closest_searches_between_the_values(nested):
    scales = mf.sweep(nested, [1, 1000])
    between = scales.closest(4)
    assert as_sets(between) == as_sets(mf.examples.planted_communities(nested, 1))
    assert between.codelength == pytest.approx(mf.codelength(nested, between))
    assert [len(result) for result in scales] == [16, 1]
    assert len(scales.closest(500)) == 16


def test_closest_searches_up_to_an_infinite_damping():
    G = mf.examples.cliques_and_chain(10, 20)
    scales = mf.sweep(G, dampings=[0, math.inf])
    assert len(scales[0]) < 5 < len(scales[1])
    assert len(scales.closest(5)) == 5


def test_a_hierarchical_sweep_shows_its_level():
    g = igraph.Graph.from_networkx(mf.examples.nested_hierarchy((6, 6)))
    scales = mf.sweep(g, [0.7, 1], hierarchical=True, level=1, num_trials=3)
    assert [(len(result), len(result.at_level(2))) for result in scales] == [(6, 36)] * 2
    assert isinstance(scales.robust[0], igraph.VertexClustering)


def test_a_bipartite_network_finds_its_own_range():
    table = np.kron(np.eye(3), np.ones((8, 4))) + 0.01
    assert [len(result) for result in mf.sweep(table, features="rows").robust] == [3]


def test_it_can_be_stored_and_still_searches(nested):
    scales = mf.sweep(nested, [0.5, 1, 1000])
    again = pickle.loads(pickle.dumps(scales))
    assert again.to_pandas().equals(scales.to_pandas())
    assert again.closest(4).paths == scales.closest(4).paths
    assert again[0].found.problem is again[1].found.problem


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"markov_times": [1], "dampings": [1]}, "not both"),
        ({"markov_time": 2}, "markov_times="),
        ({"dampings": [1], "damping": 1}, "dampings="),
        ({"dampings": [1], "variable": False}, "variable=False"),
        ({"dampings": ["auto"]}, "only numbers"),
        ({"dampings": [-1]}, "each of dampings"),
        ({"markov_times": []}, "one number or more"),
        ({"markov_times": 2}, "sequence of numbers"),
        ({"markov_times": [0, 1]}, "each of markov_times must be above 0"),
        ({"num_trials": 0}, "num_trials"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.sweep(nx.path_graph(3), **options)
