"""Connected communities, of the number and the size that were asked for."""

from itertools import combinations

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import multifocal as mf

graphs = st.builds(
    lambda size, density, seed, directed: nx.gnm_random_graph(
        size, density * size // 2, seed, directed
    ),
    st.integers(1, 40),
    st.integers(1, 5),
    st.integers(0, 1000),
    st.booleans(),
)


def components(G):
    return list(nx.connected_components(G.to_undirected()))


def assert_connected(G, result):
    for level in range(1, result.depth + 1):
        assert all(len(components(G.subgraph(nodes))) == 1 for nodes in result.at_level(level))


@pytest.mark.parametrize("hierarchical", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_every_community_is_connected(hierarchical, seed):
    G = nx.DiGraph(nx.scale_free_graph(4000, seed=seed))
    G.add_edges_from(nx.gnm_random_graph(4000, 1500, seed, directed=True).edges)
    assert_connected(G, G.community_vmt(hierarchical=hierarchical, num_trials=1 + seed % 2))


@pytest.mark.parametrize("hierarchical", [False, True])
def test_a_start_with_stray_pieces_is_cut(hierarchical):
    G = nx.ring_of_cliques(16, 4)
    start = {node: (node // 4 % 2, node // 4 % 8) for node in G}
    assert_connected(G, G.community_vmt(initial=start, hierarchical=hierarchical, markov_time=0.9))


@given(graphs, st.data())
@settings(max_examples=60)
def test_any_possible_number_is_exact(G, data):
    count = data.draw(st.integers(len(components(G)), len(G)))
    result = G.community_vmt(num_communities=count, num_trials=1)
    assert len(result) == count
    assert_connected(G, result)
    assert result.codelength == pytest.approx(mf.codelength(G, result))


@given(graphs, st.integers(2, 12), st.booleans())
@settings(max_examples=60)
def test_only_whole_components_are_smaller_than_the_least_size(G, size, hierarchical):
    result = G.community_vmt(min_size=size, hierarchical=hierarchical, num_trials=1)
    assert all(len(nodes) >= size or nodes in components(G) for nodes in result)
    assert_connected(G, result)
    assert result.codelength == pytest.approx(mf.codelength(G, result))


@given(graphs, st.integers(2, 6), st.integers(0, 4))
@settings(max_examples=60)
def test_the_number_stays_exact_with_a_least_size(G, size, more):
    count = len(components(G)) + more
    try:
        result = G.community_vmt(num_communities=count, min_size=size, num_trials=1)
    except ValueError as error:
        assume(not (more and "min_size" in str(error)))
        raise
    assert len(result) == count
    assert all(len(nodes) >= size or nodes in components(G) for nodes in result)
    assert_connected(G, result)


def test_a_least_size_holds_in_a_deep_tree():
    G = nx.powerlaw_cluster_graph(3000, 1, 0.5, seed=1)
    result = G.community_vmt(hierarchical=True, min_size=15)
    assert result.depth > 1
    assert min(map(len, result)) >= 15
    assert_connected(G, result)


def test_the_time_is_found_where_one_gives_the_number():
    G = mf.examples.nested_hierarchy((4, 4))
    result = G.community_vmt(num_communities=4)
    assert list(G.community_vmt(markov_time=result.markov_time)) == list(result)
    assert sorted(map(len, result)) == [len(G) // 4] * 4
    assert "for num_communities" in str(result)


def cheapest_join(G, result, pairs):
    def joined(a, b):
        return [a | b, *(nodes for nodes in result if nodes not in (a, b))]

    model = {"damping": result.damping, "markov_time": result.markov_time}
    linked = [(a, b) for a, b in pairs if nx.cut_size(G, a, b)]
    return min(mf.codelength(G, joined(a, b), **model) for a, b in linked)


def test_a_small_community_joins_where_it_costs_least():
    G = nx.planted_partition_graph(3, 8, 0.9, 0.05, seed=1)
    G.add_edges_from([*combinations("abcd", 2), ("a", 0), ("b", 9), ("c", 17)])
    free = G.community_vmt(variable=False)
    smallest, *others = sorted(free, key=len)
    assert len(smallest) < len(others[0])
    result = G.community_vmt(variable=False, min_size=len(smallest) + 1)
    expected = cheapest_join(G, free, [(smallest, other) for other in others])
    assert result.codelength == pytest.approx(expected)


def test_where_no_time_gives_the_number_the_cheapest_merge_does():
    # Groups that are all linked to each other go from four to one at once.
    G = nx.planted_partition_graph(4, 25, 0.6, 0.08, seed=1)
    result = G.community_vmt(num_communities=3)
    four = G.community_vmt(markov_time=result.markov_time)
    assert len(four) == 4
    assert result.codelength == pytest.approx(cheapest_join(G, four, combinations(four, 2)))
    assert len(mf.sweep(G).closest(3)) == 3


def test_the_viewer_keeps_the_least_size():
    viewer = mf.view(nx.les_miserables_graph(), min_size=9)
    viewer.markov_time = 0.6
    assert min(map(len, viewer.result)) >= 9


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"num_communities": 1}, "2 connected components"),
        ({"num_communities": 13}, "12 nodes allow at most 12"),
        ({"num_communities": 5, "min_size": 3}, "at most 4 communities of min_size=3"),
        ({"num_communities": 4, "min_size": 2}, "no more than 2 connected"),
        ({"num_communities": 2, "markov_time": 1}, "no markov_time"),
        ({"num_communities": 2, "hierarchical": True}, "flat search"),
        ({"num_communities": 0}, "at least 1"),
        ({"min_size": 0}, "at least 1"),
    ],
)
def test_the_impossible_is_refused_with_its_reason(options, reason):
    stars = nx.disjoint_union(nx.star_graph(5), nx.star_graph(5))
    with pytest.raises(ValueError, match=reason):
        stars.community_vmt(**options)
