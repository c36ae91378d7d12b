import copy
import math
import pickle
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pytest
from scipy.stats import skellam
from sklearn.metrics import adjusted_mutual_info_score

import multifocal as mf


@pytest.fixture(scope="module")
def grid():
    """A graph with many solutions that are about as good."""
    return nx.grid_2d_graph(7, 8)


@pytest.fixture(scope="module")
def found(grid):
    return mf.significance(grid, 20, discard=0.1, threshold=0.6, variable=False, markov_time=0.8)


def share_whole(found, nodes):
    columns = found.runs[:, [found.nodes.index(node) for node in nodes]]
    return (columns == columns[:, :1]).all(axis=1).mean()


def assert_cores_are_the_largest(found):
    flow = dict(zip(found.best.nodes, found.best.flow.node_flow, strict=True))
    for community, core in zip(found.best, found.cores, strict=True):
        nodes = [node for node in community if node in found.nodes]
        subsets = [s for size in range(len(nodes)) for s in combinations(nodes, size + 1)]
        valid = [set(s) for s in subsets if share_whole(found, s) >= found.threshold] or [set()]
        assert core in valid
        heaviest = max(sum(map(flow.get, subset)) for subset in valid)
        assert sum(map(flow.get, core)) == pytest.approx(heaviest)


def test_cores_are_those_that_enumeration_finds(found):
    assert sum(map(len, found.cores)) < len(found.nodes)
    assert_cores_are_the_largest(found)


def test_support_and_separation_follow_from_the_runs(found):
    for node, community, support in zip(
        found.nodes, found.best.membership, found.support, strict=True
    ):
        core = found.cores[community]
        assert support == share_whole(found, [node, *core])
        assert (support >= found.threshold) == (node in core)
        assert found.separation(node, (3, 3)) == pytest.approx(
            1 - share_whole(found, [node, (3, 3)])
        )


def test_the_runs_score_their_codelengths_and_the_best_is_the_shortest(grid, found):
    partitions = [dict(zip(grid, run, strict=True)) for run in found.runs]
    bits = [mf.codelength(grid, p, variable=False, markov_time=0.8) for p in partitions]
    assert found.codelengths == pytest.approx(bits)
    assert found.best.codelength == pytest.approx(min(bits))


def test_the_tables_figures(found):
    scores = [adjusted_mutual_info_score(a, b) for a, b in combinations(found.runs, 2)]
    assert found.mean_ami == pytest.approx(np.mean(scores))
    assert found.mean_communities == pytest.approx(np.mean(found.runs.max(axis=1) + 1))
    assert found.codelength_cv == pytest.approx(
        np.std(found.codelengths) / np.mean(found.codelengths)
    )


def test_ami_waits_until_it_is_asked_for(monkeypatch):
    monkeypatch.setattr("multifocal.analysis.significance.result.mean_ami", lambda *_: 1 / 0)
    found = mf.significance(nx.karate_club_graph(), 5)
    assert "over 5 runs" in repr(found)
    with pytest.raises(ZeroDivisionError):
        _ = found.mean_ami


@pytest.mark.parametrize(
    ("runs", "discard", "kept"), [(100, 0.01, 99), (100, 0.29, 71), (50, 0.01, 50), (1, 0.99, 1)]
)
def test_the_worst_share_is_dropped(grid, runs, discard, kept):
    every = mf.significance(grid, runs, discard=0, damping=1)
    some = mf.significance(grid, runs, discard=discard, damping=1)
    assert some.runs.shape == (kept, len(grid))
    assert sorted(some.codelengths) == sorted(every.codelengths)[:kept]


@pytest.mark.parametrize("level", [1, 2, -1])
def test_any_level_is_analysed_from_the_same_runs(level):
    G = mf.examples.nested_hierarchy((6, 6))
    finest = mf.significance(G, 5, hierarchical=True)
    direct = mf.significance(G, 5, hierarchical=True, level=level)
    planted = mf.examples.planted_communities(G, level)
    assert sorted(finest.at_level(level).cores, key=min) == planted
    assert direct.cores == finest.at_level(level).cores
    assert direct.mean_communities == len(planted)


def test_nodes_limits_the_analysis_but_not_the_search(grid, found):
    some = [(6, 1), (0, 0), (0, 1), (1, 1), (2, 1), (1, 2)]
    options = {"variable": False, "markov_time": 0.8}
    part = mf.significance(grid, 20, 0.1, 0.6, nodes=iter(some), **options)
    assert part.nodes == sorted(some)
    assert part.best.paths == found.best.paths
    assert part.separation((0, 1), (2, 1)) == found.separation((0, 1), (2, 1))
    assert set() in part.cores
    assert_cores_are_the_largest(part)
    with pytest.raises(ValueError, match=r"\(5, 5\) was not analysed"):
        part.separation((0, 0), (5, 5))


