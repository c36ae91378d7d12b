import networkx as nx
import pytest
from support.files import links, refused

import multifocal as mf


def test_names_weights_and_coordinates(samples):
    G = mf.read_network(samples / "harbours.net")
    assert type(G) is nx.Graph
    assert list(G)[:3] == ["Umeå", "Vasa hamn", "Holmön"]
    assert G.nodes["Umeå"] == {"file_id": 1, "x": 0.1, "y": 0.2, "z": 0.5}
    assert G.nodes['Ölands "norra" udde']["x"] == 0.7
    assert G.degree("Ödsligt") == 0
    assert links(G) == links(mf.read_network(samples / "harbours.csv"))
    assert G.size("weight") == 14.5


ARCS = {(1, 2): 1, (1, 3): 1, (2, 3): 1, (3, 2): 1}


@pytest.mark.parametrize(
    ("sections", "is_directed", "expected"),
    [
        ("*Arcs\n1 2\n1 3\n2 3\n3 2\n*Edges", True, ARCS),
        ("*Arcs\n1 2\n1 3\n*Edges\n2 3", True, ARCS),
        ("*Arcslist\n1 2 3\n3\n*Edgeslist\n2 3", True, ARCS),
        ("*Matrix\n0 1 1\n0 0 1\n0 1 0", True, ARCS),
        ("*Matrix\n0 1\n1\n0\n0\n1\n0 1 0", True, ARCS),
        ("*Description\n1 2 and more\n*Arcs\n1 2\n1 3\n*Edges\n2 3", True, ARCS),
        ("*Arcs\n1 2 2\n*Edges\n1 2 3\n3 3 4", True, {(1, 2): 5, (2, 1): 3, (3, 3): 4}),
        ('*Arcs :1 "a"\n1 2\n*Arcs :2 "b"\n1 2', True, {(1, 2): 2}),
        ("*Arcs\n*Edges 2\n1 2\n2 1", False, {(1, 2): 2}),
        ("*Links\n#source target\n1 2 0 # unused\n3 1 0,5", False, {(1, 2): 0, (1, 3): 0.5}),
        ("*Edges\n1 2 c Blue\n2 3 2 w 5", False, {(1, 2): 1, (2, 3): 2}),
        ("*Matrix\n3 2 0\n2 0 0\n0 0 0", False, {(1, 1): 3, (1, 2): 2}),
        ("*Edges\n1 2\n*Partition sides\n*Vertices 3\n1\n1\n2", False, {(1, 2): 1}),
        ("", False, {}),
    ],
)
def test_sections(read, sections, is_directed, expected):
    G = read(f"*Vertices 3\n{sections}")
    assert (list(G), G.is_directed(), links(G)) == ([1, 2, 3], is_directed, expected)


@pytest.mark.parametrize(
    ("sections", "directed", "expected"),
    [
        ("*Edges\n2 1\n1 2 3", True, {(2, 1): 1, (1, 2): 3}),
        ("*Arcs\n2 1\n1 2 3", False, {(1, 2): 4}),
        ("*Arcs\n2 1\n*Edges\n1 2 3", False, {(1, 2): 4}),
        ("*Matrix\n0 2\n2 0", True, {(1, 2): 2, (2, 1): 2}),
    ],
)
def test_direction_can_be_overridden(read, sections, directed, expected):
    G = read(f"*Vertices 2\n{sections}", directed=directed)
    assert (G.is_directed(), links(G)) == (directed, expected)


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ('*Vertices\n7 "b"\n0 "a"\n*Edges\n0 9', ["a", "b", 9]),
        ('*Vertices 2\n10 "a"\n20 "b"\n*Edges\n10 20', ["a", "b"]),
        ("*Vertices 3\n*Edges\n0 1", [0, 1, 2]),
        ('*Vertices 3\n2 "b"\n3 ""', [1, "b", 3]),
        ('*Vertices 2\n1 "&#352;&#34;"\n2 "#1"', ['Š"', "#1"]),
        ('*Network a\n*Description "Two\nlines"\n*Vertices 1', [1]),
        ("*Description ferries\n*Vertices 1", [1]),
        ("4 5\n*Arcs\n5 6", [4, 5, 6]),
    ],
)
def test_which_vertices_there_are(read, text, nodes):
    assert list(read(text)) == nodes


