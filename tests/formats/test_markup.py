import igraph
import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.files import links

import multifocal as mf

WRITERS = {"graphml": nx.write_graphml, "gml": nx.write_gml, "gexf": nx.write_gexf}


@pytest.mark.parametrize("packing", ["", ".gz"])
@pytest.mark.parametrize("suffix", WRITERS)
def test_repeats_add_up_and_direction_can_be_dropped(tmp_path, suffix, packing):
    G, path = nx.MultiDiGraph(), tmp_path / f"graph.{suffix}{packing}"
    G.add_weighted_edges_from([("Åsa", "Bo", 1.5), ("Åsa", "Bo", 2.0), ("Bo", "Åsa", 4.0)])
    WRITERS[suffix](G, path)
    assert type(mf.read_network(path)) is nx.DiGraph
    assert links(mf.read_network(path)) == {("Åsa", "Bo"): 3.5, ("Bo", "Åsa"): 4}
    assert links(mf.read_network(path, directed=False)) == {("Bo", "Åsa"): 7.5}


def test_gml_with_shared_or_missing_labels(read):
    nodes = 'node [ id 1 label "Li" ] node [ id 2 label "Li" ] node [ id 3 ]'
    G = read(f"graph [ {nodes} edge [ source 1 target 3 ] ]", "graph.GML", directed=True)
    assert list(G) == ["Li (1)", "Li (2)", 3]
    assert links(G) == {("Li (1)", 3): 1, (3, "Li (1)"): 1}


def test_gephis_positions(tmp_path):
    G = nx.Graph()
    G.add_node("a", viz={"position": {"x": 1.0, "y": 2.0, "z": 0.0}})
    nx.write_gexf(G, tmp_path / "graph.gexf")
    data = mf.read_network(tmp_path / "graph.gexf").nodes["a"]
    assert (data["x"], data["y"]) == (1, 2)


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_damaged_file_is_refused(read, suffix):
    with pytest.raises(ValueError, match=f"(?i)can't be read as {suffix}"):
        read("<graph>\n<node", f"graph.{suffix}")


def graphml(keys, body, direction="undirected"):
    return f'<graphml>{keys}<graph edgedefault="{direction}">{body}</graph></graphml>'


def gexf(body, space="http://www.gexf.net/1.3", direction="undirected"):
    spaces = f'xmlns="{space}" xmlns:viz="{space}/viz"'
    return f'<gexf {spaces}><graph defaultedgetype="{direction}">{body}</graph></gexf>'


EDGES = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.floats(1e-30, 1e30)))


@pytest.mark.parametrize("suffix", ["gml", "graphml"])
@settings(max_examples=25, derandomize=True, deadline=None)
@given(edges=EDGES, directed=st.booleans())
def test_what_igraph_writes(saved, suffix, edges, directed):
    graph = igraph.Graph(5, [edge[:2] for edge in edges], directed)
    graph.es["weight"], graph.vs["name"] = [edge[2] for edge in edges], list('ab"&é')
    graph.write(str(path := saved("", f"graph.{suffix}")))
    G = mf.read_network(path)
    assert [name for _, name in G.nodes(data="name")] == list('ab"&é')
    graph.simplify(loops=False, combine_edges="sum")
    expected = {edge.tuple: edge["weight"] for edge in graph.es}
    assert G.is_directed() == directed
    assert links(nx.convert_node_labels_to_integers(G)) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize("suffix", WRITERS)
def test_networkxs_attributes_come_back(tmp_path, suffix):
    G = nx.Graph()
    G.add_node('Å "1"\n&amp;', size=3, share=1e-7, note="007")
    G.add_edge('Å "1"\n&amp;', "b", kind="<ferry>", weight=2.5)
    WRITERS[suffix](G, path := tmp_path / f"graph.{suffix}")
    read = mf.read_network(path)
    assert all(read.nodes[node].items() >= data.items() for node, data in G.nodes.items())
    assert all(read.edges[edge].items() >= data.items() for edge, data in G.edges.items())


