import igraph
import pytest
from support.graphs import TRIANGLES, to_igraph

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
