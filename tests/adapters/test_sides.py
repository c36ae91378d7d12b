import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from support.graphs import FORMS

import multifocal as mf

# Nodes 0 and 1 are regions, and 2 and 3 species.
LINKS = [(0, 2), (0, 3), (3, 1)]
FLAGS = {3: True, 2: True, 1: False, 0: False}
NODE_FLOW = pytest.approx([2 / 3, 1 / 3, 0, 0])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "features",
    [
        [3, 2],
        {2, 3},
        range(2, 4),
        np.array([2, 3]),
        np.arange(4) > 1,
        FLAGS,
        pd.Series(FLAGS),
        pd.Series([3, 2]),
    ],
)
def test_features_are_passed_through_and_direction_is_ignored(form, directed, features):
    flow = mf.flow(form(4, LINKS, directed), features=features, variable=False)
    assert flow.node_flow == NODE_FLOW
    assert flow.link_flow == pytest.approx([2 / 3] * 3)


@pytest.mark.parametrize("otherwise", [0, False, None, float("nan"), pd.NA])
def test_an_attribute_that_is_true_on_the_features(otherwise):
    values = [otherwise, otherwise, 1, True]
    graph = nx.empty_graph(4)
    graph.add_edges_from(LINKS)
    nx.set_node_attributes(graph, dict(enumerate(values)), "type")
    for each in (graph, igraph.Graph(LINKS, vertex_attrs={"type": values})):
        assert mf.flow(each, features="type").node_flow == NODE_FLOW


def test_igraphs_vertices_and_names():
    graph = igraph.Graph(LINKS, vertex_attrs={"name": list("dcba")})
    for features in (graph.vs[2:], ["a", "b"], list(graph.vs[2:])):
        assert mf.flow(graph, features=features).node_flow == NODE_FLOW


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("link", "ends"), [((2, 3), "two features"), ((0, 1), "two nodes that")])
def test_a_link_within_a_side_is_named(form, link, ends):
    with pytest.raises(ValueError, match=rf"link \({link[0]}, {link[1]}\) joins {ends}"):
        mf.community_vmt(form(4, [*LINKS, link]), features=[2, 3])


@pytest.mark.parametrize("form", FORMS)
def test_dropped_links_may_lie_within_a_side(form):
    graph = form(4, [*LINKS, (0, 1, 0), (2, 2, 1)])
    assert mf.flow(graph, features=[2, 3], self_loops=False).node_flow == NODE_FLOW


def test_an_attribute_of_text_is_refused():
    graph = igraph.Graph(LINKS, vertex_attrs={"kind": ["region", "region", "species", "species"]})
    with pytest.raises(ValueError, match="holds text such as 'region'"):
        graph.community_vmt(features="kind")
