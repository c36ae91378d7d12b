import networkx as nx
import pytest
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
