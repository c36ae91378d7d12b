import networkx as nx
import pytest

import multifocal as mf
from multifocal.formats import graph


class Counting:
    """As a later NetworkX might be, with more to keep in step than its dictionaries."""

    def add_edges_from(self, links):
        super().add_edges_from(links := list(links))
        self.count = len(links)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_another_networkx_gets_the_same_graph_through_its_methods(kind, tmp_path, monkeypatch):
    path = tmp_path / "links.net"
    path.write_text("*Vertices 4\n1 d 0.5 2\n2 c\n3 b\n4 a\n*Arcs\n3 1 2\n1 2\n2 2 5\n3 1\n")
    expected = mf.read_network(path, directed=kind is nx.DiGraph)
    assert graph._can_fill_directly(kind)
    monkeypatch.setattr(nx, kind.__name__, type("Later", (Counting, kind), {}))
    G = mf.read_network(path, directed=expected.is_directed())
    assert G.count == 3
    assert list(G.nodes(data=True)) == list(expected.nodes(data=True))
    assert list(G.edges(data=True)) == list(expected.edges(data=True))


def test_a_networkx_without_these_dictionaries_is_noticed():
    assert not graph._can_fill_directly(type("Later", (), {}))
