import json
import math
import pickle
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest

import multifocal as mf

CASES = json.loads((Path(__file__).parents[1] / "support" / "flow-models.json").read_text())


def graph_of(links, directed=False, nodes=()):
    graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
    graph.add_nodes_from(nodes)
    graph.add_weighted_edges_from(links)
    return graph


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_reference_cases(case):
    model = dict(case["model"])
    if "layers" in case:
        graph = {n: graph_of(links, case["directed"]) for n, links in enumerate(case["layers"])}
        nodes = list(map(tuple, case["states"]))
    else:
        nodes = range(case["nodes"])
        graph = graph_of(case["links"], case["directed"], nodes[::-1])
        for name in model.keys() & {"teleport_to", "metadata", "physical"}:
            model[name] = model[name][::-1]
        if "first_feature" in case:
            model["features"] = nodes[case["first_feature"] :]
    partition = dict(zip(nodes, map(tuple, case["paths"]), strict=True))
    flow = mf.flow(graph, **model)
    assert dict(zip(flow.nodes, flow.node_flow, strict=True)) == pytest.approx(
        dict(zip(nodes, case["node_flow"], strict=True)), abs=1e-9
    )
    assert mf.codelength(graph, partition, **model) == pytest.approx(case["codelength"], abs=1e-9)
    for hierarchical in (False, True):
        result = mf.community_vmt(graph, hierarchical=hierarchical, num_trials=1, **model)
        for each in (result, pickle.loads(pickle.dumps(result))):
            one_level = case["one_level_codelength"]
            assert each.one_level_codelength == pytest.approx(one_level, abs=1e-9)
            assert mf.codelength(graph, each) == pytest.approx(result.codelength, abs=1e-9)


PATH = graph_of([(0, 1, 2), (1, 2, 1), (2, 3, 2)])
ARCS = graph_of([(0, 1, 2), (1, 0, 1), (1, 2, 1)], directed=True)
CYCLES = nx.DiGraph([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)])
LAYERS = {1: graph_of([(0, 1, 1)]), 2: graph_of([(0, 2, 3)])}


@pytest.mark.parametrize(
    ("graph", "labels", "model", "bits"),
    [
        (PATH, "aabb", {"regularized": True}, 2.468213),
        (PATH, "aaaa", {"regularized": True}, 1.999475),
        (ARCS, "aab", {"teleportation": "recorded"}, 2.324282),
        (ARCS, "aab", {"teleportation": "none"}, 1.5),
        (CYCLES, "aaabbb", {"physical": list("xabxcd")}, math.log2(3)),
        (CYCLES, "aaaaaa", {"physical": list("xabxcd")}, 2.251629),
        (LAYERS, "aabb", {}, 1.208514),
        (PATH, "aabb", {"metadata": [0, 0, 0, 1]}, 2.436453),
        (PATH, "aaaa", {"metadata": [0, 0, 0, 1]}, 2.692879),
        (PATH, "aaaa", {"metadata": [None, math.nan, float("nan"), "x"]}, 2.692879),
        (PATH, "aabb", {"metadata": {3: "x"}}, 2.436453),
    ],
)
def test_worked_examples(graph, labels, model, bits):
    found = mf.codelength(graph, list(labels), variable=False, **model)
    assert found == pytest.approx(bits, abs=1e-6)


