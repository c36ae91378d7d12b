import pickle

import networkx as nx
import numpy as np
import pytest

import multifocal as mf


def test_its_figures_follow_their_definitions():
    G = nx.karate_club_graph()
    test = mf.null_test(G, 30)
    assert test.savings == pytest.approx(G.community_vmt().savings)
    assert len(test.null_savings) == 30
    assert test.excess == pytest.approx(test.savings - test.null_savings.mean())
    assert test.p_value == (1 + (test.null_savings >= test.savings).sum()) / 31


@pytest.mark.parametrize(
    ("G", "options"),
    [
        (nx.les_miserables_graph(), {}),
        (nx.ring_of_cliques(6, 4), {"hierarchical": True}),
        (nx.planted_partition_graph(4, 15, 0.4, 0.02, seed=1, directed=True), {}),
        (
            nx.grid_2d_graph(12, 12),
            {"features": [(x, y) for x in range(12) for y in range(x % 2, 12, 2)]},
        ),
    ],
)
def test_structure_beats_chance(G, options):
    test = mf.null_test(G, **options)
    assert test.p_value == 1 / 21
    assert "more than chance" in str(test)


def lognormal(seed):
    G = nx.gnm_random_graph(60, 150, seed)
    weights = np.random.default_rng(seed).lognormal(0, 1, 150)
    nx.set_edge_attributes(G, dict(zip(G.edges, weights, strict=True)), "weight")
    return G


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: nx.gnm_random_graph(60, 100, seed),
        lambda seed: nx.gnm_random_graph(60, 150, seed, directed=True),
        lambda seed: nx.gnm_random_graph(60, 100, seed).to_directed(),
        lambda seed: nx.barabasi_albert_graph(60, 2, seed),
        lognormal,
    ],
)
def test_p_values_of_random_graphs_are_not_too_small(make):
    p = np.array(
        [mf.null_test(make(seed), 9, num_trials=1, seed=seed).p_value for seed in range(40)]
    )
    # Were they uniform, each of these bounds would fail once in 200 times or less.
    assert (p <= 0.1).sum() <= 10
    assert p.mean() > 0.43


@pytest.mark.parametrize(
    "G", [nx.complete_graph(6), nx.star_graph(5), nx.empty_graph(3), nx.Graph()]
)
def test_a_graph_that_its_degrees_determine_is_chance(G):
    assert mf.null_test(G, 5).p_value == 1


def test_workers_and_pickles_change_nothing():
    G = nx.karate_club_graph()
    here = mf.null_test(G, 4)
    there = pickle.loads(pickle.dumps(mf.null_test(G, 4, n_jobs=2)))
    assert (there.savings, there.null_savings.tolist()) == (
        here.savings,
        here.null_savings.tolist(),
    )
    assert str(there).startswith("Too few copies")


def test_the_plot_shows_the_copies_and_the_network():
    test = mf.null_test(nx.karate_club_graph())
    ax = test.plot()
    assert sum(bar.get_height() for bar in ax.patches) == 20
    assert ax.lines[0].get_xdata()[0] == test.savings


def test_no_samples_is_an_error():
    with pytest.raises(ValueError, match="num_samples must be at least 1"):
        mf.null_test(nx.path_graph(3), 0)
