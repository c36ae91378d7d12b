import igraph
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.graphs import TRIANGLES

import multifocal as mf
from multifocal.adapters.igraph import edge_ends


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


@pytest.mark.parametrize("directed", [False, True])
def test_a_known_release_is_read_without_listing_its_edges(directed, monkeypatch):
    monkeypatch.setattr(igraph, "__version_info__", (1, 0, 0))
    monkeypatch.setattr(igraph.Graph, "get_edgelist", lambda _: pytest.fail("listed"))
    assert pairs(igraph.Graph(TRIANGLES, directed=directed)) == TRIANGLES


def test_an_unknown_releases_memory_is_left_alone(monkeypatch):
    monkeypatch.setattr(igraph, "__version_info__", (2, 0, 0))
    monkeypatch.setattr(igraph.Graph, "_raw_pointer", lambda _: pytest.fail("read"))
    assert pairs(igraph.Graph(TRIANGLES)) == TRIANGLES


def test_an_edge_added_later_weighs_one():
    graph = igraph.Graph(3, [(0, 1)], edge_attrs={"weight": [3]})
    graph.add_edge(1, 2)
    assert mf.flow(graph, variable=False).link_flow == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize(
    "names", [list("aabbcc"), [None, "b", 3, None, (1,), 2.5], range(6, 0, -1)]
)
def test_nodes_are_ids_whatever_their_names(names):
    result = igraph.Graph(TRIANGLES, vertex_attrs={"name": list(names)}).community_vmt()
    assert result.nodes == list(range(6))
    assert sorted(result) == [[0, 1, 2], [3, 4, 5]]
    assert mf.codelength(result.graph, result) == pytest.approx(result.codelength)


def test_an_error_names_a_link_by_its_names():
    graph = igraph.Graph.TupleList([("a", "b", 1), ("b", "c", -1)], weights=True)
    with pytest.raises(ValueError, match=r"link \('b', 'c'\)"):
        graph.community_vmt()
