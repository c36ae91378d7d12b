from collections import Counter
from itertools import pairwise

import igraph as ig
import networkx as nx
import pytest

import multifocal as mf
from multifocal.teaching import random_walk


def shares(walk, nodes):
    visits = Counter(walk)
    return [visits[node] / len(walk) for node in nodes]


def test_steps_follow_links_and_visits_follow_strength():
    G = nx.Graph()
    G.add_weighted_edges_from([("z", "b", 5), ("b", "a", 1), ("a", "z", 2), ("a", "a", 4)])
    walk = random_walk(G, 50_000)
    assert all(G.has_edge(*step) for step in pairwise(walk))
    assert shares(walk, "zba") == pytest.approx([7 / 20, 6 / 20, 7 / 20], abs=0.01)
    unweighted = random_walk(G, 50_000, weight=None, self_loops=False)
    assert shares(unweighted, "zba") == pytest.approx([1 / 3] * 3, abs=0.01)


def test_a_directed_walk_visits_at_the_rates_of_the_flow():
    G = nx.DiGraph([(4, 0), (0, 1), (1, 2), (2, 0), (2, 3), (1, 5), (5, 5)])
    walk = random_walk(G, 100_000, teleportation_probability=0.3)
    flow = mf.flow(G, teleportation_probability=0.3).node_flow
    assert shares(walk, G) == pytest.approx(flow, abs=0.01)
    assert 4 not in walk


def test_the_seed_decides_and_the_order_of_links_does_not():
    G = nx.les_miserables_graph()
    reordered = nx.Graph(reversed(list(G.edges(data=True))))
    assert random_walk(G, 50, seed=3) == random_walk(reordered, 50, seed=3)
    assert random_walk(G, 50, seed=3) != random_walk(G, 50, seed=4)


def test_igraph_walks_are_vertex_ids():
    g = ig.Graph(edges=[(0, 1)], vertex_attrs={"name": ["z", "a"]})
    assert random_walk(g, 3, start="z") == [0, 1, 0]


@pytest.mark.parametrize(
    ("G", "options", "error", "message"),
    [
        (nx.empty_graph(3), {}, ValueError, "no links"),
        (nx.path_graph(3), {"start": 7}, ValueError, "start"),
        (nx.Graph({0: [1], 2: []}), {"start": 2}, ValueError, "can't start at 2"),
        (nx.path_graph(3), {"num_steps": 0}, ValueError, "num_steps"),
        (nx.path_graph(3), {"markov_time": 2}, TypeError, "no option 'markov_time'"),
    ],
)
def test_an_impossible_walk_is_refused(G, options, error, message):
    with pytest.raises(error, match=message):
        random_walk(G, **{"num_steps": 5, **options})


@pytest.mark.parametrize(
    "lesson", [lambda layers: random_walk(layers, 5), mf.teaching.Code, mf.teaching.view_walk]
)
def test_layers_are_refused(lesson):
    with pytest.raises(ValueError, match="no layers or states"):
        lesson({"work": nx.complete_graph("abc"), "home": nx.complete_graph("cde")})