def test_vertices_that_share_a_name_stay_apart(read):
    G = read('*Vertices 3\n1 "Li"\n2 "Li"\n3 "Li (1)"\n*Edges\n1 2')
    assert list(G) == ["Li (1) (1)", "Li (2)", "Li (1)"]
    assert G.nodes["Li (2)"] == {"file_id": 2, "name": "Li"}
    assert links(G) == {("Li (1) (1)", "Li (2)"): 1}


def test_one_number_after_a_name_is_no_coordinate(read):
    assert read('*Vertices\n1 "a" 2.5').nodes["a"] == {"file_id": 1, "weight": 2.5}


@pytest.mark.parametrize("section", ["*Edges\n1 3\n1 5 2\n2 4", "*Matrix\n1 0 2\n0 1 0"])
def test_two_modes(read, section):
    G = read(f"*Vertices 5 2\n{section}")
    assert [side for _, side in G.nodes(data="bipartite")] == [0, 0, 1, 1, 1]
    assert (G.is_directed(), links(G)) == (False, {(1, 3): 1, (1, 5): 2, (2, 4): 1})


def test_a_bipartite_files_features_are_not_recorded(samples):
    G = mf.read_network(samples / "birds.net")
    assert [node for node, side in G.nodes(data="bipartite") if side] == ["tern", "gull", "skua"]
    assert mf.flow(G).node_flow * 12.5 == pytest.approx([3, 2.5, 5, 2, 0, 0, 0])


def test_reads_what_networkx_and_igraph_write(saved):
    import igraph

    G, path = nx.les_miserables_graph(), saved("", "written.net")
    nx.write_pajek(G, path)
    assert links(mf.read_network(path)) == links(G)
    graph = igraph.Graph.from_networkx(G, vertex_attr_hashable="name")
    graph.vs["id"] = graph.vs["name"]  # the attribute that igraph writes before version 1
    graph.write_pajek(str(path))
    assert links(mf.read_network(path)) == links(G)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("*Vertices 2\n*Edges\n1 2\n\n*Arcs\n1 2\n1 3", 7, "not among the 2 vertices"),
        ("*Vertices 2\n*Edgeslist\n1 2\n2 1 3", 4, "not among"),
        ("*Vertices 2\n*Edges\n0 1\n1 2", 3, "not among"),
        ("*Vertices 2\n*Edges\n1 2\n1", 4, "a source and a target"),
        ("*Edges\n1 2\n1 -2", 3, "'-2' is not a node id"),
        ("*Edges\n1 2.5", 2, "'2.5' is not a node id"),
        ("*Edges\n1 99999999999999999999", 2, "not a node id"),
        ("*Edges\n1 2 1\n% note\n1 2 heavy", 4, "'heavy' is not a number"),
        ("*Edges\n1 2 -1", 2, "negative"),
        ("*Edges\n1 1 2 1", 2, "three numbers at most"),
        ('*Vertices 2\n1 "a"\n1 "b"', 3, "listed twice"),
        ('*Vertices 1\n1 "a"\n2 "b"', 3, "declares only 1"),
        ('*Vertices 3\n9 "a"', 1, "9 is out of range"),
        ('*Vertices 1\n1 "a', 2, "not closed"),
        ('*Vertices 1\n1 "a" 0.1 0.2.3', 2, "not a coordinate"),
        ("*Vertices many", 1, "takes a count"),
        ("*Vertices 2 3", 1, "first mode"),
        ("*Vertices 3 1\n*Edges\n1 2\n2 3", 4, "one side"),
        ("*Bipartite 3\n1 2", 2, "one side"),
        ("*Bipartite\n1 2", 1, "first feature"),
        ("*Vertices 2\n*Matrix\n0\n1 1\n0", 4, "2 rows of 2"),
        ("*Vertices 2\n*Matrix\n0 1", 2, "2 rows of 2"),
        ("*Vertices 2\n*Egdes\n1 2", 2, "not a known section"),
        ("*Vertices 2\n*Edges\n1 2\n*Vertices 2", 4, "second network"),
        ("*Network a\n1 2", 2, "must begin before"),
        ("*Vertices 1000000000\n*Edges\n1 2", 1, "limit is 100,000,000"),
        ("*Vertices 90000000\n*Edges\n1 2", 1, "limit is 2,000,000 more"),
    ],
)
def test_faults_are_named(read, text, line, cause):
    with refused(text, line, cause):
        read(text)
