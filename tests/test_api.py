import math
import random

import networkx as nx
import numpy as np
import pytest
from support.graphs import FORMS, GRAPHS, HALVES, TRIANGLES, attributes, groups, to_igraph

import multifocal as mf

every_form = pytest.mark.parametrize("form", FORMS)
flat_and_deep = pytest.mark.parametrize("hierarchical", [False, True])


@every_form
@flat_and_deep
@pytest.mark.parametrize("size", [0, 1, 3])
def test_without_links_each_node_is_a_community(form, hierarchical, size):
    graph = form(size, [])
    result = mf.community_vmt(graph, hierarchical=hierarchical)
    assert list(map(set, result)) == [{node} for node in range(size)]
    assert result.paths == [(node,) for node in range(size)]
    assert (result.codelength, result.savings, mf.codelength(graph, result)) == (0, 0, 0)
    assert result.flow.node_flow.tolist() == [0] * size
    assert len(result.to_pandas()) == len(result.at_level(1)) == size
    assert f"of {size} node" in result._repr_html_()


@every_form
def test_one_node_with_a_loop(form):
    result = mf.community_vmt(form(1, [(0, 0)]))
    assert (result.membership, result.codelength) == ([0], 0)
    assert result.flow.node_flow.tolist() == [1]


@every_form
@flat_and_deep
def test_no_community_spans_two_components(form, hierarchical):
    links = [(u + start, v + start) for start in range(0, 60, 6) for u, v in TRIANGLES]
    result = mf.community_vmt(form(63, links), hierarchical=hierarchical, markov_time=50)
    components = [range(start, start + 6) for start in range(0, 60, 6)]
    assert groups(result.at_level(1)) == groups([*components, [60], [61], [62]])


@every_form
@flat_and_deep
def test_nodes_without_flow_go_where_their_links_lead(form, hierarchical):
    links = [(start + u, start + v) for start in (0, 5) for u in range(3) for v in (3, 4)]
    result = mf.community_vmt(form(10, links, True), directed=True, hierarchical=hierarchical)
    assert groups(result) == groups([range(5), range(5, 10)])
    assert result.codelength == pytest.approx(1)


@every_form
def test_a_link_of_weight_zero_is_no_link(form):
    result = mf.community_vmt(form(3, [(0, 1, 1), (1, 2, 0)]))
    assert groups(result) == groups([{0, 1}, {2}])
    assert len(mf.community_vmt(form(2, [(0, 1, 0)]))) == 2


@every_form
def test_self_loops_carry_flow_once_unless_dropped(form):
    graph = form(2, [(0, 0, 2), (0, 1, 1)])
    assert mf.flow(graph).node_flow == pytest.approx([3 / 4, 1 / 4])
    assert mf.flow(graph, self_loops=False).node_flow == pytest.approx([1 / 2, 1 / 2])


@every_form
def test_direction_counts_unless_ignored(form):
    graph = form(3, [(0, 1, 1), (1, 0, 2), (1, 2, 1)], True)
    assert mf.flow(graph, directed=False).node_flow == pytest.approx([3 / 8, 4 / 8, 1 / 8])
    # A walker that always jumps uses each link in proportion to its weight.
    jumping = mf.flow(graph, teleportation_probability=1)
    assert jumping.node_flow == pytest.approx([2 / 4, 1 / 4, 1 / 4])


@pytest.mark.parametrize("form", GRAPHS)
def test_parallel_edges_share_their_links_flow(form):
    graph = form(3, [(0, 1, 1), (0, 1, 3), (0, 1, 0), (1, 1, 2), (1, 2, 5)])
    flow = mf.flow(graph, variable=False, markov_time=2)
    assert flow.link_flow == pytest.approx([0.2, 0.6, 0, 0.2, 1.0])
    assert flow.link_time.tolist() == [2] * 5


@pytest.mark.parametrize("form", GRAPHS)
def test_only_a_search_changes_the_graph(form):
    graph = form(6, TRIANGLES)
    before = attributes(graph)
    mf.flow(graph)
    mf.codelength(graph, HALVES)
    graph.community_vmt(attribute=None)
    assert attributes(graph) == before


def test_constant_time_is_infinite_damping():
    graph = nx.karate_club_graph()
    constant, damped = graph.community_vmt(variable=False), graph.community_vmt(damping=math.inf)
    assert constant.damping == damped.damping == math.inf
    assert (constant.membership, constant.codelength) == (damped.membership, damped.codelength)


def test_every_function_and_time_gets_the_same_raised_damping():
    # 25 groups of 40 nodes, and half of the links drawn at random, mostly to hubs.
    generator = np.random.default_rng(0)
    appeal = (generator.pareto(1.5, 1000) + 1).clip(max=12)
    source, anywhere = generator.choice(1000, (2, 8000), p=appeal / appeal.sum())
    nearby = source // 40 * 40 + generator.integers(40, size=8000)
    graph = nx.Graph(zip(source, np.where(np.arange(8000) % 2, anywhere, nearby), strict=True))
    result = graph.community_vmt(num_trials=1)
    assert result.damping > 1
    assert "raised from 1" in str(result)
    assert len(result) > 20 > len(graph.community_vmt(damping=1, num_trials=1))
    assert mf.flow(graph, markov_time=3).damping == result.damping
    assert mf.codelength(graph, list(result)) == pytest.approx(result.codelength)


