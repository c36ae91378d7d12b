import json

import igraph
import networkx as nx
import numpy as np
import pytest
from support.graphs import GRAPHS, TRIANGLES, attributes, to_igraph

import multifocal as mf

both_libraries = pytest.mark.parametrize("form", GRAPHS)


@both_libraries
def test_two_plain_attributes_are_written(form):
    graph = form(6, TRIANGLES)
    edges = attributes(graph)[6:]
    graph.community_vmt()
    written = [{"community_vmt": half, "community_vmt_path": str(half)} for half in (0, 1)]
    assert repr(attributes(graph)) == repr([written[0]] * 3 + [written[1]] * 3 + edges)


def test_the_chosen_level_and_the_whole_path_are_written():
    graph = nx.ring_of_cliques(40, 4)
    result = graph.community_vmt(hierarchical=True, level=1, attribute="top")
    assert result.depth > 1
    for data, path in zip(graph.nodes.values(), result.paths, strict=True):
        assert data == {"top": path[0], "top_path": ":".join(map(str, path))}


def save_json(graph, path):
    path.write_text(json.dumps(nx.adjacency_data(graph)))


@pytest.mark.parametrize(
    ("save", "load"),
    [
        (nx.write_graphml, nx.read_graphml),
        (nx.write_gexf, nx.read_gexf),
        (nx.write_gml, nx.read_gml),
        (save_json, lambda path: nx.adjacency_graph(json.loads(path.read_text()))),
    ],
)
def test_the_graph_still_saves(tmp_path, save, load):
    graph = nx.relabel_nodes(nx.ring_of_cliques(40, 4), str)
    result = graph.community_vmt(hierarchical=True, num_trials=1)
    result.annotate(graph, flow=True)
    save(graph, tmp_path / "graph")
    loaded = load(tmp_path / "graph")
    assert dict(loaded.nodes(data="community_vmt")) == result.to_dict()
    bits = mf.codelength(loaded, "community_vmt_path")
    assert bits == pytest.approx(result.codelength)


def test_an_igraph_graph_still_saves(tmp_path):
    graph, path = to_igraph(6, TRIANGLES), str(tmp_path / "graph.graphml")
    graph.community_vmt().annotate(graph, flow=True)
    graph.write_graphml(path)
    assert igraph.read(path).vs["community_vmt_path"] == list("000111")


@both_libraries
def test_flows_find_their_edges_in_another_order(form):
    links = [(0, 1, 1), (0, 1, 2), (0, 2, 3), (1, 2, 4)]
    result = mf.community_vmt(form(3, links), variable=False, markov_time=10)
    other = form(3, [(2, 1, 4), (2, 0, 3), (1, 0, 1), (1, 0, 2)])
    result.annotate(other, "run", flow=True)
    nodes, edges = attributes(other)[:3], attributes(other)[3:]
    assert [node["run_flow"] for node in nodes] == pytest.approx([0.3, 0.35, 0.35])
    assert [edge["run_flow"] for edge in edges] == pytest.approx([e["weight"] for e in edges])
    assert {each["run_time"] for each in nodes + edges} == {10}


def test_labels_follow_igraphs_names():
    graph = to_igraph(6, TRIANGLES)
    graph.vs["name"] = list("abcdef")
    other = graph.permute_vertices([0, 3, 1, 4, 2, 5])
    graph.community_vmt().annotate(other)
    assert {v["name"] for v in other.vs.select(community_vmt=0)} == set("abc")


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (nx.path_graph(7), "only one of the two graphs has 6"),
        (nx.path_graph(6), "doesn't have the links"),
    ],
)
def test_another_network_is_refused_and_left_alone(other, message):
    with pytest.raises(ValueError, match=message):
        mf.community_vmt(nx.Graph(TRIANGLES)).annotate(other, flow=True)
    assert not any(attributes(other))


def test_a_matrix_is_refused():
    with pytest.raises(TypeError, match="no attributes"):
        mf.community_vmt(np.ones((2, 2))).annotate(np.ones((2, 2)))


def test_the_users_own_attributes_are_safe():
    graph = nx.Graph(TRIANGLES)
    nx.set_node_attributes(graph, "/photos", "file_path")
    nx.set_node_attributes(graph, "mine", "community")
    nx.set_edge_attributes(graph, 5, "travel_time")
    result = graph.community_vmt()
    before = attributes(graph)
    with pytest.raises(ValueError, match="also writes 'file_path'"):
        graph.community_vmt(attribute="file")
    with pytest.raises(ValueError, match="also writes 'travel_time'"):
        result.annotate(graph, "travel", flow=True)
    assert attributes(graph) == before
    assert set(dict(graph.nodes(data="community")).values()) == {"mine"}


@both_libraries
def test_a_later_run_replaces_an_earlier_one(form):
    graph = form(6, TRIANGLES)
    for time in (1, 100):
        graph.community_vmt(attribute="run", markov_time=time).annotate(graph, "run", flow=True)
    assert {node["run"] for node in attributes(graph)[:6]} == {0}


@pytest.mark.parametrize(
    "view_of",
    [
        lambda graph: graph.subgraph([0, 1, 2]),
        lambda graph: graph.subgraph([0, 1, 2, 3]).subgraph([0, 1, 2]),
        lambda graph: graph.edge_subgraph([(0, 1), (1, 2)]),
        lambda graph: nx.restricted_view(graph, [3, 4, 5], []),
        lambda graph: graph.subgraph([0, 1, 2]).to_directed(as_view=True),
    ],
)
def test_a_view_never_mixes_its_labels_with_its_parents(view_of, monkeypatch):
    graph = nx.Graph(TRIANGLES)
    view = view_of(graph)
    result = view.community_vmt()
    graph.community_vmt()
    view.community_vmt(attribute="community_vmt_2")
    assert [node for node in graph if "community_vmt_2" in graph.nodes[node]] == [0, 1, 2]

    before = attributes(graph)
    monkeypatch.setattr("multifocal.api.best_solution", lambda *_, **__: pytest.fail("searched"))
    for write in (view.community_vmt, lambda: result.annotate(view)):
        with pytest.raises(ValueError, match="Pass attribute='community_vmt_3'"):
            write()
    assert attributes(graph) == before


def test_two_views_dont_mix_but_a_copy_or_a_whole_view_is_free():
    graph = nx.Graph(TRIANGLES)
    graph.subgraph([0, 1, 2]).community_vmt()
    with pytest.raises(ValueError, match="would mix"):
        graph.subgraph([3, 4, 5]).community_vmt()
    assert len(graph.subgraph([3, 4, 5]).copy().community_vmt()) == 1
    assert len(nx.restricted_view(graph, [], [(2, 3)]).community_vmt()) == 2
