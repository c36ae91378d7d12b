import math
import pickle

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
    with pytest.raises(ValueError, match="only one of the two graphs has 6"):
        mf.codelength(nx.path_graph(7), mf.community_vmt(nx.path_graph(6)))


def named(order):
    graph = igraph.Graph(6, vertex_attrs={"name": list(order)})
    graph.add_edges([("abcdef"[u], "abcdef"[v]) for u, v in TRIANGLES])
    return graph


def scrambled():
    graph = nx.empty_graph([0, 3, 1, 4, 2, 5])
    graph.add_edges_from(TRIANGLES)
    return graph


@pytest.mark.parametrize("find", [mf.community_vmt, igraph.Graph.community_walktrap])
@pytest.mark.parametrize(
    ("found_on", "graph"),
    [
        (named("abcdef"), named("adbecf")),
        (named("adbecf"), nx.relabel_nodes(nx.Graph(TRIANGLES), dict(enumerate("abcdef")))),
        (igraph.Graph.from_networkx(scrambled()), scrambled()),
    ],
)
def test_vertices_are_matched_by_what_they_are_called(find, found_on, graph):
    found = find(found_on)
    found = found.as_clustering(2) if hasattr(found, "as_clustering") else found
    own = mf.community_vmt(graph, attribute=None)
    for partition in (found, pickle.loads(pickle.dumps(found))):
        assert mf.codelength(graph, partition, variable=False) == pytest.approx(BITS)
        assert mf.similarity(partition, own) == mf.similarity(own, partition) == 1
    assert mf.limits(graph, found, num_trials=1) == mf.limits(graph, own, num_trials=1)


def test_igraphs_own_vertices_stand_for_nodes():
    graph = named("abcdef")
    halves = [graph.vs[:3], list(graph.vs[3:])]
    assert mf.codelength(graph, halves, variable=False) == pytest.approx(BITS)
    found = mf.significance(graph, 2, nodes=graph.vs[2:4])
    assert (found.nodes, found.separation(graph.vs[2], "d")) == ([2, 3], 1)


def test_a_clustering_of_a_graph_that_has_changed_is_refused():
    graph = named("abcdef")
    clustering = graph.connected_components()
    graph.delete_vertices([0])
    with pytest.raises(ValueError, match="gained or lost vertices"):
        mf.codelength(graph, clustering)


def test_a_result_is_matched_to_its_graph_whatever_the_names():
    graph = named("abcdef")
    graph.vs["name"] = ["twin", None, 1000.5] * 2
    result = pickle.loads(pickle.dumps(graph.community_vmt(variable=False)))
    assert mf.codelength(graph, result) == pytest.approx(BITS)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda graph: graph, "not Graph"),
        (lambda graph: set(graph), "not set"),
        (lambda graph: graph.community_vmt().to_pandas(), "not DataFrame"),
        (lambda graph: mf.sweep(graph, [1], num_trials=1), "not Sweep"),
        (lambda graph: {"a": [0, 1, 2], "b": [3, 4, 5]}, "For groups of nodes, pass a list"),
        (lambda graph: dict(enumerate(HALVES)), "For groups of nodes, pass a list"),
        (lambda graph: graph.community_vmt().paths, "for labels or paths, pass a dict"),
        (lambda graph: LABELS.items(), "for labels or paths, pass a dict"),
    ],
)
def test_what_only_looks_like_a_partition_is_refused(make, message):
    graph = nx.Graph(TRIANGLES)
    with pytest.raises((TypeError, ValueError), match=message):
        mf.codelength(graph, make(graph))


def numbered(names):
    return igraph.Graph(TRIANGLES, vertex_attrs={"name": names})


@pytest.mark.parametrize(
    "names", [[1, 4, 6, 2, 3, 5], [10, 40, 60, 20, 30, 50], [*"abc", 1, 2, 7.5]]
)
def test_names_that_are_numbers_count(names):
    by_name = dict(zip(names, "aaabbb", strict=True))
    for partition in (by_name, pd.Series(by_name), [set(names[:3]), set(names[3:])], HALVES):
        assert mf.codelength(numbered(names), partition, variable=False) == pytest.approx(BITS)


def test_numbers_that_are_both_names_and_ids_are_not_guessed():
    graph = numbered([0, 3, 5, 1, 2, 4])
    with pytest.raises(ValueError, match="both vertex names and the ids of other vertices"):
        mf.codelength(graph, HALVES)
    result = graph.community_vmt()
    by_vertex = {graph.vs.find(name=name): name in (0, 3, 5) for name in range(6)}
    own = list(result), result.to_dict(), pickle.loads(pickle.dumps(result)).to_dict()
    for partition in (by_vertex, result.membership, "community_vmt", *own):
        assert mf.codelength(graph, partition, variable=False) == pytest.approx(BITS)
    assert b"multifocal" not in pickle.dumps(own)


@pytest.mark.parametrize(
    "call",
    [
        mf.codelength,
        lambda G, paths: mf.community_vmt(G, initial=paths, hierarchical=True),
        lambda G, paths: mf.view(G, partition=paths),
    ],
)
def test_a_partition_may_be_a_hundred_levels_deep_and_no_more(call):
    G = nx.path_graph(2)
    call(G, {0: (0,) * 100, 1: (1,)})
    with pytest.raises(ValueError, match="over 100 levels deep"):
        call(G, {0: (0,) * 101, 1: (1,)})
