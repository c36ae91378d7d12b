"""The widget's Python side."""

import io
import math
import pickle
from operator import methodcaller

import igraph
import networkx as nx
import numpy as np
import pytest
from PIL import Image
from support.pictures import coloured

import multifocal as mf
from multifocal.viewer.scene.palette import PALETTE

EXAMPLE = mf.examples.cliques_and_chain()


def sent_by(viewer):
    """The names of the private traits that go to the browser from now on, in order."""
    names = []
    viewer.observe(lambda change: change.name.startswith("_") and names.append(change.name))
    return names


@pytest.mark.parametrize(
    "settings",
    [
        {"markov_time": 2.5},
        {"damping": 0},
        {"damping": math.inf},
        {"variable": False, "markov_time": 2},
        {"hierarchical": True, "level": 1},
    ],
)
def test_the_result_is_that_of_the_same_call(settings):
    G = nx.les_miserables_graph()
    viewer = mf.view(G, weight=None, seed=3, num_trials=1)
    for name, value in settings.items():
        setattr(viewer, name, value)
    assert not any(data for _, data in G.nodes(data=True))
    expected = mf.community_vmt(G, weight=None, seed=3, num_trials=1, **settings)
    assert list(viewer.result) == list(expected)
    assert viewer.result.codelength == expected.codelength


def test_only_what_changed_is_sent_and_widths_go_before_the_search():
    viewer = mf.view(EXAMPLE)
    sent = sent_by(viewer)
    viewer.markov_time = 2
    assert sent == ["_is_searching", "_frames", "_is_searching"]
    viewer.damping = 0
    assert sent[3:] == ["_is_searching", "_times", "_frames", "_is_searching"]
    viewer.level, viewer.colour_by = 1, "time"
    assert len(sent) == 7


def test_the_first_result_comes_back_with_its_settings():
    result = mf.community_vmt(nx.grid_2d_graph(12, 12), seed=5, num_trials=1)
    viewer = pickle.loads(pickle.dumps(result)).view()
    viewer.markov_time = 3
    assert len(viewer.result) < len(result)
    viewer.markov_time = 1
    assert list(viewer.result) == list(result)


def test_switching_variable_time_on_chooses_the_damping():
    viewer = mf.view(EXAMPLE, variable=False)
    viewer.variable = True
    assert (viewer.damping, len(viewer.result)) == (1, 3)


