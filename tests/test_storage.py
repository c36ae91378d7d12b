import copy
import json
import pickle
import pickletools
from pathlib import Path

import networkx as nx
import pytest
from support.graphs import FORMS, TRIANGLES
from support.stored.make import facts

import multifocal as mf
from multifocal import storage
from multifocal.options import OPTIONS

STORED = Path(__file__).parent / "support" / "stored"
FACTS = {
    version: json.loads((STORED / f"version-{version}.json").read_text())
    for version in range(2, storage.VERSION + 1)
}


def stored(version):
    samples = pickle.loads((STORED / f"version-{version}.pickle").read_bytes())
    return {name: pickle.loads(data) for name, data in samples.items()}


def assert_same(found, expected):
    """Equal, but for the last digits of floats, which differ between machines."""
    if isinstance(expected, dict):
        assert_same([found[name] for name in expected], list(expected.values()))
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    else:
        assert found == (pytest.approx(expected, 1e-9) if type(expected) is float else expected)


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def contents(result):
    flow = result.flow
    table = result.to_pandas().to_dict()
    return type(result), list(result), str(result), table, flow.link_flow.tolist(), result.level


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
def test_a_result_can_be_pickled_and_copied(form, duplicate):
    graph = form(160, list(nx.ring_of_cliques(40, 4).edges))
    result = mf.community_vmt(graph, hierarchical=True, level=1, num_trials=1)
    assert contents(duplicate(result)) == contents(result)
    assert contents(duplicate(result).at_level(-1)) == contents(result.at_level(-1))


def test_options_that_dont_pickle_leave_their_values():
    graph = nx.davis_southern_women_graph()
    events = (event for event in graph.graph["bottom"])
    result = graph.community_vmt(weight=lambda u, v, _: len(u) * len(v), features=events)
    assert mf.codelength(graph, pickled(result)) == pytest.approx(result.codelength)


def test_a_pickle_leaves_out_the_users_other_attributes():
    graph = nx.Graph(TRIANGLES, owner="confidential")
    nx.set_node_attributes(graph, "confidential", "note")
    assert b"confidential" not in pickle.dumps(graph.community_vmt())


def test_a_flow_can_be_pickled():
    flow = pickled(mf.flow(nx.path_graph("abc"), variable=False))
    assert (flow.nodes, flow.node_flow.tolist()) == (("a", "b", "c"), [0.25, 0.5, 0.25])


@pytest.mark.parametrize("form", FORMS)
def test_a_pickle_names_no_module_that_may_move(form):
    result = mf.community_vmt(form(6, TRIANGLES))
    words = {str(word) for _, word, _ in pickletools.genops(pickle.dumps((result, result.flow)))}
    assert {word for word in words if "multifocal" in word} == {"multifocal.storage"}


@pytest.mark.parametrize(("version", "name"), [(v, name) for v in FACTS for name in FACTS[v]])
def test_what_each_release_stored_opens_whole(version, name):
    opened = stored(version)[name]
    expected = FACTS[version][name]
    assert_same(facts(opened), expected)
    assert_same(facts(pickled(opened)), expected)


def test_a_stored_result_is_still_drawn_scored_and_written(tmp_path):
    result = stored(2)["networkx"]
    assert list(result) == [set("abc"), set("def")]
    assert result.flow.node_flow * 41 == pytest.approx([7, 5, 7, 8, 6, 8])
    assert {text.get_text() for text in result.plot().texts} >= set("abcdef")
    result.write(tmp_path / "a.tree")
    assert mf.read_partition(tmp_path / "a.tree") == dict(
        zip(result.nodes, result.paths, strict=True)
    )


def test_a_later_versions_pickle_asks_for_an_upgrade(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "VERSION", storage.VERSION + 1)
        stored = pickle.dumps(mf.community_vmt(nx.Graph(TRIANGLES)))
    with pytest.raises(ValueError, match="later release"):
        pickle.loads(stored)


def test_a_stored_result_keeps_what_it_is_drawn_by():
    class Name:  # local, so it doesn't pickle
        def __str__(self):
            return "Umeå"

    graph = nx.path_graph(2)
    graph.nodes[0].update(lon=20.3, lat=63.8, name=Name(), other=1)
    kept = pickle.loads(pickle.dumps(graph.community_vmt())).found.problem.attributes
    assert [kept.column(name, [0, 1]) for name in ("lon", "lat", "name", "other")] == [
        [20.3, None],
        [63.8, None],
        ["Umeå", None],
        None,
    ]


@pytest.mark.parametrize("version", FACTS)
def test_a_later_default_changes_no_stored_result(version, monkeypatch):
    expected = stored(version)["directed"].flow.node_flow
    option = OPTIONS["teleportation_probability"]
    monkeypatch.setitem(OPTIONS, "teleportation_probability", option._replace(default=0.5))
    assert stored(version)["directed"].flow.node_flow.tolist() == expected.tolist()
