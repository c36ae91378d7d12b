from collections import UserDict

import networkx as nx
import numpy as np
import pytest
from support.graphs import HALVES, TRIANGLES, groups

import multifocal as mf

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


class Custom(nx.Graph):
    node_dict_factory = adjlist_outer_dict_factory = adjlist_inner_dict_factory = UserDict
    node_attr_dict_factory = edge_attr_dict_factory = UserDict


@pytest.mark.parametrize(
    "labels",
    [
        [np.int64(5), np.int32(4), 3, np.uint8(2), 1, 0],
        [-3, 10**6, 7, -1, 2**62, 0],
        [2**64, 1, 2, 3, 4, -(2**70)],
        [1, "1", (1,), 1.5, frozenset([1]), b"1"],
        [np.int64(1), (1, 2), np.int64(2), "a", np.str_("b"), np.float32(0.5)],
        [object() for _ in range(6)],
        [1j, 2j, True, False, float("inf"), len],
    ],
)
def test_labels_of_any_type_come_back_on_their_nodes(labels):
    graph = nx.Graph((labels[u], labels[v]) for u, v in TRIANGLES)
    result = graph.community_vmt()
    assert list(map(id, result.nodes)) == list(map(id, graph))
    assert groups(result) == groups([labels[:3], labels[3:]])
    assert all(node in result[number] for node, number in graph.nodes(data="community_vmt"))
    assert result.to_pandas()["community"].tolist() == result.membership
    backwards = nx.Graph(list(graph.edges)[::-1])
    assert mf.codelength(backwards, result) == pytest.approx(result.codelength)


def test_equal_labels_of_different_types_are_one_node():
    graph = nx.empty_graph(range(5, -1, -1))
    graph.add_edges_from((np.int64(u), float(v)) for u, v in TRIANGLES)
    assert list(graph.community_vmt()) == HALVES


@pytest.mark.parametrize("kind", [*KINDS, Custom])
@pytest.mark.parametrize(
    "view_of",
    [
        lambda graph: graph,
        lambda graph: graph.subgraph([8, 3, 5, 1]),
        lambda graph: nx.restricted_view(graph, [2], []),
        lambda graph: nx.edge_subgraph(graph, list(graph.edges)[::2]),
        lambda graph: graph.to_directed(as_view=True),
        lambda graph: graph.to_undirected(as_view=True),
        lambda graph: graph.reverse(copy=False) if graph.is_directed() else nx.freeze(graph),
    ],
)
def test_edges_are_read_as_networkx_lists_them(kind, view_of):
    random = np.random.default_rng(0)
    graph = kind()
    graph.add_weighted_edges_from((*random.integers(10, size=2), number) for number in range(1, 60))
    view = view_of(graph)
    result = view.community_vmt(num_trials=1)
    edges, labels = result.found.problem.edges, result.nodes
    read = zip(edges.source, edges.target, edges.weight, strict=True)
    assert [(labels[u], labels[v], w) for u, v, w in read] == list(view.edges(data="weight"))
    assert {node: graph.nodes[node]["community_vmt"] for node in view} == result.to_dict()


def test_no_other_attribute_is_read():
    graph = nx.Graph(TRIANGLES, directed=True, features=[0], weight=3)
    for name in ("weight", "flow", "bipartite", "type", "name", "node_id", "community_vmt"):
        nx.set_node_attributes(graph, dict(enumerate([9, 0, 1, 0, 5, 1])), name)
    for name in ("Weight", "flow", "length", "capacity"):
        graph.edges[2, 3][name] = 1000
    assert graph.community_vmt().codelength == nx.Graph(TRIANGLES).community_vmt().codelength
