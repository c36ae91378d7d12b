"""Reading networks of states and layers."""

import networkx as nx
import pytest
from support.files import links, refused

import multifocal as mf


def test_states_have_their_names_and_nodes(read):
    G = read(
        '*Vertices\n1 "i" 3 4\n*States\n7 1 "a i"\n8 2\n9 1 "x" 2.5\n4 2 0.5\n*Arcs\n7 8 2\n8 9'
    )
    assert dict(G.nodes(data="physical")) == {4: 2, "a i": "i", 8: 2, "x": "i"}
    assert dict(G.nodes(data="weight")) == {4: 0.5, "a i": None, 8: None, "x": 2.5}
    assert (G.nodes["x"]["x"], G.nodes["x"]["file_id"], G.nodes["x"]["file_node_id"]) == (3, 9, 1)
    assert links(G) == {("a i", 8): 2, (8, "x"): 1}
    assert set(mf.community_vmt(G).shares()) == {"i", 2}


def test_intra_alone_is_layers(read):
    G = read("*Intra\n# layer node node weight\n1 0 1 1\n2 0 2 3\n*Inter\n")
    partition = [{(0, 1), (1, 1)}, {(0, 2), (2, 2)}]
    assert mf.codelength(G, partition, variable=False) == pytest.approx(1.208514, abs=1e-6)


def test_a_step_between_layers_goes_on_along_the_links_there(read):
    text = "*Intra\n1 1 2\n2 1 2 3\n2 1 3\n*Inter\n1 1 2 2\n1 2 5"
    within = {((1, 1), (2, 1)): 1, ((1, 2), (2, 2)): 3, ((1, 2), (3, 2)): 1}
    across = {((1, 1), (2, 2)): 1.5, ((1, 1), (3, 2)): 0.5}
    assert links(G := read(text, directed=True)) == within | across
    assert len(G) == 5
    back = {(v, u): weight for (u, v), weight in within.items()}
    back |= {((1, 2), (2, 1)): 2, ((2, 5), (1, 1)): 1}
    assert links(read(text, directed=False)) == links(read(text)) == within | across | back


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("*States\n1 1\n2", 3, "its own id and its node's"),
        ("*States\n1 1\n1 2", 3, "listed twice"),
        ("*States 3\n1 1\n2 1\n*Links\n1 2\n2 3", 6, "not among the 2 states"),
        ("*Vertices 2\n*States\n1 1\n2 3", 4, "not among the 2 vertices"),
        ("*Vertices 2\n*Intra\n1 1 2\n1 1 3", 4, "not among the 2 vertices"),
        ("*Intra\n1 1 2\n1 2", 3, "layer node node"),
        ("*Intra\n1 1 2 1 1", 2, "5 columns"),
        ("*Multilayer\n1 1 1 2 -1", 2, "negative"),
        ("*Intra\n1 1 2\n*Inter\n1 1 1", 4, "two layers"),
        ("*Intra\n1 1 2\n*Multilayer\n1 1 2 2", 3, "a file may have"),
        ("*Edges\n1 2\n*Intra\n1 1 2", 3, "a file may have"),
        ("*States\n1 1\n*Intra\n1 1 2", 3, "a file may have"),
    ],
)
def test_faults_in_networks_are_named(read, text, line, cause):
    with refused(text, line, cause):
        read(text)


def test_an_expansion_past_the_limit_is_refused(read):
    hub = "".join(f"0 0 {node}\n" for node in range(1, 5001))
    inter = "".join(f"{layer} 0 0\n" for layer in range(1, 5001))
    with pytest.raises(ValueError, match=r"25,005,000 links.*limit is 20,000,000.*relax_limit"):
        read(f"*Intra\n{hub}*Inter\n{inter}", directed=True)


@pytest.mark.parametrize(
    ("text", "options", "layers"),
    [
        ("layer,from,to,n\n10,a,b,2\n9,a,b,3", {"layer": "layer"}, (10, 9)),
        ("from;to;day;n\na;b;10,5;2\na;b;9;3", {"layer": "day"}, (10.5, 9)),
        ("from,to,layer1,layer2,n\na,b,NA,NA,2\na,b,EU,EU,3", {"layer": "layer1"}, ("NA", "EU")),
        ("10 a b 2\n9 a b 3", {"layer": 0, "source": 1, "target": 2, "weight": 3}, (10, 9)),
        ("a b y\na b y\na b x\na b x\na b x", {"layer": 2, "source": 0, "target": 1}, "yx"),
    ],
)
def test_a_link_list_keeps_its_layers(read, text, options, layers):
    flow = mf.flow(read(text, **options))
    assert list(flow.nodes) == [(node, layer) for layer in layers[::-1] for node in "ab"]
    assert flow.node_flow == pytest.approx([0.3, 0.3, 0.2, 0.2])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("layer,from,to\n1,a,b\n2,a,b", {}, "holds layers"),
        ("layer,from,to\n1,a,b\n2,a,b", {"source": "from", "target": "to"}, "holds layers"),
        ("from,to,layer1,layer2\na,b,1,1\na,b,1,2", {}, "line 3: .*between two layers"),
        ("from,to,day\na,b,1\na,b,", {"layer": "day"}, "line 3: .*no layer"),
        ("a b {'layer': 1}\na b {'layer': 2}", {}, "line 1: .*have layers"),
    ],
)
def test_layers_add_up_only_when_asked_to(read, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **options)
    assert links(read(text, **options | {"layer": False, "weight": None})) == {("a", "b"): 2}


def test_one_layer_is_an_ordinary_network(read):
    G = read("layer,from,to\n1,a,b\n1,b,c")
    assert (list(G.edges(data=True)), G.graph) == ([("a", "b", {}), ("b", "c", {})], {})


def test_a_link_attribute_in_markup_may_be_the_layer(tmp_path):
    G = nx.MultiGraph([("a", "b", {"year": 1}), ("a", "b", {"year": 2})])
    nx.write_graphml(G, path := tmp_path / "a.graphml")
    assert len(mf.flow(mf.read_network(path, layer="year")).nodes) == 4
    with pytest.raises(ValueError, match="layer='day', but the links have 'year'"):
        mf.read_network(path, layer="day")
