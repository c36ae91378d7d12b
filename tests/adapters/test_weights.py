import math
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from support.graphs import GRAPHS

import multifocal as mf

both_libraries = pytest.mark.parametrize("form", GRAPHS)


def path(form, weights):
    return form(len(weights) + 1, [(u, u + 1, weight) for u, weight in enumerate(weights)])


def shares(graph, **model):
    return mf.flow(graph, variable=False, **model).link_flow


@both_libraries
@pytest.mark.parametrize(
    "weights",
    [
        *([kind(1), kind(3)] for kind in (int, Fraction, Decimal, np.float16, np.longdouble)),
        [np.uint8(80), np.uint8(240)],
        [True, 3.0],
        [np.True_, Decimal(3)],
        [1.0, Decimal(3)],
        [Fraction(1, 3), np.float32(1)],
        [5e-324, 1.5e-323],
        [5e307, 1.5e308],
        [10**400, 3 * 10**400],
        [Decimal("1e-400"), Decimal("3e-400")],
        [Fraction(1, 10**400), Fraction(3, 10**400)],
    ],
)
def test_any_real_type_and_scale(form, weights):
    assert shares(path(form, weights)) == pytest.approx([0.25, 0.75])


@both_libraries
def test_parallel_edges_dont_overflow(form):
    assert shares(form(2, [(0, 1, 1e308)] * 4)) == pytest.approx([0.25] * 4)


@both_libraries
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        *((value, "negative") for value in (-1, -1e-300, -math.inf, -(10**400), Decimal(-1))),
        *((value, "not a number") for value in (math.nan, np.float32("nan"), Decimal("nan"))),
        *((value, "infinite") for value in (math.inf, Decimal("inf"))),
        *(
            (value, "not a real number")
            for value in ("2", "", b"2", 2j, [2], np.ones(2), pd.NA, np.timedelta64(2, "s"))
        ),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_weight_is_refused_by_its_link(form, bad, cause):
    with pytest.raises((TypeError, ValueError), match=rf"link \(1, 2\), .* is {cause}"):
        path(form, [1, bad, 1]).community_vmt()


def test_a_link_without_the_attribute_weighs_one():
    graph = nx.Graph([(0, 1), (1, 2, {"strength": 3, "weight": "unused"})])
    assert shares(graph, weight="strength") == pytest.approx([0.25, 0.75])
    assert shares(graph, weight=None) == pytest.approx([0.5, 0.5])


@both_libraries
def test_a_weight_that_no_link_has_is_refused(form):
    with pytest.raises(ValueError, match=r"weight='Weight', but no link.*are: 'weight'"):
        path(form, [1, 2]).community_vmt(weight="Weight")


def test_only_the_default_weight_may_be_missing():
    assert shares(nx.path_graph(3)) == pytest.approx([0.5, 0.5])
    with pytest.raises(ValueError, match="attributes are: none"):
        shares(nx.path_graph(3), weight="weight")


@both_libraries
@pytest.mark.parametrize("container", [list, tuple, iter, np.array, pd.Series, pd.array])
def test_a_sequence_in_edge_order(form, container):
    assert shares(path(form, [9, 9]), weight=container([1, 3])) == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1], "1 values for 2 links"),
        (np.ones((2, 1)), "one dimension"),
        (np.array([1, -1]), r"link \(1, 2\)"),
        (lambda u, v, data: 1 - v, r"link \(1, 2\)"),
    ],
)
def test_a_faulty_sequence_or_function_is_refused(weights, message):
    with pytest.raises(ValueError, match=message):
        shares(nx.path_graph(3), weight=weights)


@both_libraries
def test_a_function_of_the_ends_and_attributes(form):
    flow = shares(path(form, [2, 1]), weight=lambda u, v, data: (u + v) / data["weight"])
    assert flow == pytest.approx([1 / 7, 6 / 7])
