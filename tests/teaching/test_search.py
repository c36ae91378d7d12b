import math
from itertools import combinations, pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import multifocal as mf
from multifocal.teaching import annealing, greedy_merging

MODELS = [{"variable": False}, {"damping": 0}, {"damping": 1, "markov_time": 0.7}]


@st.composite
def graphs(draw):
    G = nx.empty_graph(7, draw(st.sampled_from([nx.MultiGraph, nx.MultiDiGraph])))
    link = st.tuples(st.integers(0, 6), st.integers(0, 6), st.integers(1, 9))
    G.add_weighted_edges_from(draw(st.lists(link, max_size=14)))
    return G


def linked(G, one, other):
    return any(G.has_edge(u, v) or G.has_edge(v, u) for u in one for v in other)


def shortest_after_a_merge(G, modules, model):
    merges = [
        [one | other, *(rest for rest in modules if rest not in (one, other))]
        for one, other in combinations(modules, 2)
        if linked(G, one, other)
    ]
    return min((mf.codelength(G, merged, **model) for merged in merges), default=math.inf)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(graphs(), st.sampled_from(MODELS))
def test_each_merge_is_the_best_and_none_is_left(G, model):
    steps = greedy_merging(G, **model)
    assert len(steps[0].communities) == len(G)
    for before, after in pairwise(steps):
        assert after.codelength < before.codelength
        assert after.nodes in list(after.communities)
        best = shortest_after_a_merge(G, list(before.communities), model)
        assert after.codelength == pytest.approx(best, abs=1e-9)
    assert shortest_after_a_merge(G, list(steps.best), model) > steps.best.codelength - 1e-9


@settings(derandomize=True, deadline=None, max_examples=30)
@given(graphs(), st.sampled_from(MODELS), st.lists(st.integers(0, 2), min_size=7, max_size=7))
def test_cold_annealing_descends_to_where_no_move_saves(G, model, labels):
    steps = annealing(G, labels, temperature=0, num_sweeps=8, **model)
    assert steps[0].codelength == pytest.approx(mf.codelength(G, labels, **model))
    assert all(after.codelength < before.codelength + 1e-9 for before, after in pairwise(steps))
    end = steps[-1].communities.to_dict()
    for node in G:
        for module in {-1, *(end[neighbour] for neighbour in nx.all_neighbors(G, node))}:
            assert mf.codelength(G, end | {node: module}, **model) > steps[-1].codelength - 1e-9


def test_the_heat_bath_has_boltzmanns_odds():
    # Two linked nodes take 1 bit together, and 3 apart.
    G = nx.path_graph(2)
    hot = [annealing(G, [0, 0], temperature=2, num_sweeps=2, seed=seed)[1] for seed in range(2000)]
    apart = sum(len(step.communities) == 2 for step in hot)
    assert apart / len(hot) == pytest.approx(1 / (1 + math.e), abs=0.03)


def test_annealing_mends_what_greedy_merging_got_wrong():
    G = nx.les_miserables_graph()
    merges = greedy_merging(G, variable=False)
    sweeps = annealing(G, variable=False)
    assert sweeps[0].codelength == pytest.approx(merges[-1].codelength)
    assert max(step.codelength for step in sweeps) > sweeps[0].codelength
    assert sweeps.best.codelength < merges.best.codelength - 0.05
    assert sweeps.best.codelength == pytest.approx(mf.codelength(G, sweeps.best))
    temperatures = [step.temperature for step in sweeps[1:]]
    assert temperatures == sorted(temperatures, reverse=True)
    assert (len(temperatures), temperatures[-1]) == (100, 0)
    assert all(data == {} for data in G.nodes.values())


def test_the_seed_decides_the_sweeps():
    G = nx.karate_club_graph()
    first, again, other = (
        [step.nodes for step in annealing(G, "club", num_sweeps=5, seed=seed)] for seed in (1, 1, 2)
    )
    assert first == again != other


def test_steps_join_into_a_table_and_a_plot():
    G = mf.examples.cliques_and_chain()
    steps = greedy_merging(G, damping=0) + annealing(G, damping=0, num_sweeps=20)
    assert steps.best.codelength == pytest.approx(3.384573, abs=1e-6)
    table = steps.to_pandas()
    assert table["num_communities"].tolist()[:3] == [18, 17, 16]
    curve = steps.plot(Figure().subplots()).lines[0]
    assert list(curve.get_ydata()) == table["codelength"].tolist()


@pytest.mark.parametrize("search", [greedy_merging, annealing])
def test_a_large_graph_is_refused(search):
    with pytest.raises(ValueError, match=r"501 and 500: use community_vmt"):
        search(nx.path_graph(501))


@pytest.mark.parametrize(
    "options",
    [{"temperature": -1}, {"temperature": math.inf}, {"num_sweeps": 0}, {"initial": [{0}]}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        annealing(nx.path_graph(3), **options)


@pytest.mark.parametrize(
    ("network", "model"),
    [
        ({1: nx.path_graph(3), 2: nx.cycle_graph(3)}, {}),
        (nx.path_graph(3), {"regularized": True}),
        (nx.path_graph(3), {"metadata": {0: "a", 1: "a", 2: "b"}}),
        (nx.cycle_graph(3, nx.DiGraph), {"teleportation": "recorded"}),
    ],
)
def test_models_whose_savings_need_more_than_links_are_refused(network, model):
    with pytest.raises(ValueError, match="by its links alone"):
        mf.teaching.greedy_merging(network, **model)
