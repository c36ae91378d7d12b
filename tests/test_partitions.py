import math

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from support.graphs import FORMS, HALVES, TRIANGLES, to_igraph

import multifocal as mf

LABELS = dict(enumerate("aaabbb"))


def entropy(*rates):
    return -sum(rate * math.log2(rate / sum(rates)) for rate in rates)


# In fourteenths: each triangle is entered once and left once, and its nodes have 2, 2 and 3.
BITS = (entropy(1, 1) + 2 * entropy(1, 2, 2, 3)) / 14


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "make",
    [
        lambda: HALVES,
        lambda: ([5, 4, 3], (2, 1, 0), []),
        lambda: (np.array(sorted(half)) for half in HALVES),
        lambda: LABELS,
        lambda: {node: (label,) for node, label in reversed(LABELS.items())},
        lambda: pd.Series(LABELS)[::-1],
        lambda: [7, 7, 7, -1, -1, -1],
        lambda: np.array([0, 0, 0, 1, 1, 1]),
        lambda: igraph.VertexClustering(to_igraph(6, TRIANGLES), [1, 1, 1, 0, 0, 0]),
        lambda: mf.community_vmt(nx.Graph(TRIANGLES[::-1])),
    ],
)
def test_every_form_of_a_partition(form, make):
    assert mf.codelength(form(6, TRIANGLES), make(), variable=False) == pytest.approx(BITS)


def test_a_node_attribute():
    graph, other = nx.Graph(TRIANGLES), to_igraph(6, TRIANGLES)
    nx.set_node_attributes(graph, LABELS, "side")
    other.vs["side"] = list(LABELS.values())
    for each in (graph, other):
        assert mf.codelength(each, "side", variable=False) == pytest.approx(BITS)
        with pytest.raises(ValueError, match=r"'sid', but no node.*are: 'side'"):
            mf.codelength(each, "sid")


def test_paths_are_a_tree():
    graph = nx.Graph(TRIANGLES)
    paths = dict(enumerate([("a",)] * 3 + [("b", 0), ("b", 1), ("b", 1)]))
    inner = entropy(1, 3, 2) + entropy(3, 3) + entropy(2, 2, 2)
    expected = (entropy(1, 1) + entropy(1, 2, 2, 3) + inner) / 14
    assert mf.codelength(graph, paths, variable=False) == pytest.approx(expected)
    nx.set_node_attributes(graph, dict(enumerate(["0"] * 3 + ["1:0", "1:1", "1:1"])), "run_path")
    assert mf.codelength(graph, "run_path", variable=False) == pytest.approx(expected)


def test_igraphs_vertices_go_by_id_or_name():
    graph = to_igraph(6, TRIANGLES)
    graph.vs["name"] = list("fedcba")
    for partition in (HALVES, [set("abc"), set("def")]):
        assert mf.codelength(graph, partition, variable=False) == pytest.approx(BITS)


@pytest.mark.parametrize(
    ("partition", "message"),
    [
        ([{0, 1, 2}, {3, 4}], "misses 1 of the graph's nodes, such as 5"),
        *((LABELS | {4: gap}, "misses 1 .* such as 4") for gap in (None, math.nan, pd.NA)),
        ([{0, 1, 2}, {2, 3, 4, 5}], "node 2 more than once"),
        ([{0, 1, 2}, {3, 4, 5, 6}], "has 6, which is not in the graph"),
        ([{0, 1, 2}, {3, 4, -1}], "has -1, which is not in the graph"),
        ([0, 0, 1], "3 labels for 6 nodes"),
        (LABELS | {5: ("b", 0)}, "module 'b' holds both nodes and modules"),
    ],
)
@pytest.mark.parametrize("graph", [nx.Graph(TRIANGLES), to_igraph(6, TRIANGLES)])
def test_a_faulty_partition_is_refused(graph, partition, message):
    with pytest.raises(ValueError, match=message):
        mf.codelength(graph, partition)


def test_a_result_on_other_nodes_is_refused():
    with pytest.raises(ValueError, match="only one of them has 6"):
        mf.codelength(nx.path_graph(7), mf.community_vmt(nx.path_graph(6)))
