import networkx as nx
import pytest
from support.real_data import needs_real_data

from multifocal import datasets


def test_street_lengths_are_not_weights(mirror):
    mirror.publish("streets_brasilia", "1 7 0.0 1.0 3 3.0 5.0 5.5\r\n")
    G = datasets.streets_brasilia()
    assert list(G.edges(data=True)) == [(7, 3, {"length": 5.5})]
    assert G.nodes[3] == {"name": "3", "x": 3.0, "y": 5.0}


def test_the_circuit_loses_its_directions(mirror):
    mirror.publish("circuit_s208", "2 1 1\n1 2 1\n2 3 1\n")
    assert list(datasets.circuit_s208().edges(data=True)) == [(2, 1, {}), (2, 3, {})]


def test_parallel_power_lines_count_once(mirror):
    mirror.publish("powergrid_europe", "1\t10\t20\n2\t30\t40\n", "1\t2\n2\t1\n")
    G = datasets.powergrid_europe()
    assert list(G.edges(data=True)) == [(1, 2, {})]
    assert G.nodes[2] == {"name": "2", "x": 30.0, "y": 40.0}


def test_the_tube_is_the_first_layer(mirror):
    stations = "nodeID nodeLabel nodeLat nodeLong\n0 north 52 -1\n1 south 51 0\n2 dock 50 1\n"
    mirror.publish("london_tube", stations, "1 0 1 2\n3 1 2 1\n")
    G = datasets.london_tube()
    assert list(G) == ["north", "south"]
    assert list(G.edges(data=True)) == [("north", "south", {})]
    assert G.nodes["north"] == {"name": "north", "x": -1.0, "y": 52.0}


@needs_real_data
@pytest.mark.parametrize(
    ("name", "nodes", "links", "attributes", "author"),
    [
        ("streets_brasilia", 179, 230, {"name", "x", "y"}, "Crucitti"),
        ("circuit_s208", 122, 189, {"name"}, "Brglez"),
        ("powergrid_europe", 2783, 3762, {"name", "x", "y"}, "Rosas-Casals"),
        ("london_tube", 271, 312, {"name", "x", "y"}, "De Domenico"),
    ],
)
def test_the_real_networks_have_their_published_sizes(name, nodes, links, attributes, author):
    G = getattr(datasets, name)()
    assert (len(G), G.number_of_edges()) == (nodes, links)
    assert all(data.keys() == attributes for data in G.nodes.values())
    assert author in G.graph["citation"]
    assert nx.is_connected(G)
