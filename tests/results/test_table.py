import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import multifocal as mf


def planted(seed, directed):
    G = nx.planted_partition_graph(4, 8, 0.8, 0.03, seed=seed, directed=directed)
    random = np.random.default_rng(seed)
    G.add_edge(3, 3)
    nx.set_edge_attributes(G, {edge: random.uniform(1, 3) for edge in G.edges}, "weight")
    return nx.relabel_nodes(G, lambda node: f"n{node * 7 % 32}")


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_table_and_the_graph_add_up_the_flow_of_nodes_and_edges(seed, directed):
    G = planted(seed, directed)
    result = G.community_vmt(damping=0, markov_time=0.8)
    table, graph, of = result.table(), result.community_graph(), result.to_dict()
    visits, between = dict(zip(G, result.flow.node_flow, strict=True)), np.zeros([len(result)] * 2)
    for (u, v), flow in zip(G.edges, result.flow.link_flow, strict=True):
        between[of[u], of[v]] += flow * (of[u] != of[v])
    between = between if directed else between + between.T
    one_way = between if directed else between / 2

    assert len(result) > 2
    assert list(table) == ["name", "size", "flow", "enter", "exit", "top_nodes"]
    assert table["enter"].tolist() == pytest.approx(one_way.sum(axis=0))
    assert table["exit"].tolist() == pytest.approx(one_way.sum(axis=1))
    for members, row in zip(result, table.itertuples(), strict=True):
        ranked = sorted(members, key=visits.get, reverse=True)
        assert (row.name, row.size, row.top_nodes) == (ranked[0], len(members), ranked[:5])
        assert row.flow == pytest.approx(sum(map(visits.get, members)))
    assert graph.is_directed() == directed
    assert dict(graph.nodes(data=True)) == table.to_dict("index")
    assert nx.to_numpy_array(graph, weight="flow") == pytest.approx(between)


def test_a_name_goes_by_flow_and_not_by_count():
    G = nx.disjoint_union_all([nx.star_graph(4), nx.star_graph(3), nx.path_graph(2)])
    names = {0: "hub", 1: "leaf", 2: "leaf", 3: "leaf", 5: np.nan, 6: 2.5}
    nx.set_node_attributes(G, names, "kind")
    result = G.community_vmt()
    for given in ("kind", names, pd.Series(names), [names.get(node) for node in G]):
        assert result.table(given)["name"].tolist() == ["hub", 2.5, 9]
    assert result.community_graph("kind").nodes[0]["name"] == "hub"
    with pytest.raises(ValueError, match="names='knid', but no node has"):
        result.table("knid")
    with pytest.raises(TypeError, match="names must give each node one value"):
        result.table({0: ["a", "b"]})


def test_it_is_for_the_level_on_show_and_uses_vertex_names():
    G = ig.Graph.from_networkx(nx.ring_of_cliques(40, 4))
    G.vs["name"] = [f"v{vertex}" for vertex in range(160)]
    top = G.community_vmt(hierarchical=True, level=1)
    assert top.table()["size"].tolist() == top.sizes()
    assert [top.membership[G.vs.find(n).index] for n in top.table()["name"]] == [*range(len(top))]


def test_graphs_without_links():
    assert nx.Graph().community_vmt().table().shape == (0, 6)
    assert nx.empty_graph(2).community_vmt().table({1: "b"})["name"].tolist() == [0, "b"]
    assert len(nx.empty_graph(2).community_vmt().community_graph()) == 2


@pytest.mark.parametrize("side", ["rows", "columns"])
@pytest.mark.parametrize("seed", range(3))
def test_indicators_are_indval(seed, side):
    random = np.random.default_rng(seed)
    odds = np.where(np.arange(18)[:, None] % 3 == np.arange(30) % 3, 0.8, 0.03)
    counts = (random.random(odds.shape) < odds) * random.uniform(1, 9, odds.shape)
    sites = pd.DataFrame(counts).add_prefix("kind").add_prefix("site", axis=0)
    result = mf.community_vmt(sites if side == "columns" else sites.T, features=side)
    region = sites.index.map(result.to_dict())
    mean = sites.groupby(region).mean()
    expected = mean / mean.sum() * (sites > 0).groupby(region).mean()

    found = result.indicators(4)
    assert list(found) == ["community", "feature", "score"]
    assert found["community"].tolist() == [0] * 4 + [1] * 4 + [2] * 4
    for community, rows in found.groupby("community"):
        assert rows["score"].tolist() == pytest.approx(expected.loc[community].nlargest(4).tolist())
        assert rows["score"].tolist() == pytest.approx(
            expected.loc[community, rows["feature"]].tolist()
        )
    assert all(node in sites.index for nodes in result.table()["top_nodes"][:3] for node in nodes)


def test_indicators_need_features():
    with pytest.raises(ValueError, match="search with features="):
        nx.path_graph(3).community_vmt().indicators()
    with pytest.raises(ValueError, match="n must be at least 1"):
        nx.path_graph(3).community_vmt(features=[1]).indicators(0)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("coupling", [{}, {"relax_limit": 1}, {"relax_by": "similarity"}])
def test_the_graph_of_communities_has_the_flow_that_changes_layer(kind, coupling):
    cliques = ["abcde", "efghi", "ijkla"]
    layers = {at: kind(nx.complete_graph(nodes)) for at, nodes in enumerate(cliques)}
    layers[1].add_edges_from([("e", "d"), ("i", "j")])
    result = mf.community_vmt(layers, damping=0, markov_time=0.8, **coupling)
    table, G = result.table(), result.community_graph()
    assert table["exit"].min() > 0
    crossing = [G.degree(community, "flow") for community in table.index]
    assert crossing == pytest.approx((table["enter"] + table["exit"]).tolist())


def test_layers_that_share_one_node_are_joined_by_its_relaxed_steps():
    layers = {"work": nx.complete_graph("abcd"), "home": nx.complete_graph("defg")}
    G = mf.community_vmt(layers, variable=False).community_graph()
    # d has a quarter of the flow, relaxes 15% of the time, and then changes layer half the time.
    assert list(G.edges(data="flow")) == [(0, 1, pytest.approx(0.25 * 0.15 / 2))]
