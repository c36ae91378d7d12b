import pickle

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

import multifocal as mf

# d is in a clique in each layer, and its links weigh three times as much at work.
ROWS = [(u, v, "work", 3) for u, v in nx.complete_graph("dcba").edges]
ROWS += [(u, v, "home", 1) for u, v in nx.complete_graph("defg").edges]
TABLE = pd.DataFrame(ROWS, columns=["source", "target", "layer", "weight"])
COMMUNITIES = [{(node, "work") for node in "abcd"}, {(node, "home") for node in "defg"}]


def single():
    return nx.from_pandas_edgelist(TABLE, edge_attr=True, create_using=nx.MultiGraph)


def mapping(make=lambda rows: nx.from_pandas_edgelist(rows, edge_attr="weight")):
    return {layer: make(rows) for layer, rows in TABLE.groupby("layer")}


def as_igraph(rows):
    return igraph.Graph.DataFrame(rows, directed=False, use_vids=False)


def marked():
    graph = single()
    graph.graph["multifocal_layer"] = "layer"
    return graph


FORMS = {
    "networkx": lambda: (single(), {"layer": "layer"}),
    "marked": lambda: (marked(), {}),
    "igraph": lambda: (as_igraph(TABLE), {"layer": "layer"}),
    "pandas": lambda: (TABLE, {"layer": "layer"}),
    "polars": lambda: (pl.DataFrame(TABLE.to_dict("list")), {"layer": 2}),
    "array": lambda: (TABLE.to_numpy(), {"source": 0, "target": 1, "layer": 2, "weight": 3}),
    "graphs": lambda: (mapping(), {}),
    "listed weights": lambda: (mapping(), {"weight": [1] * 6 + [3] * 6}),
    "igraphs": lambda: (mapping(as_igraph), {}),
    "tables": lambda: (mapping(lambda rows: rows), {"source": "target", "target": "source"}),
    "matrices": lambda: ({k: nx.to_pandas_adjacency(G) for k, G in mapping().items()}, {}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_layers_gives_one_result(form):
    graph, options = FORMS[form]()
    found, expected = mf.community_vmt(graph, **options), mf.community_vmt(mapping())
    for result in (found, pickle.loads(pickle.dumps(found))):
        assert list(result) == COMMUNITIES
        assert [layer for _, layer in result.nodes] == ["home"] * 4 + ["work"] * 4
        assert result.codelength == expected.codelength
        assert mf.codelength(graph, result) == pytest.approx(expected.codelength)
        assert result.shares()["d"] == pytest.approx({0: 0.75, 1: 0.25})
        assert result.shares()["e"] == {1: 1}
        assert str(result).startswith("2 communities of 8 states of 7 nodes")
        table = result.to_pandas()
        assert list(zip(table["physical"], table["layer"], strict=True)) == list(table.index)


@pytest.mark.parametrize("count", [1, 2, 10])
@pytest.mark.parametrize("model", [{}, {"damping": 0}, {"variable": False}])
@pytest.mark.parametrize("make", [mf.examples.cliques_and_chain, nx.karate_club_graph])
def test_identical_layers_are_the_ordinary_network(make, count, model):
    ordinary = mf.community_vmt(make(), **model)
    layered = mf.community_vmt(dict.fromkeys(range(count), make()), **model)
    assert layered.damping == ordinary.damping
    assert layered.codelength == pytest.approx(ordinary.codelength, abs=1e-9)
    assert {frozenset(node for node, _ in each) for each in layered} == set(
        map(frozenset, ordinary)
    )


def test_flow_is_on_the_inputs_own_edges():
    flow = mf.flow(TABLE, layer="layer", variable=False)
    ends = [(flow.nodes[u], flow.nodes[v]) for u, v in zip(flow.source, flow.target, strict=True)]
    assert ends == [((u, layer), (v, layer)) for u, v, layer, _ in ROWS]
    assert flow.link_flow == pytest.approx(TABLE["weight"] / 24)
    assert pickle.loads(pickle.dumps(flow)).nodes == tuple(flow.nodes)


@pytest.mark.parametrize(
    ("column", "order"),
    [
        ([10, 9, 10], [9, 10]),
        (pd.Categorical(["Fri", "Mon", "Fri"], ["Mon", "Tue", "Fri"], True), ["Mon", "Fri"]),
        (pd.to_datetime(["2021", "2020", "2021"]), list(pd.to_datetime(["2020", "2021"]))),
    ],
)
def test_layers_are_sorted(column, order):
    table = pd.DataFrame({"source": [0, 2, 1], "target": [1, 3, 0], "when": column})
    first, second = order
    nodes = mf.flow(table, layer="when").nodes
    assert list(nodes) == [(2, first), (3, first), (0, second), (1, second)]
    table["when"] = table["when"].where([True, False, True])
    with pytest.raises(ValueError, match=r"link \(2, 3\) has no layer"):
        mf.flow(table, layer="when")


@pytest.mark.parametrize("ends", [{}, {"source": "source", "target": "target"}])
def test_a_tables_layers_are_added_up_only_when_asked(ends):
    with pytest.raises(ValueError, match="Pass layer='layer'"):
        mf.community_vmt(TABLE, **ends)
    assert sorted(mf.community_vmt(TABLE, layer=False, **ends).nodes) == list("abcdefg")
    assert sorted(mf.community_vmt(marked(), layer=False).nodes) == list("abcdefg")


@pytest.mark.parametrize("layer", [None, "source_layer"])
def test_a_tables_links_between_layers_are_refused(layer):
    table = TABLE.rename(columns={"layer": "source_layer"}).assign(target_layer="work")
    with pytest.raises(ValueError, match=r"row 6 .* between two layers"):
        mf.flow(table, layer=layer)
    assert len(mf.flow(table[:6], layer="source_layer").nodes) == 4


def test_repeated_rows_are_called_weights():
    table = pd.DataFrame({"source": [0, 0, 1], "target": [1, 1, 2]})
    assert "weights from repeated rows" in str(mf.community_vmt(table))
    assert "unweighted" in str(mf.community_vmt(table[1:]))


def test_each_graph_gets_its_own_layer_and_a_node_without_links_nothing():
    layers = mapping()
    layers["home"].add_node("a", community_vmt=7)
    result = mf.community_vmt(layers)
    assert nx.get_node_attributes(layers["work"], "community_vmt") == dict.fromkeys("abcd", 0)
    assert nx.get_node_attributes(layers["home"], "community_vmt") == dict.fromkeys("defg", 1)
    others = dict(reversed(mapping(as_igraph).items()))
    result.annotate(others, "group", flow=True)
    assert others["home"].vs["group"] == [1] * 4
    assert others["home"].vs["group_flow"] == pytest.approx([1 / 16] * 4)
    assert others["home"].es["group_flow"] == pytest.approx(result.flow.link_flow[:6])
    with pytest.raises(ValueError, match="other nodes, such as 'd'"):
        result.annotate({"work": layers["work"], "home": nx.path_graph("efg")}, "again")
    assert not nx.get_node_attributes(layers["work"], "again")


def test_in_one_graph_a_node_gets_the_community_with_most_of_its_flow():
    expected = dict.fromkeys("abcd", 0) | dict.fromkeys("efg", 1)
    graph, parent = single(), single()
    graph.community_vmt(layer="layer", variable=False).annotate(graph, flow=True)
    assert nx.get_node_attributes(graph, "community_vmt") == expected
    assert graph.nodes["d"]["community_vmt_flow"] == pytest.approx(1 / 4)
    assert graph.edges["e", "f", 0]["community_vmt_flow"] == pytest.approx(1 / 24)
    for _ in range(2):  # views share their parent's attributes
        mf.community_vmt({"work": parent.subgraph("abcd"), "home": parent.subgraph("defg")})
        assert nx.get_node_attributes(parent, "community_vmt") == expected


def test_node_values_are_given_for_the_nodes():
    graph, values = single(), dict(zip("abcdefg", "xxyyxyy", strict=True))
    nx.set_node_attributes(graph, values, "kind")
    of_states = {state: values[state[0]] for each in COMMUNITIES for state in each}
    forms = ["kind", values, pd.Series(values), np.array([values[n] for n in graph]), of_states]
    bits = {mf.codelength(graph, COMMUNITIES, layer="layer", metadata=each) for each in forms}
    # At work the kinds have half of the flow each, and at home a quarter and three quarters.
    entropy = 0.75 * 1 + 0.25 * (2 - 0.75 * np.log2(3))
    assert list(bits) == pytest.approx([mf.codelength(graph, COMMUNITIES, layer="layer") + entropy])


def test_a_category_may_differ_between_layers():
    layers = mapping()
    for layer, graph in layers.items():
        nx.set_node_attributes(graph, layer, "kind")
    bits = mf.codelength(layers, COMMUNITIES, metadata="kind")
    assert bits == pytest.approx(mf.codelength(layers, COMMUNITIES))


def test_states_have_their_nodes_positions_also_once_pickled():
    layers = mapping()
    layers["work"].nodes["d"]["x"] = 5
    result = mf.community_vmt(layers)
    for each in (result, pickle.loads(pickle.dumps(result))):
        problem = each.found.problem
        assert problem.attributes.column("x", problem.nodes.labels) == [5, *[None] * 6, 5]
        states = problem.states
        pairs = zip(states.physical, states.layer, strict=True)
        assert [(states.nodes[n], states.layers[k]) for n, k in pairs] == list(problem.nodes.labels)


def test_layers_may_be_empty():
    assert len(mf.community_vmt({0: nx.Graph(), 1: nx.empty_graph(2)}).shares()) == 0
    assert len(mf.community_vmt({0: nx.DiGraph(), 1: nx.path_graph(2)})) == 1