@pytest.mark.parametrize("suffix", WRITERS)
def test_parallel_links_with_attributes_all_stay(tmp_path, suffix):
    G = nx.MultiDiGraph([("a", "b", {"trips": 5}), ("a", "b", {"trips": 70}), ("b", "a", {})])
    WRITERS[suffix](G, path := tmp_path / f"graph.{suffix}")
    for directed, kind in ((None, nx.MultiDiGraph), (False, nx.MultiGraph)):
        read = mf.read_network(path, directed=directed)
        assert type(read) is kind
        assert [trips for *_, trips in read.edges(data="trips")] == [5, 70, None]


GML_NODES = 'node [ id 1 label "a" ] node [ id 2 label "b" ] node [ id 3 label "c" ]'


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (
            "gml",
            f'Creator "x"\n# [ "\ngraph [ {GML_NODES} edge [ id 7 source 1 target 2 value 1.5 ]\n'
            "edge [ id 8 source 2 target 1 value 2 ] edge [source 2 target 3 value 2E+0]]",
        ),
        (
            "graphml",
            graphml(
                '<key id="d" for="edge" attr.name="Weight" attr.type="double">'
                "<default>2</default></key>",
                '<edge source="a" target="b"><data key="d">3.5</data></edge>'
                '<edge source="b" target="c"/>',
            ),
        ),
        (
            "gexf",
            gexf(
                '<attributes class="edge"><attribute id="0" title="WEIGHT" type="string">'
                "<default>2</default></attribute></attributes><edges>"
                '<edge source="a" target="b"><attvalues><attvalue for="0" value="3.5"/>'
                '</attvalues></edge><edge source="b" target="c"/></edges>'
            ),
        ),
    ],
)
def test_the_weights_other_names_and_defaults(read, suffix, text):
    assert links(read(text, f"graph.{suffix}")) == {("a", "b"): 3.5, ("b", "c"): 2}


def test_a_value_that_is_text_is_no_weight(read):
    G = read(f'graph [ {GML_NODES} edge [ source 1 target 2 value "3" ] ]', "graph.gml")
    assert G.edges["a", "b"] == {"value": "3"}


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (
            "gml",
            f"graph [ {GML_NODES} edge [ source 1 target 2 directed 1 ] "
            "edge [ source 2 target 3 ] ]",
        ),
        (
            "graphml",
            graphml(
                "",
                '<edge source="a" target="b"/><edge source="b" target="c" directed="false"/>',
                "directed",
            ),
        ),
        (
            "gexf",
            gexf('<edge source="a" target="b" type="directed"/><edge source="b" target="c"/>'),
        ),
        (
            "gexf",
            gexf(
                '<edge source="a" target="b"/><edge source="b" target="c" type="mutual"/>',
                direction="directed",
            ),
        ),
    ],
)
def test_both_kinds_of_link(read, suffix, text):
    assert links(read(text, f"graph.{suffix}")) == {("a", "b"): 1, ("b", "c"): 1, ("c", "b"): 1}


@pytest.mark.parametrize(
    "space", ["http://www.gexf.net/1.3", "http://gexf.net/1.3", "http://www.gephi.org/gexf"]
)
def test_every_gexf_namespace(read, space):
    body = """<attributes class="node"><attribute id="m" title="Class" type="integer"/></attributes>
    <nodes><node id="0" label="Ann"><attvalues><attvalue for="m" value="4"/></attvalues>
    <viz:position x="-1.5" y="2"/><nodes><node id="1"/></nodes></node></nodes>
    <edges><edge id="e" source="0" target="1" weight="8.0"/></edges>"""
    G = read(gexf(body, space), "graph.gexf")
    assert G.nodes["0"].items() >= {"label": "Ann", "Class": 4, "x": -1.5, "y": 2}.items()
    assert (G.nodes["1"], G.edges["0", "1"]) == ({"pid": "0"}, {"weight": 8, "id": "e"})


def test_a_weight_that_changes_over_time_is_not_guessed(read):
    values = "".join(f'<attvalue for="weight" value="{n}" timestamp="200{n}"/>' for n in (1, 2))
    G = read(gexf(f'<edge source="a" target="b"><attvalues>{values}</attvalues></edge>'), "a.gexf")
    assert G.edges["a", "b"]["weight"] == [(1, 2001, 2001), (2, 2002, 2002)]


