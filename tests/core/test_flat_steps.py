"""Each step of a two-level search, on a fault that it is there to mend."""

import math
import random
from statistics import mean, median

import networkx as nx
import pytest
from support.plain import context, flat, flow_of, paths_in, plain_codelength, tree_of

from multifocal.core.arrays import identity, zeros
from multifocal.core.search.flat import anneal_and_merge, merge, split_and_move
from multifocal.core.search.level import node_level
from multifocal.core.search.modules import singletons
from multifocal.core.search.moves import move_all_units
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.steps import Search, Sketch
from multifocal.core.search.task import Task, score

SEEDS = range(4)
ROUNDING = 1e-12


class Case:
    """A graph at a constant Markov time. A partition is a function from nodes to labels."""

    def __init__(self, graph, markov_time=1.0):
        graph = nx.convert_node_labels_to_integers(graph)
        self.nodes = range(len(graph))
        self.searcher = Searcher(flow_of(len(graph), list(graph.edges)))
        self.task = Task(math.inf, markov_time, False)
        self.flow = self.task.scaled(self.searcher.walk)

    def bits(self, label):
        return plain_codelength(self.flow, flat(map(label, self.nodes)))

    def tree(self, label):
        return tree_of(flat(map(label, self.nodes)))

    def trials(self, seeds=SEEDS, start=None):
        initial = self.tree(start) if start else None
        return [self.searcher.trial(self.task, seed, initial).codelength for seed in seeds]

    def recombinations(self, one, other, seeds=SEEDS):
        parents = [score(self.searcher.walk, self.task, self.tree(each)) for each in (one, other)]
        return [self.searcher.recombined(self.task, *parents, seed).codelength for seed in seeds]


def runs_of(size):
    return lambda node: node // size


def test_a_large_network_is_left_in_single_nodes_at_times_too_short_for_its_cliques():
    case = Case(nx.ring_of_cliques(30, 14), 0.15)
    assert case.bits(runs_of(1)) < case.bits(runs_of(14))
    assert max(case.trials(range(2))) <= case.bits(runs_of(1)) + ROUNDING


def test_a_small_network_gets_cliques_that_are_tied_node_by_node():
    case = Case(nx.cartesian_product(nx.cycle_graph(8), nx.complete_graph(8)))
    assert mean(case.trials(range(6))) <= 1.008 * case.bits(runs_of(8))


def test_a_trial_on_a_small_network_beats_a_search_from_one_sketch():
    case = Case(nx.grid_2d_graph(10, 10), 0.5)
    search, seeds = Search(case.flow), range(64)
    singles = [search.flat(search.sketch(each), each, True) for each in map(context, seeds)]
    single = mean(plain_codelength(case.flow, paths_in(tree)) for tree in singles)
    assert mean(case.trials(seeds)) < 0.997 * single


def test_a_bold_sketch_joins_nodes_where_no_pair_pays():
    case = Case(nx.ring_of_cliques(6, 12), 0.6)
    assert case.bits(lambda node: 1 if node == 2 else node) > case.bits(runs_of(1))
    search = Search(case.flow)
    assert min(search.sketch(context(seed), bold=True).count for seed in range(8)) <= 12


@pytest.mark.parametrize("thorough", [False, True])
def test_each_seed_gives_its_own_sketch(thorough):
    search = Search(Case(nx.grid_2d_graph(10, 10)).flow)
    assert len({tuple(search.sketch(context(seed, thorough)).part_of) for seed in range(4)}) == 4


def test_at_a_long_time_the_first_module_does_not_draw_in_other_groups():
    rng, graph = random.Random(1), nx.empty_graph(240)
    for span in (30, 30, 30, 30, 30, 240):
        graph.add_edges_from([(u, u // span * span + int(rng.random() * span)) for u in graph])
    case = Case(graph, 2.0)
    search, single_nodes = Search(case.flow), Sketch(identity(240), zeros(240), 0)
    trees = [search.flat(single_nodes, context(seed, False), False) for seed in range(12)]
    found = mean(plain_codelength(case.flow, paths_in(tree)) for tree in trees)
    assert found <= 1.004 * case.bits(runs_of(30))


@pytest.mark.parametrize("start", [runs_of(3), runs_of(12), runs_of(36)], ids=["cut", "two", "all"])
def test_a_start_that_cuts_or_joins_cliques_is_mended(start):
    case = Case(nx.ring_of_cliques(6, 6))
    assert max(case.trials(start=start)) <= case.bits(runs_of(6)) + ROUNDING


def test_one_module_is_broken_up_into_small_cliques_at_a_short_time():
    case = Case(nx.ring_of_cliques(30, 4), 0.5)
    assert mean(case.trials(start=runs_of(120))) <= 1.01 * case.bits(runs_of(4))


def test_modules_that_cannot_be_split_are_merged():
    case = Case(nx.ring_of_cliques(6, 6))
    modules = split_and_move(singletons(node_level(case.flow)), context())
    assert case.bits(lambda node: modules.module_of[node]) <= case.bits(runs_of(6)) + ROUNDING


@pytest.mark.parametrize("annealed", [False, True])
def test_after_modules_have_merged_single_nodes_have_little_to_gain(annealed):
    level = node_level(Case(nx.grid_2d_graph(20, 20), 2.0).flow)
    gains = []
    for each in map(context, range(11)):
        modules = anneal_and_merge(level, 2.0, each) if annealed else merge(singletons(level), each)
        gains.append(move_all_units(modules, each))
    assert median(gains) < 0.005


def test_recombination_splits_what_both_parents_join():
    case = Case(nx.ring_of_cliques(6, 12))
    assert max(case.recombinations(runs_of(24), runs_of(24))) <= case.bits(runs_of(12)) + ROUNDING


def test_recombination_takes_from_each_parent_the_cliques_that_no_move_would_find():
    case = Case(nx.ring_of_cliques(6, 20), 0.65)

    def left(node):
        return node // 20 if node < 60 else node

    def right(node):
        return left(119 - node)

    cliques = case.bits(runs_of(20))
    assert cliques < min(case.bits(left), case.bits(right))
    assert max(case.recombinations(left, right)) <= cliques + ROUNDING


def test_recombination_on_a_tiny_network_finds_what_takes_several_moves_at_once():
    case = Case(nx.cycle_graph(24), 0.5)
    pairs, triples = case.bits(runs_of(2)), case.bits(runs_of(3))
    assert triples < pairs
    assert mean(case.recombinations(runs_of(2), runs_of(2), range(8))) < (pairs + triples) / 2


def test_shaking_keeps_a_solution_that_it_cannot_improve():
    case = Case(nx.cycle_graph(60))
    for seed in SEEDS:
        tree = Search(case.flow).shaken(case.tree(runs_of(5)), context(seed), 4)
        assert plain_codelength(case.flow, paths_in(tree)) <= case.bits(runs_of(5)) + ROUNDING