@pytest.mark.parametrize(
    ("graph", "model", "message"),
    [
        (LAYERS, {"regularized": True}, "regularized= is not defined for layers"),
        (PATH, {"regularized": True, "physical": [0, 0, 1, 1]}, "not defined for a network of st"),
        (LAYERS, {"physical": [0, 0, 1]}, "physical= is not defined for layers"),
        (LAYERS, {"features": [0]}, "layers with features="),
        ({0: ARCS}, {"teleport_to": [1, 1, 1]}, "teleport_to= is not defined for layers"),
        ({0: ARCS}, {"teleportation": "none"}, "teleportation= is not defined for layers"),
        (ARCS, {"regularized": 2, "teleportation": "recorded"}, "not defined with regularized"),
        (ARCS, {"regularized": 2, "teleport_to": [1, 1, 1]}, "not defined with regularized"),
        (ARCS, {"regularized": 2, "teleportation_probability": 0.3}, "not defined with regul"),
        (PATH, {"teleportation": "recorded"}, "no effect, as the network is undirected"),
        (ARCS, {"teleport_to": [1, 1, 1], "directed": False}, "the network is undirected"),
        (ARCS, {"teleport_to": [1, 1, 1], "teleportation": "none"}, "no effect with teleport"),
        (PATH, {"relax_rate": 0.15}, "relax_rate= has no effect"),
        (PATH, {"relax_limit": 0}, "relax_limit= has no effect"),
        (PATH, {"relax_by": "similarity"}, "relax_by= has no effect"),
        (PATH, {"metadata_rate": 2}, "no effect without metadata"),
        (PATH, {"metadata": {}}, "gives no node a category"),
        (PATH, {"metadata": "colour"}, "no node has that attribute"),
        (PATH, {"metadata": [[1]] * 4}, "each value of metadata must be one label"),
        (PATH, {"physical": {0: "a"}}, "no node for the state 1"),
        (ARCS, {"teleport_to": [1, -1, 1]}, "node 1 has -1"),
        (ARCS, {"teleport_to": [1, "2", 1]}, "teleport_to must be a number"),
        (ARCS, {"teleport_to": np.zeros(3)}, "nowhere to land"),
        (LAYERS, {"layer": "year"}, "no effect on a mapping"),
        (LAYERS, {"relax_rate": 1.5}, "relax_rate must be from 0 to 1"),
        (LAYERS, {"relax_limit": (1, -1)}, "relax_limit must be at least 0"),
        (LAYERS, {"relax_limit": (1, 2, 3)}, "back, forward"),
        (LAYERS, {"relax_by": "jsd"}, "'strength' or 'similarity'"),
        (PATH, {"regularized": -1}, "strength above 0"),
        (PATH, {"multilayer_relax_rate": 0.2}, "Did you mean 'relax_rate'"),
        (PATH, {"layer": "year"}, "no link has that attribute"),
        (np.ones((2, 2)), {"layer": "year"}, "Pass a mapping from each layer"),
        ({0: PATH, 1: ARCS}, {}, "layer 1 is directed, and layer 0 is not"),
        ({0: PATH, 1: graph_of([(0, 1, -1)])}, {}, "in layer 1: the weight of link"),
        ({0: [1, 2]}, {}, "a graph for each layer"),
        ({}, {}, "empty"),
    ],
)
def test_what_is_undefined_or_without_effect_is_refused(graph, model, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.community_vmt(graph, **model)


@pytest.mark.parametrize("option", ["metadata", "physical", "teleport_to"])
def test_node_values_in_any_form_and_order_give_one_result(option):
    graph = nx.relabel_nodes(nx.gnm_random_graph(30, 70, seed=1, directed=True), "n{}".format)
    values = {node: 1 + place % 7 for place, node in enumerate(graph)}
    nx.set_node_attributes(graph, values, "value")
    turned = nx.DiGraph(list(graph.edges)[::-1])
    named = igraph.Graph.TupleList(turned.edges, directed=True)
    result = mf.community_vmt(graph, **{option: "value"})
    assert result.codelength != mf.community_vmt(graph).codelength
    for other, given in [(turned, values), (turned, map(values.get, turned)), (named, values)]:
        found = mf.community_vmt(other, **{option: given})
        assert found.codelength == result.codelength
        assert mf.similarity(found, result) == 1
        assert mf.codelength(other, result) == pytest.approx(result.codelength)


def models():
    ring = nx.ring_of_cliques(4, 4)
    return {
        "regularized at strength 0.1": (ring, {"regularized": 0.1}),
        "recorded jumps": (ring.to_directed(), {"teleportation": "recorded"}),
        "metadata in 2 categories": (ring, {"metadata": [0] * 8 + [1] * 8}),
        "states": (ring, {"physical": [*range(15), 0]}),
        "2 layers, relax rate 0.15": ({"a": ring, "b": ring.copy()}, {}),
        "at most 0 back and 1 forward": ({"a": ring, "b": ring.copy()}, {"relax_limit": (0, 1)}),
    }


@pytest.mark.parametrize("words", models())
def test_each_model_goes_through_every_analysis(words):
    graph, model = models()[words]
    model |= {"damping": 1}
    result = mf.community_vmt(graph, **model)
    assert len(result) == 4
    assert words in str(result)
    same = pytest.approx(result.codelength)
    assert mf.community_vmt(graph, initial=result, num_trials=1, **model).codelength == same
    assert mf.codelength(graph, "community_vmt", **model) == same
    assert mf.sweep(graph, [1, 8], **model)[0].codelength == same
    for resample in (False, True):
        runs = pickle.loads(pickle.dumps(mf.significance(graph, 4, resample=resample, **model)))
        assert runs.best.codelength == same
    window = mf.limits(graph, result, num_trials=1, **model)
    assert window.field_of_view < 1 < window.resolution
    assert len(mf.community_vmt(graph, num_communities=2, **model)) == 2
    large = mf.community_vmt(graph, min_size=5, **model).shares().values()
    assert np.bincount([community for shares in large for community in shares]).min() >= 5
    if "physical" in model:
        with pytest.raises(ValueError, match="states"):
            mf.null_test(graph, 2, **model)
    else:
        test = mf.null_test(graph, 2, **model)
        assert test.savings == pytest.approx(result.savings)
        assert test.excess > 0


def test_workers_change_no_layered_result():
    layers = {seed: nx.gnm_random_graph(30, 50, seed=seed) for seed in range(3)}
    model = {"metadata": [0, 1, 2] * 10, "num_trials": 4, "damping": 1}
    alone, spread = (mf.community_vmt(layers, n_jobs=jobs, **model) for jobs in (1, 2))
    assert alone.membership == spread.membership
