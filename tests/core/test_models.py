"""The one search and the one scorer, under every model."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.models import KINDS, flow_between, random_walk_of, scaled_walks, spelled_codelength
from support.plain import context, flat, paths_for, paths_in, seeds, tree_of

from multifocal.core.arrays import index_array, index_vec
from multifocal.core.flow.markov_time import time_scaled
from multifocal.core.objective.map_equation import codelength
from multifocal.core.search.connection import components
from multifocal.core.search.hierarchy import hierarchy_of
from multifocal.core.search.level import node_level
from multifocal.core.search.modules import partition, singletons
from multifocal.core.search.moves import Mover, move_all_units
from multifocal.core.search.relocation import Relocator
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.steps import Search
from multifocal.core.search.task import Task
from multifocal.core.tree import Tree, flat_tree, inside_components
from multifocal.problem.trials import best_solution
from multifocal.workers.runner import Runner


@given(scaled_walks(), st.data())
def test_a_tree_scores_as_its_spelled_out_flows_do(walk, data):
    paths = data.draw(paths_for(walk.network.num_nodes))
    assert codelength(walk, tree_of(paths)) == pytest.approx(spelled_codelength(walk, paths))


@given(scaled_walks(), st.booleans(), st.data())
def test_each_move_gains_what_it_predicts(walk, thorough, data):
    size = walk.network.num_nodes
    labels = data.draw(st.lists(st.integers(0, 3), min_size=size, max_size=size))
    modules = partition(node_level(walk), index_vec(labels), 4)
    mover, before = Mover(modules, thorough), spelled_codelength(walk, flat(labels))
    for node in range(size):
        mover.visit(node)
        after = spelled_codelength(walk, flat(index_array(modules.module_of).tolist()))
        assert mover.gain / math.log(2) == pytest.approx(before - after, abs=1e-9)


@given(scaled_walks(), st.data())
def test_each_move_across_a_tree_gains_what_it_predicts(walk, data):
    size, level = walk.network.num_nodes, node_level(walk)
    start = inside_components(tree_of(data.draw(paths_for(size))), index_array(components(level)))
    home = index_vec(start.module_of + 1)
    relocator = Relocator(hierarchy_of(walk, start, home), level, home, True)
    for node in range(size):
        relocator.visit(node)
    end = Tree(index_array(home) - 1, start.parent)
    saved = spelled_codelength(walk, paths_in(start)) - spelled_codelength(walk, paths_in(end))
    assert relocator.gain / math.log(2) == pytest.approx(saved, abs=1e-9)


@given(scaled_walks(12), seeds, st.booleans(), st.data())
def test_a_search_from_a_tree_never_lengthens_its_code(walk, seed, thorough, data):
    search = Search(walk)
    start = tree_of(data.draw(paths_for(walk.network.num_nodes)))
    start = inside_components(start, search.components())
    tree = search.multilevel(start, context(seed, thorough), 3)
    assert codelength(walk, tree) <= codelength(walk, start) + 1e-9


def partitions(size):
    if not size:
        yield []
        return
    for labels in partitions(size - 1):
        yield from ([*labels, label] for label in range(max(labels, default=-1) + 2))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_the_search_matches_enumeration(kind, seed):
    walk = random_walk_of(kind, 6, seed)
    task = Task([math.inf, 1.0][seed % 2], [1.0, 0.6][seed // 4], False)
    scaled = task.scaled(walk)
    flow = flow_between(scaled)
    best = min(spelled_codelength(scaled, flat(labels), flow) for labels in partitions(6))
    assert best_solution(Searcher(walk), task, Runner(), seed=0).codelength == pytest.approx(best)


def test_the_table_keeps_its_amounts_as_it_grows():
    walk = random_walk_of("states", 3000, 1)
    modules = singletons(node_level(walk))
    before = codelength(walk, flat_tree(np.arange(3000)))
    gain = move_all_units(modules, context(thorough=False)) / math.log(2)
    after = codelength(walk, flat_tree(index_array(modules.module_of)))
    assert gain == pytest.approx(before - after)
    assert gain > 1


@pytest.mark.parametrize("seed", range(3))
def test_rough_prices_only_choose_among_moves_that_pay(seed):
    walk = time_scaled(random_walk_of("layers", 900, seed), 1.0, 1.0)
    modules = singletons(node_level(walk))
    assert Mover(modules, False).prices.is_rough
    gain = move_all_units(modules, context(thorough=False)) / math.log(2)
    before, after = (
        flat_tree(labels) for labels in (np.arange(900), index_array(modules.module_of))
    )
    assert gain == pytest.approx(codelength(walk, before) - codelength(walk, after))
