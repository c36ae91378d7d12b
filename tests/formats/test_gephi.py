import igraph
import networkx as nx
import numpy as np
import pytest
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
