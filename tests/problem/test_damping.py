"""The default damping, on networks that damping 1 gets right and on those that it spoils."""

import math

import networkx as nx
import numpy as np
import pytest

import multifocal as mf


def loose_groups(seed, size=40, count=15):
    """Half of the links leave their group, and degrees are uneven."""
    rng = np.random.default_rng(seed)
    group, appeal = np.arange(size * count) // size, 1 + rng.pareto(2.5, size * count).clip(max=6)
    odds = np.outer(appeal, appeal) / appeal.mean() ** 2
    odds *= np.where(group[:, None] == group, 9 / size, 7 / len(group))
    G = nx.from_numpy_array(np.triu(rng.random(odds.shape) < odds, 1), edge_attr=None)
    nx.set_node_attributes(G, dict(enumerate(group + count * seed)), "group")
    return G


def ring(count, size):
    G = nx.ring_of_cliques(count, size)
    nx.set_node_attributes(G, {node: -1 - node // size for node in G}, "group")
    return G


def nearly_separate():
    G = nx.disjoint_union(loose_groups(1), loose_groups(2))
    G.add_edges_from([(0, 600), (100, 700), (200, 800)])
    return G


def with_hub():
    G = loose_groups(3)
    G.add_node("hub", group=0)
    G.add_edges_from(("hub", node) for node in range(600))
    return G


def as_bipartite():
    G, B = loose_groups(4, count=30), nx.Graph()
    for node, group in G.nodes(data="group"):
        B.add_nodes_from([(node, {"group": group}), (-1 - node, {"group": group, "kind": True})])
    inside = [(u, v) for u, v in G.to_directed().edges if u // 40 == v // 40 or (u + v) % 2 == 0]
    B.add_edges_from((u, -1 - v) for u, v in inside)
    B.graph["multifocal_features"] = "kind"
    return B


@pytest.mark.parametrize(
    "make",
    [
        nearly_separate,
        with_hub,
        as_bipartite,
        lambda: nearly_separate().to_directed(),
        lambda: nx.disjoint_union(loose_groups(5), ring(300, 5)),
    ],
)
def test_planted_groups_that_damping_1_loses_are_kept(make):
    G = make()
    at_one, default, constant = (
        mf.similarity(G.community_vmt(**options), "group")
        for options in ({"damping": 1}, {}, {"variable": False})
    )
    assert at_one < constant - 0.1
    assert default > constant - 0.05


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_no_shorter_code_that_merges_a_part_waits_for_more_trials_to_find_it(seed):
    G = nx.disjoint_union(loose_groups(seed), loose_groups(seed + 50))
    G.add_edges_from([(0, 600), (100, 700), (200, 800)])
    result = G.community_vmt()
    for part in (range(600), range(600, 1200)):
        merged = result.to_dict() | dict.fromkeys(part, -1)
        assert mf.codelength(G, merged, damping=result.damping) > result.codelength


@pytest.mark.parametrize("size", [4, 5, 8])
@pytest.mark.parametrize("is_attached", [False, True])
def test_a_heavy_link_elsewhere_merges_no_cliques(size, is_attached):
    G = ring(600, size)
    G.add_edge("a", "b", weight=10_000)
    if is_attached:
        G.add_edge("a", 0)
    default, constant = (
        sum(len(nodes - {"a", "b"}) == size for nodes in G.community_vmt(variable=variable))
        for variable in (True, False)
    )
    assert default == constant > 500


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("weighted", [False, True])
def test_a_random_graph_is_one_community_and_the_summary_says_so(seed, weighted):
    G = nx.gnm_random_graph(1000, 4000, seed)
    G = G.subgraph(max(nx.connected_components(G), key=len)).copy()
    weights = np.random.default_rng(seed).uniform(1, 2, G.size()) if weighted else None
    assert len(G.community_vmt(variable=False, weight=weights)) > 20
    result = G.community_vmt(weight=weights)
    assert (len(result), result.damping) == (1, 1)
    assert "no structure was found" in str(result)


@pytest.mark.parametrize(
    "G",
    [
        mf.examples.cliques_and_chain(),
        mf.examples.cliques_and_chain(20, 20),
        mf.examples.cliques_and_chain().to_directed(),
        nx.random_geometric_graph(1500, 0.027, seed=1),
        nx.random_labeled_tree(500, seed=1),
        nx.complete_graph(9),
        nx.empty_graph(3),
    ],
)
def test_damping_1_stays_where_it_only_joins_sparse_parts(G):
    assert G.community_vmt().damping == 1


def test_every_function_and_seed_gets_the_same_damping():
    G = with_hub()
    damping = G.community_vmt().damping
    assert 1 < damping <= math.inf
    assert G.community_vmt(seed=5, markov_time=0.8, hierarchical=True).damping == damping
    assert mf.flow(G).damping == mf.null_test(G, 1, num_trials=1).damping == damping
