import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.plain import context, flat, flow_of, plain_codelength, scaled_flows, seeds

from multifocal.core.arrays import index_vec
from multifocal.core.search.crossover import crossover
from multifocal.core.search.flat import merge, split_and_move
from multifocal.core.search.level import node_level
from multifocal.core.search.modules import partition
from multifocal.core.search.moves import Mover


def any_modules(flow, data):
    size = flow.network.num_nodes
    labels = data.draw(st.lists(st.integers(0, size // 2), min_size=size, max_size=size))
    return partition(node_level(flow), index_vec(labels), size)


def bits(flow, modules):
    return plain_codelength(flow, flat(modules.module_of))


@given(scaled_flows(), st.booleans(), st.data())
def test_a_moves_predicted_gain_is_the_recomputed_one(flow, thorough, data):
    modules = any_modules(flow, data)
    mover, before = Mover(modules, thorough), bits(flow, modules)
    for node in 2 * list(range(flow.network.num_nodes)):
        mover.visit(node)
        assert mover.gain / math.log(2) == pytest.approx(before - bits(flow, modules), abs=1e-12)


@given(scaled_flows(), st.sampled_from([merge, split_and_move]), seeds, st.booleans(), st.data())
def test_totals_survive_the_way_through_coarser_levels(flow, improve, seed, thorough, data):
    modules = any_modules(flow, data)
    before = bits(flow, modules)
    modules = improve(modules, context(seed, thorough))
    assert bits(flow, modules) <= before + 1e-12
    fresh = partition(modules.level, modules.module_of, len(modules.size))
    assert sum(modules.cost) == pytest.approx(sum(fresh.cost), abs=1e-12)
    assert modules.index_rate[0] == pytest.approx(fresh.index_rate[0], abs=1e-12)


def test_crossover_takes_the_better_half_of_each():
    triangles = [
        (start + u, start + v) for start in (0, 3, 6, 9) for u, v in [(0, 1), (1, 2), (0, 2)]
    ]
    level = node_level(flow_of(12, [*triangles, (2, 3), (5, 6), (8, 9)]))
    left_right = partition(level, index_vec([0, 0, 0, 1, 1, 1, 2, 3, 2, 3, 2, 3]), 4)
    right_right = partition(level, index_vec([0, 1, 0, 1, 0, 1, 2, 2, 2, 3, 3, 3]), 4)
    labels = list(crossover(left_right, right_right))
    assert [labels.index(label) for label in labels] == [0, 0, 0, 3, 3, 3, 6, 6, 6, 9, 9, 9]