def test_a_given_partition_stays_and_is_scored_anew():
    halves, thirds = [set(range(9)), set(range(9, 18))], {node: node // 6 for node in EXAMPLE}
    viewer = mf.view(EXAMPLE, halves)
    viewer.markov_time = 4
    assert list(viewer.result) == halves
    assert viewer.result.codelength == pytest.approx(mf.codelength(EXAMPLE, halves, markov_time=4))
    viewer.show(thirds)
    viewer.markov_time = 1
    assert viewer.result.codelength == pytest.approx(mf.codelength(EXAMPLE, thirds))


@pytest.mark.parametrize(
    ("options", "name", "value", "nearest"),
    [
        ({"markov_times": [4, 1, 2]}, "markov_time", 3.5, 4),
        ({"dampings": [0, math.inf, 1]}, "damping", math.inf, math.inf),
        ({"dampings": [0, math.inf, 1]}, "damping", 0.2, 0),
    ],
)
def test_a_sweep_snaps_to_its_nearest_solution(options, name, value, nearest):
    sweep = mf.sweep(EXAMPLE, **options)
    viewer = sweep.view()
    setattr(viewer, name, value)
    assert getattr(viewer, name) == getattr(viewer.result, name) == nearest
    assert any(viewer.result is result for result in sweep)


def test_results_side_by_side_keep_their_own_levels():
    result = mf.community_vmt(nx.ring_of_cliques(40, 4), hierarchical=True)
    viewer = mf.view([result.at_level(1), result])
    assert [len(shown) for shown in viewer.results] == [len(result.at_level(1)), len(result)]
    with pytest.raises(ValueError, match="markov_time is fixed"):
        viewer.markov_time = 2


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("markov_time", 0, "above 0"),
        ("damping", -1, "at least 0"),
        ("level", 0, "the top"),
        ("selected", [99], "99, which is not in the graph"),
        ("trail", "ab", "list of nodes"),
        ("label", "nom", "no node has"),
        ("colour_by", "nom", "no node has"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(name, value, words):
    viewer = mf.view(EXAMPLE)
    before = getattr(viewer, name)
    with pytest.raises((ValueError, TypeError), match=words):
        setattr(viewer, name, value)
    assert getattr(viewer, name) == before


@pytest.mark.parametrize("name", ["selected", "trail"])
@pytest.mark.parametrize(
    "change",
    [
        methodcaller("append", 5),
        methodcaller("extend", [5, 6]),
        methodcaller("insert", 0, 5),
        methodcaller("remove", 1),
        methodcaller("pop"),
        methodcaller("clear"),
        methodcaller("reverse"),
        methodcaller("sort", key=abs),
        methodcaller("__iadd__", [5]),
        methodcaller("__setitem__", 0, 5),
        methodcaller("__delitem__", slice(2)),
    ],
    ids=repr,
)
def test_a_list_that_is_changed_in_place_is_sent_and_observed(name, change):
    viewer, expected, heard = mf.view(EXAMPLE), [3, 1, 2], []
    setattr(viewer, name, expected)
    viewer.observe(lambda news: heard.append((news.old, list(news.new))), name)
    assert change(getattr(viewer, name)) == change(expected)
    assert viewer.get_state()[f"_{name}"] == getattr(viewer, name) == expected
    assert heard == [([3, 1, 2], expected)]


def test_a_list_stays_whole_on_a_bad_node_and_an_old_one_is_the_users_own():
    viewer = mf.view(EXAMPLE)
    kept = viewer.selected
    kept += [0, 1]
    kept.remove(0)
    assert viewer.selected == [1]
    with pytest.raises(ValueError, match="99"):
        kept.extend([2, 99])
    assert pickle.loads(pickle.dumps(kept)) == [1]
    viewer.selected = [4]
    kept += [99]
    assert (kept, viewer.selected) == ([1, 99], [4])


@pytest.mark.parametrize(("name", "words"), [("color_by", "'colour_by'"), ("pos", "when you make")])
def test_a_name_that_would_change_nothing_is_refused(name, words):
    with pytest.raises(AttributeError, match=words):
        setattr(mf.view(EXAMPLE), name, "time")


def test_igraph_selections_are_vertex_ids_and_take_names():
    viewer = mf.view(igraph.Graph.TupleList([("c", "a"), ("a", "b")]))
    viewer.selected = ["b", "c", "b"]
    assert viewer.selected == [2, 0]


def test_large_networks_start_as_a_map():
    G = nx.path_graph(10_001)
    assert mf.view(G, pos=[divmod(node, 100) for node in G]).modules
    assert not mf.view(EXAMPLE).modules


def test_the_static_picture_follows_the_viewer():
    def picture():
        return np.asarray(Image.open(io.BytesIO(viewer.png())).convert("RGB")).astype(int)

    viewer = mf.view(EXAMPLE)
    assert [coloured(picture(), colour).any() for colour in PALETTE[:4]] == [True] * 3 + [False]
    viewer.variable = False
    assert coloured(before := picture(), PALETTE[3]).any()
    viewer.trail = [0, 1, 2]
    assert picture().sum() < before.sum()


def test_a_browser_without_webgl_is_sent_each_new_picture():
    viewer = mf.view(EXAMPLE)
    assert viewer.get_state()["_poster"] == {}
    viewer.set_state({"_needs_poster": True})
    viewer.variable = False
    assert viewer.get_state()["_poster"] == {"data": viewer.png()}
