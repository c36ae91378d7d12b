from xml.etree import ElementTree

import igraph
import networkx as nx
import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from support.graphs import FORMS, TRIANGLES

import multifocal as mf

READERS = {".graphml": nx.read_graphml, ".gexf": nx.read_gexf}


@pytest.fixture(params=READERS)
def saved(request, tmp_path):
    def write_and_read(result):
        result.write(path := tmp_path / f"map{request.param}")
        return READERS[request.param](path)

    return write_and_read


@pytest.mark.parametrize("form", FORMS)
def test_the_file_has_the_network_and_its_communities(saved, form):
    G = saved(mf.community_vmt(form(6, TRIANGLES), variable=False))
    assert nx.utils.edges_equal(G.edges, [(str(u), str(v)) for u, v in TRIANGLES])
    assert repr([G.nodes[node]["community_vmt"] for node in "012345"]) == "[0, 0, 0, 1, 1, 1]"
    assert G.nodes["2"]["community_vmt_flow"] == pytest.approx(3 / 14)
    assert G.edges["2", "3"]["community_vmt_flow"] == pytest.approx(2 / 14)


def test_any_labels_stay_apart_and_parallel_links_stay(saved):
    graph = nx.MultiDiGraph([(1, "1"), ("1", '<a href="x">\0'), ((1, 2), "å")])
    graph.add_edge(1, "1", weight=2.5)
    G = saved(graph.community_vmt())
    assert G.is_directed()
    labels = [label for _, label in G.nodes(data="label")]
    assert labels == ["1", "1", '<a href="x">\ufffd', "(1, 2)", "å"]
    assert sorted(weight for *_, weight in G.edges(data="weight")) == [1, 1, 1, 2.5]


def test_the_nodes_plain_attributes_come_along(saved):
    graph = igraph.Graph([(0, 1)])
    columns = {"name": ["a", "b"], "x": [1, np.float32(2.5)], "y": np.arange(2), "end": [3, 4]}
    columns |= {"year": [1999, "n.d."], "gap": [None, True], "shape": [[1], [2]]}
    for name, values in columns.items():
        graph.vs[name] = values
    a, b = saved(graph.community_vmt()).nodes.values()
    assert (a["label"], a["year"], b["x"], b["y"], b["gap"]) == ("a", "1999", 2.5, 1, True)
    assert b.get("end_", b.get("end")) == 4
    assert not {"gap", "shape"} & a.keys()


def test_an_empty_result(saved):
    assert len(saved(nx.Graph().community_vmt())) == 0


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("directed", [True, False])
def test_every_link_has_an_id_of_its_own(tmp_path, suffix, directed):
    graph = nx.MultiDiGraph([(0, 1), (0, 1), (1, 0), (1, 2, {"id": 0})])
    graph.community_vmt(directed=directed).write(path := tmp_path / f"map{suffix}")
    assert len({edge.get("id") for edge in ElementTree.parse(path).iterfind(".//{*}edge")}) == 4


def test_the_links_own_attributes_come_along(saved):
    line = shapely.LineString([(0, 0), (1, 0.5)])
    graph = nx.MultiGraph(
        [("a", "b", {"trips": 5, "weight": 9, "geometry": line, "osmid": [1, 2]})]
    )
    graph.add_edge("a", "b", trips=70, osmid=3, far=-np.inf)
    first, second = saved(graph.community_vmt(weight="trips"))["a"]["b"].values()
    own = {"weight": 5, "weight_": 9, "geometry": "LINESTRING (0 0, 1 0.5)", "osmid": "[1, 2]"}
    assert first.items() >= own.items()
    assert (second["weight"], second["trips"], second["far"]) == (70, 70, -np.inf)


def test_no_link_gets_the_attributes_of_another(saved):
    graph = nx.MultiGraph([("a", "b", {"n": 1}), ("a", "b", {"n": 2}), ("b", "c", {"n": 3})])
    result = graph.community_vmt()
    graph.remove_edge("a", "b", 0)
    assert [n for *_, n in saved(result).edges(data="n")] == [None, None, 3]


def test_graphml_has_the_graphs_attributes_and_igraph_reads_it(tmp_path):
    graph = nx.Graph([("a", "b", {"open": True})], crs={"init": "epsg:4326"}, year=2020)
    graph.community_vmt().write(path := tmp_path / "map.graphml")
    read = igraph.read(str(path))
    assert (read["crs"], read["year"], read.es["open"]) == ("{'init': 'epsg:4326'}", 2020, [True])


TEXT = st.text(st.sampled_from("a %s_<>&\"'\n\r\t;#é😀"), max_size=6)


@pytest.mark.parametrize("suffix", READERS)
@settings(max_examples=30, derandomize=True, deadline=None)
@given(labels=st.lists(TEXT, min_size=2, max_size=4, unique=True), name=TEXT, value=TEXT)
def test_any_text_stays_text(tmp_path_factory, suffix, labels, name, value):
    graph = nx.path_graph(labels)
    nx.set_edge_attributes(graph, value, f"a{name}")
    graph.community_vmt(num_trials=1).write(path := tmp_path_factory.mktemp("a") / f"a{suffix}")
    for G in (READERS[suffix](path), mf.read_network(path)):
        assert [label or "" for _, label in G.nodes(data="label")] == labels
        assert [data.get(f"a{name}", "") for data in G.edges.values()] == [value] * len(labels[1:])
