import igraph
import pytest
from support.graphs import TRIANGLES

import multifocal as mf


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
