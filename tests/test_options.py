import inspect
import math
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from support.graphs import HALVES, TRIANGLES, attributes

import multifocal as mf

BAD_MODEL = {
    "weight": [3, True, {(0, 1): 2}, {1, 2}],
    "variable": ["no", None, 2],
    "damping": [-0.1, math.nan, "high", None, True, -(10**400)],
    "markov_time": [0, -1, math.inf, math.nan, "1", None, [1, 2], 1e300, 10**400],
    "directed": ["yes", True],
    "self_loops": ["drop", None],
    "teleportation_probability": [0, 1.5, -0.1, math.nan, None],
    "features": [3, True, "missing", ["nobody"], [True, False]],
}
BAD_SEARCH = {
    "hierarchical": ["yes", None],
    "level": [0, -2, 1.5, None, "top"],
    "num_trials": [0, -1, 2.5, "many", True],
    "seed": [-1, 1.5, "x"],
    "initial": [5, [{"nobody"}], "missing"],
    "attribute": ["", 3, False],
    "n_jobs": [0, 1.5, "all"],
    "progress": ["yes"],
}
SCORING = [mf.flow, lambda graph, **model: mf.codelength(graph, HALVES, **model)]


def each(table):
    return [(name, value) for name, values in table.items() for value in values]


@pytest.mark.parametrize(("name", "value"), each(BAD_MODEL | BAD_SEARCH), ids=lambda x: f"{x}"[:25])
def test_a_bad_option_is_named_and_nothing_is_written(name, value):
    graph = nx.Graph(TRIANGLES)
    for function in [mf.community_vmt, *(SCORING if name in BAD_MODEL else [])]:
        with pytest.raises((TypeError, ValueError), match=name):
            function(graph, **{name: value})
    assert not any(attributes(graph))


@pytest.mark.parametrize("number", [np.float32(2), np.int64(2), Fraction(2), Decimal(2)])
def test_numbers_of_any_type_become_floats(number):
    result = mf.community_vmt(nx.Graph(TRIANGLES), markov_time=number, damping=number)
    assert repr((result.markov_time, result.damping)) == "(2.0, 2.0)"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("weights", "weight"), ("resolution", "markov_time"), ("heirarchical", "hierarchical")],
)
def test_an_unknown_keyword_gets_a_suggestion(typed, meant):
    with pytest.raises(TypeError, match=f"{typed!r}. Did you mean {meant!r}"):
        mf.community_vmt(nx.Graph(TRIANGLES), **{typed: 1})


def test_options_are_keyword_only():
    with pytest.raises(TypeError, match="positional"):
        nx.Graph(TRIANGLES).community_vmt("weight")


@pytest.mark.parametrize("function", [mf.community_vmt, mf.flow, mf.codelength])
def test_signatures_spell_out_the_model(function):
    shown = inspect.signature(function).parameters
    assert {name: shown[name].default for name in BAD_MODEL} == {
        "weight": "weight",
        "variable": True,
        "damping": "auto",
        "markov_time": 1.0,
        "directed": None,
        "self_loops": True,
        "teleportation_probability": 0.15,
        "features": None,
    }


def test_every_option_is_described():
    for name in inspect.signature(mf.community_vmt).parameters:
        assert f"{name} : " in mf.community_vmt.__doc__


@pytest.mark.parametrize("probability", [1e-17, 5e-324])
def test_a_teleportation_that_vanishes_beside_1(probability):
    traps = nx.DiGraph([(0, 1), (1, 1), (0, 2), (2, 2), (3, 2)])
    flow = mf.flow(traps, teleportation_probability=probability)
    # Jumps land on the nodes as 2 : 1 : 1 : 1, and node 0 sends half to each trap.
    assert flow.node_flow == pytest.approx([0, 0.4, 0.6, 0])
