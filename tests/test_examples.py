from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from multifocal import examples


def links(G):
    return {frozenset(edge) for edge in G.edges}


def assert_no_nodes_coincide(G):
    assert pdist(np.array([(data["x"], data["y"]) for data in G.nodes.values()])).min() > 1e-4


def test_the_default_is_two_five_cliques_three_bridges_and_a_chain_of_eight():
    expected = nx.Graph([*combinations(range(5), 2), *combinations(range(5, 10), 2)])
    expected.add_edges_from([(1, 6), (2, 7), (3, 8)])
    nx.add_path(expected, [0, *range(10, 18), 5])
    G = examples.cliques_and_chain()
    assert links(G) == links(expected)
    assert [planted for _, planted in G.nodes(data="planted")] == [0] * 5 + [1] * 5 + [2] * 8


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(2, 12), st.integers(1, 60), st.booleans(), st.data())
def test_cliques_and_chain_of_any_size(size, length, tail, data):
    bridges = data.draw(st.integers(0, size - 1))
    G = examples.cliques_and_chain(size, length, bridges=bridges, tail=tail)
    first, second, chain = examples.planted_communities(G)
    assert nx.density(G.subgraph(first)) == nx.density(G.subgraph(second)) == 1
    assert nx.is_isomorphic(G.subgraph(chain), nx.path_graph(length))
    assert nx.cut_size(G, first, second) == bridges
    assert (nx.cut_size(G, chain, first), nx.cut_size(G, chain, second)) == (1, 0 if tail else 1)
    assert_no_nodes_coincide(G)


@pytest.mark.parametrize(("count", "size"), [(2, 3), (3, 2), (7, 4), (30, 5)])
def test_ring_of_cliques_is_the_one_in_networkx(count, size):
    G = examples.ring_of_cliques(count, size)
    assert nx.vf2pp_is_isomorphic(G, nx.ring_of_cliques(count, size))
    assert [len(clique) for clique in examples.planted_communities(G)] == [size] * count
    assert_no_nodes_coincide(G)


def test_nested_hierarchy_has_fewer_links_at_each_level_up():
    G = examples.nested_hierarchy((3, 3, 4), clique_size=5)
    levels = [examples.planted_communities(G, level) for level in (1, 2, 3)]
    assert [len(level) for level in levels] == [3, 9, 36]
    assert [sum(nx.cut_size(G, part) for part in level) // 2 for level in levels] == [3, 12, 66]
    assert examples.planted_communities(G, -2) == levels[1]
    assert G.nodes[179]["planted_path"] == "2:2:3"
    assert nx.is_connected(G)
    assert_no_nodes_coincide(G)


def test_examples_save_as_graphml(tmp_path):
    G = examples.cliques_and_chain()
    nx.write_graphml(G, tmp_path / "toy.graphml")
    assert nx.read_graphml(tmp_path / "toy.graphml", node_type=int).nodes[12] == G.nodes[12]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: examples.cliques_and_chain(1), "clique_size"),
        (lambda: examples.cliques_and_chain(5, 2.5), "chain_length"),
        (lambda: examples.cliques_and_chain(3), "bridges"),
        (lambda: examples.ring_of_cliques(1), "num_cliques"),
        (lambda: examples.nested_hierarchy(4), "branching"),
        (lambda: examples.nested_hierarchy((4, 1)), "branching"),
        (lambda: examples.planted_communities(examples.ring_of_cliques(), 2), "level"),
        (lambda: examples.planted_communities(nx.path_graph(2)), "planted"),
    ],
)
def test_bad_arguments_are_named(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()