@pytest.mark.parametrize("make", [int, np.int64, random.Random, np.random.default_rng])
def test_a_seed_decides_the_result(make):
    graph = nx.grid_2d_graph(12, 12)
    first, again, other = (
        graph.community_vmt(seed=make(seed), num_trials=1).membership for seed in (1, 1, 2)
    )
    assert first == again != other


def test_no_seed_gives_a_fresh_result_and_global_generators_are_left_alone():
    graph, state = nx.grid_2d_graph(20, 20), random.getstate()
    first, second = (graph.community_vmt(seed=None, num_trials=1).membership for _ in range(2))
    assert first != second
    assert random.getstate() == state


@flat_and_deep
def test_a_result_is_never_worse_than_its_start(hierarchical):
    graph = nx.grid_2d_graph(12, 12)
    start = graph.community_vmt(hierarchical=hierarchical, num_trials=20)
    for seed in range(3):
        result = graph.community_vmt(
            initial=start, hierarchical=hierarchical, num_trials=1, seed=seed
        )
        assert result.codelength <= start.codelength + 1e-12


def test_workers_dont_change_the_result():
    graph = nx.grid_2d_graph(10, 10)
    assert (
        graph.community_vmt(num_trials=4, n_jobs=2).paths == graph.community_vmt(num_trials=4).paths
    )


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (False, False), (None, False)])
def test_a_short_run_shows_a_bar_only_if_asked(capsys, progress, shown):
    nx.Graph(TRIANGLES).community_vmt(progress=progress)
    assert ("%|" in capsys.readouterr().err) == shown


class TestCodelengthOfAResult:
    @pytest.mark.parametrize(
        "model",
        [
            {"variable": False, "markov_time": 0.5},
            {"damping": 0},
            {"weight": None},
            {"weight": lambda u, v, data: data["weight"] ** 2},
            {"weight": range(1, 79)},
        ],
    )
    def test_uses_its_own_model(self, model):
        graph = nx.karate_club_graph()
        result = graph.community_vmt(**model)
        assert mf.codelength(graph, result) == pytest.approx(result.codelength)
        assert mf.codelength(graph, list(result)) != pytest.approx(result.codelength)

    @pytest.mark.parametrize(
        ("found_by", "option", "scored_by"),
        [
            ({"damping": 0}, {"markov_time": 2}, {"damping": 0, "markov_time": 2}),
            ({"damping": 0}, {"variable": False}, {"variable": False}),
            ({"variable": False}, {"variable": True}, {}),
            ({"variable": False}, {"damping": 0}, {"damping": 0}),
            ({"weight": None, "damping": 2}, {"weight": "weight"}, {"damping": 2}),
        ],
    )
    def test_yields_to_an_option(self, found_by, option, scored_by):
        graph = nx.karate_club_graph()
        result = graph.community_vmt(**found_by)
        expected = mf.codelength(graph, list(result), **scored_by)
        assert mf.codelength(graph, result, **option) == pytest.approx(expected)

    def test_is_that_of_its_whole_tree(self):
        graph = nx.ring_of_cliques(40, 4)
        top = graph.community_vmt(hierarchical=True, level=1)
        assert top.depth > 1
        assert mf.codelength(graph, top) == pytest.approx(top.codelength)

    def test_keeps_spent_iterators_and_follows_another_order(self):
        graph = nx.davis_southern_women_graph()
        weights, events = iter(range(1, 90)), iter(graph.graph["bottom"])
        result = graph.community_vmt(weight=weights, features=events)
        backwards = nx.Graph(list(graph.edges)[::-1])
        assert mf.codelength(backwards, result) == pytest.approx(result.codelength)
        backwards.add_edge("Flora Price", "E1")
        with pytest.raises(ValueError, match="its weights can't be carried over"):
            mf.codelength(backwards, result)

    def test_follows_igraphs_names(self):
        graph = to_igraph(6, TRIANGLES)
        graph.vs["name"] = list("abcdef")
        result = graph.community_vmt()
        for other in (graph.permute_vertices([0, 3, 1, 4, 2, 5]), named_networkx(graph)):
            assert mf.codelength(other, result) == pytest.approx(result.codelength)


def named_networkx(graph):
    return nx.relabel_nodes(nx.Graph(graph.get_edgelist()), graph.vs["name"].__getitem__)


@pytest.mark.parametrize("graph", [TRIANGLES, "network.net", None, nx.Graph])
def test_what_is_no_graph_is_refused(graph):
    with pytest.raises(TypeError, match="expected a NetworkX or igraph graph"):
        mf.community_vmt(graph)