@pytest.mark.parametrize("resample", [False, True])
def test_a_bipartite_network_is_analysed_on_its_recorded_side(resample):
    G = nx.davis_southern_women_graph()
    found = mf.significance(G, 10, resample=resample, features=G.graph["top"])
    assert found.nodes == G.graph["bottom"]
    assert found.runs.shape == (10, 14)
    table = found.to_pandas()
    assert list(table.index) == found.nodes
    assert list(table["support"]) == list(found.support)
    assert set(table.index[table["core"]]) == set().union(*found.cores)


def torn_node(scale):
    """Two cliques, and a node that leans slightly towards the first."""
    G = nx.disjoint_union(nx.complete_graph(5), nx.complete_graph(5))
    nx.set_edge_attributes(G, 20 * scale, "weight")
    G.add_weighted_edges_from([(10, 0, 6 * scale), (10, 5, 5 * scale)])
    return G


def test_resampling_measures_the_noise_of_the_counts():
    model = {"variable": False, "markov_time": 4}
    found = mf.significance(torn_node(1), 400, discard=0.5, resample=True, **model)
    assert len(found.runs) == 400
    observed = mf.community_vmt(torn_node(1), **model)
    assert found.best.codelength == pytest.approx(observed.codelength)
    # The node follows its heavier link, and a tie goes either way.
    expected = skellam.sf(0, 6, 5) + skellam.pmf(0, 6, 5) / 2
    assert 1 - found.separation(10, 0) == pytest.approx(expected, abs=0.08)
    assert 10 not in found.cores[0]
    assert 10 in mf.significance(torn_node(1), 20, **model).cores[0]
    assert 10 in mf.significance(torn_node(1000), 20, resample=True, **model).cores[0]


def test_parallel_edges_count_as_their_sum():
    G = torn_node(1)
    multi = nx.empty_graph(G, nx.MultiGraph)
    multi.add_edges_from((u, v) for u, v, count in G.edges(data="weight") for _ in range(count))
    runs = [mf.significance(graph, 20, resample=True).runs for graph in (G, multi)]
    assert np.array_equal(*runs)


def test_resampling_warns_of_weights_that_are_no_counts():
    with pytest.warns(UserWarning, match="counts.* such as 0.5"):
        mf.significance(nx.Graph([(0, 1, {"weight": 0.5})]), 3, resample=True)
    with pytest.raises(ValueError, match="counts up to"):
        mf.significance(nx.Graph([(0, 1, {"weight": 1e19})]), 3, resample=True)


@pytest.mark.parametrize("resample", [False, True])
def test_the_order_of_nodes_and_links_does_not_matter(grid, resample):
    turned = nx.Graph(reversed(list(grid.edges)))
    a, b = (mf.significance(G, 10, resample=resample) for G in (grid, turned))
    assert a.cores == b.cores
    assert a.to_pandas()["support"].to_dict() == b.to_pandas()["support"].to_dict()
    assert np.array_equal(a.runs, b.runs[:, [b.nodes.index(node) for node in a.nodes]])
    assert not any(data for _, data in grid.nodes(data=True))


def test_igraph_takes_ids_or_names():
    g = igraph.Graph.Formula("a-b-c-a, c-d, d-e-f-d")
    found = mf.significance(g, 5, nodes=["a", "b", "f"])
    assert sorted(found.cores, key=min) == [{0, 1}, {5}]
    assert found.separation("a", "f") == found.separation(0, 5) == 1


@pytest.mark.parametrize("resample", [False, True])
@pytest.mark.parametrize("nodes", [0, 1, 3])
def test_a_graph_without_links_has_each_node_as_a_core(nodes, resample):
    found = mf.significance(nx.empty_graph(nodes), 3, resample=resample)
    assert found.cores == [{node} for node in range(nodes)]
    assert (found.mean_ami, found.codelength_cv, found.runs.shape) == (1, 0, (3, nodes))
    assert "3 r" in repr(found)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_it_can_be_stored(grid, clone):
    found = mf.significance(nx.Graph(reversed(list(grid.edges))), 10, nodes=list(grid)[5:])
    again = clone(found)
    assert again.to_pandas().equals(found.to_pandas())
    assert np.array_equal(again.runs, found.runs)
    assert (again.cores, again.mean_ami) == (found.cores, found.mean_ami)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_runs": 0}, "num_runs"),
        ({"discard": 1}, "discard"),
        ({"discard": -0.1}, "discard"),
        ({"threshold": 90}, "threshold"),
        ({"threshold": math.nan}, "threshold"),
        ({"resample": "yes"}, "resample"),
        ({"nodes": []}, "nodes is empty"),
        ({"nodes": [99]}, "99, which is not in the graph"),
        ({"nodes": "club"}, "collection of nodes"),
        ({"treshold": 0.5}, "Did you mean 'threshold'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.significance(nx.path_graph(3), **options)


@pytest.mark.parametrize("form", [list, np.array, lambda flags: dict(enumerate(flags))])
def test_nodes_may_be_a_flag_for_each(form):
    flags = [False, False, True, True, True, False, False, True]
    assert mf.significance(nx.barbell_graph(4, 0), 2, nodes=form(flags)).nodes == [2, 3, 4, 7]
