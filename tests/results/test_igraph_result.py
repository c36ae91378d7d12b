import pickle

import igraph
import networkx as nx
import pytest
from support.graphs import TRIANGLES, to_igraph

import multifocal as mf

WEIGHTS = [1, 2, 3, 1, 5, 6, 7]
MEMBERSHIP = [1, 1, 1, 0, 0, 0]


@pytest.fixture
def graph():
    return igraph.Graph(TRIANGLES, edge_attrs={"weight": WEIGHTS, "other": WEIGHTS[::-1]})


def test_it_behaves_as_igraphs_own_clustering(graph):
    result, own = graph.community_vmt(), igraph.VertexClustering(graph, MEMBERSHIP)
    assert isinstance(result, igraph.VertexClustering)
    assert isinstance(result.at_level(1), igraph.VertexClustering)
    assert result.graph is graph
    for ask in (
        list,
        lambda clustering: (clustering.n, clustering[1], clustering.size(0), clustering.sizes()),
        lambda clustering: (clustering.membership, clustering.crossing()),
        lambda clustering: [part.es["weight"] for part in clustering.subgraphs()],
        lambda clustering: clustering.giant().es["weight"],
        lambda clustering: clustering.cluster_graph().get_edgelist(),
        lambda clustering: list(clustering.as_cover()),
        lambda clustering: clustering.summary(verbosity=1),
        lambda clustering: graph.modularity(clustering),
    ):
        assert ask(result) == ask(own)
    assert igraph.compare_communities(result, own, "nmi") == pytest.approx(1)


@pytest.mark.parametrize(
    ("weight", "used"),
    [("weight", WEIGHTS), (None, None), ([weight * 1e300 for weight in WEIGHTS], WEIGHTS)],
)
def test_modularity_has_the_weights_that_were_used(graph, weight, used):
    result = graph.community_vmt(weight=weight)
    assert result.modularity == pytest.approx(graph.modularity(result.membership, used))


@pytest.mark.parametrize("directed", [True, False])
def test_modularity_has_the_direction_that_was_used(directed):
    graph = to_igraph(6, [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)], True)
    result = graph.community_vmt(directed=directed)
    assert len(result) == 2
    assert result.q == pytest.approx(graph.modularity(result.membership, directed=directed))


def test_igraph_plots_it(graph):
    from matplotlib.figure import Figure

    axes = Figure().subplots()
    igraph.plot(graph.community_vmt(), target=axes, mark_groups=True)
    axes.figure.canvas.draw()
    assert len(axes.artists) == 1


def swap_an_edge(graph):
    graph.delete_edges([1])
    graph.add_edge(0, 5)


def replace_a_vertex(graph):
    graph.delete_vertices([0])
    graph.add_vertices(1)
    graph.add_edges([(5, 0), (5, 1)])


def rename(graph):
    graph.vs["name"] = list("fedcba")


def facts(result, path):
    result.write(path)
    written = nx.read_graphml(path)
    return (
        (result.modularity, result.crossing(), result.cluster_graph().get_edgelist()),
        [(part.vs["town"], part.es["weight"], part.es["other"]) for part in result.subgraphs()],
        (result.graph.get_edgelist(), result.giant().vs["name"], result.graph["year"]),
        (list(written.nodes(data="town")), list(written.edges(data="other"))),
        mf.similarity(result, "town"),
        result.found.problem.attributes.column("town", range(6)),
    )


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda graph: graph.delete_vertices([0]),
        lambda graph: graph.to_directed("arbitrary"),
        lambda graph: graph.clear(),
        swap_an_edge,
        replace_a_vertex,
        rename,
    ],
)
def test_it_doesnt_follow_its_graph(graph, change, stored, tmp_path):
    graph.vs["name"], graph.vs["town"], graph["year"] = list("abcdef"), list("xxyyzz"), 2020
    expected = facts(graph.copy().community_vmt(), tmp_path / "a.graphml")
    result = graph.community_vmt()
    change(graph)
    result = pickle.loads(pickle.dumps(result)) if stored else result
    assert facts(result, tmp_path / "a.graphml") == expected
    change(result.graph)
    assert facts(result, tmp_path / "a.graphml") == expected


def test_a_change_to_one_edge_of_many_is_noticed():
    graph = igraph.Graph.Ring(1000, circular=False)
    result, own = graph.community_vmt(num_trials=1), graph.copy()
    graph.delete_edges([998])
    graph.add_edge(0, 500)
    assert result.modularity == pytest.approx(own.modularity(result.membership), abs=1e-12)


def test_attributes_that_are_set_later_count(graph):
    result = graph.community_vmt()
    graph.vs["side"] = list("aaabbb")
    assert mf.similarity(result, "side") == 1
    assert pickle.loads(pickle.dumps(result)).graph.vs["side"] == list("aaabbb")
