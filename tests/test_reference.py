"""Values that Infomap 2.16.1 gave, through the public interface."""

import json
from pathlib import Path

import pytest
from support.graphs import CLIQUES_AND_CHAIN, FORMS, groups, to_igraph, to_networkx

import multifocal as mf

CASES = json.loads((Path(__file__).parent / "support" / "cases.json").read_text())
every_case = pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


def build(case, form):
    model = dict(case["model"])
    if case["first_feature"] is not None:
        model["features"] = range(case["first_feature"], case["nodes"])
    return form(case["nodes"], case["links"], case["directed"]), model


@every_case
@pytest.mark.parametrize("form", FORMS)
def test_node_flow_and_codelength(case, form):
    graph, model = build(case, form)
    tree = dict(enumerate(map(tuple, case["paths"])))
    assert mf.flow(graph, **model).node_flow == close(case["node_flow"])
    assert mf.codelength(graph, tree, **model) == close(case["codelength"])


@every_case
def test_link_flow_and_time_in_igraphs_order(case):
    graph, model = build(case, to_igraph)
    flow = mf.flow(graph, **model)
    assert flow.link_flow == close(case["link_flow"])
    assert flow.link_time == close(case["link_time"])


@every_case
def test_link_flow_and_time_in_networkxs_order(case):
    graph, model = build(case, to_networkx)
    numbered = graph.copy()
    numbered.clear_edges()
    numbered.add_edges_from(
        (u, v, {"weight": weight, "number": number})
        for number, (u, v, weight) in enumerate(case["links"])
    )
    order = [number for _, _, number in numbered.edges(data="number")]
    flow = mf.flow(numbered, **model)
    assert flow.link_flow == close([case["link_flow"][number] for number in order])
    assert flow.link_time == close([case["link_time"][number] for number in order])


@every_case
def test_the_default_search_reaches_the_best_known_tree(case):
    graph, model = build(case, to_networkx)
    result = graph.community_vmt(hierarchical=True, **model)
    assert result.codelength <= case["codelength"] + 1e-9
    tree = dict(zip(result.nodes, result.paths, strict=True))
    assert mf.codelength(graph, tree, **model) == close(result.codelength)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("model", "count", "bits"),
    [
        ({"variable": False}, 4, 3.340513),
        ({"variable": False, "markov_time": 2}, 2, 3.906005),
        ({"damping": 0}, 3, 3.384573),
        ({"damping": 1}, 3, 3.384573),
        ({}, 3, 3.384573),
    ],
)
def test_two_cliques_and_a_chain(form, model, count, bits):
    result = mf.community_vmt(form(18, CLIQUES_AND_CHAIN), **model)
    assert len(result) == count
    assert result.codelength == pytest.approx(bits, abs=1e-6)
    if count == 3:
        assert groups(result) == groups([range(5), range(5, 10), range(10, 18)])
