import igraph
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.graphs import TRIANGLES

from multifocal.adapters.igraph_edges import edge_ends, is_known_release


def pairs(graph):
    return list(zip(*(column.tolist() for column in edge_ends(graph)), strict=True))


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9))), st.booleans())
def test_edges_are_read_as_igraph_lists_them(edges, directed):
    graph = igraph.Graph(10, edges, directed)
    for change in (
        lambda: graph.delete_edges(range(0, graph.ecount(), 3)),
        lambda: graph.add_edges([(4, 2), (1, 1)]),
        lambda: graph.delete_vertices([3]),
        graph.reverse_edges,
        graph.to_undirected,
    ):
        change()
        assert pairs(graph) == graph.get_edgelist()


@pytest.mark.skipif(not is_known_release(), reason="this release is read by get_edgelist")
@pytest.mark.parametrize("directed", [False, True])
def test_a_known_release_is_read_without_listing_its_edges(directed, monkeypatch):
    monkeypatch.setattr(igraph.Graph, "get_edgelist", lambda _: pytest.fail("listed"))
    assert pairs(igraph.Graph(TRIANGLES, directed=directed)) == TRIANGLES


@pytest.mark.parametrize("part", ["__version__", "__igraph_version__"])
@pytest.mark.parametrize("version", ["0.9.11", "1.1.0", "1.01", "2.0.0"])
def test_an_unknown_releases_memory_is_left_alone(part, version, monkeypatch):
    monkeypatch.setattr(igraph, part, version)
    monkeypatch.setattr(igraph.Graph, "_raw_pointer", lambda _: pytest.fail("read"))
    assert pairs(igraph.Graph(TRIANGLES)) == TRIANGLES