def test_yeds_groups_labels_and_places(read):
    drawing = '<Shape type="ellipse"/><Geometry x="1" y="2"/><NodeLabel>Ann</NodeLabel>'
    inner = f'<node id="b"><data key="d"><ShapeNode>{drawing}</ShapeNode></data></node>'
    body = f'<node id="a"><graph edgedefault="directed">{inner}</graph></node>'
    G = read(
        graphml('<key id="d" for="node"/>', body + '<edge source="a" target="b"/>'), "a.graphml"
    )
    assert dict(G.nodes) == {
        "a": {},
        "b": {"label": "Ann", "x": 1, "y": 2, "shape_type": "ellipse"},
    }
    assert not G.is_directed()


@pytest.mark.parametrize("graph", [{"crs": "epsg:4326"}, {}])
def test_osmnxs_text_becomes_numbers(tmp_path, graph):
    first = {"length": 46.8, "oneway": True, "osmid": [1, 2], "name": "9", "lanes": "2"}
    second = {"length": 1e-05, "oneway": False, "osmid": 3, "name": "10", "lanes": "2;3"}
    texts = [{name: str(value) for name, value in data.items()} for data in (first, second)]
    G = nx.MultiDiGraph([(1, 2, texts[0]), (1, 2, texts[1])], **graph)
    G.nodes[1].update(x="-64.5", highway="nan", postcode="01234")
    G.nodes[2].update(highway="crossing")
    nx.write_graphml(G, tmp_path / "streets.graphml")
    read = mf.read_network(tmp_path / "streets.graphml")
    found = [{name: data[name] for name in first} for data in read["1"]["2"].values()]
    assert (read.graph, found) == (graph, [first, second] if graph else texts)
    assert read.nodes["1"] == ({"x": -64.5, "postcode": "01234"} if graph else G.nodes[1])


WEIGHT_KEY = '<key id="w" for="edge" attr.name="weight" attr.type="%s"/>'
WEIGHED = '<edge source="a" target="b"><data key="w">1,5</data></edge>'


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        ("gml", "graph [\nnode [ id 1 ]", "line 2, ] is missing"),
        ("gml", 'graph [\nnode [ label "a ]\n]', "line 2, .*'label"),
        ("gml", "graph [ node [ id 1 ] node [ id 1 ] ]", "two nodes have the id 1"),
        ("gml", "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "from 1 to 2 is no node's"),
        ("gml", "graph [ node [ ] ]", "must have one id"),
        ("gml", "", "one graph, not 0"),
        ("graphml", graphml(WEIGHT_KEY % "double", WEIGHED), "type double, but has '1,5'"),
        ("graphml", graphml(WEIGHT_KEY % "string", WEIGHED), "'1,5' of link .'a', 'b'. is not"),
        ("graphml", graphml("", WEIGHED), "'w' is used, but not declared"),
        ("graphml", graphml("", "<hyperedge/>"), "hyperedges"),
        (
            "graphml",
            graphml("", '<edge source="a" target="b" directed="yes"/>'),
            "'yes' is neither",
        ),
        ("graphml", "<graphml/>", "no <graph>"),
        ("gexf", gexf('<edge source="a"/>'), "<edge> has no target"),
        ("gexf", graphml("", '<node id="a"/>'), "holds <graphml>"),
    ],
)
def test_faults_are_named(read, suffix, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, f"graph.{suffix}")


def test_a_keyword_chooses_the_weight(read):
    text = f"graph [ {GML_NODES} edge [ source 1 target 2 value 2 trips 70 ] ]"
    assert links(read(text, "graph.gml", weight="trips")) == {("a", "b"): 70}
    assert read(text, "graph.gml", weight=None).edges["a", "b"] == {"value": 2, "trips": 70}
    with pytest.raises(ValueError, match="weight='n', but the links' attributes are: 'trips', 'v"):
        read(text, "graph.gml", weight="n")
