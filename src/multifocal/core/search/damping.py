"""The choice of damping: the lowest that does no harm to what constant time finds."""

import math
from functools import cached_property
from typing import NamedTuple

from multifocal.core.context import Tick, no_tick
from multifocal.core.flow.making import rewired_walk
from multifocal.core.objective.entropy import differences
from multifocal.core.objective.evidence import CLEAR_EVIDENCE, Evidence
from multifocal.core.objective.map_equation import (
    components_codelength,
    one_level_codelength,
    savings_of,
)
from multifocal.core.search.searcher import Searcher, trial_seeds
from multifocal.core.search.task import Solution, Task, score
from multifocal.core.tree import Tree

LADDER = (1.0, 1.5, 2.0)
# The default seed's first trial is then the search that made a choice, and costs nothing more.
CHOOSING_SEED = trial_seeds(0, 1)[0]

MOST_HIDDEN = 0.45  # of `Evidence.hidden_in`
MOST_LOST = 0.085  # of constant time's evidence
#: A map that only merges leaves constant time's communities whole. This much cutting, as a share
#: of their entropy and of the merging, moves nodes to where they don't belong.
MOST_CUT, MOST_CUT_PER_MERGE = 0.045, 0.25
NO_SAVINGS = 1e-9
SHORTER_TIME = 0.7


class Damping(NamedTuple):
    value: float
    #: Whether constant time finds no more than chance would give.
    is_chance: bool = False


def choose_damping(searcher: Searcher, tick: Tick = no_tick) -> Damping:
    if searcher.walk.network.num_links == 0:
        return Damping(1.0)
    judge = _Judge(searcher, tick)
    if judge.savings(judge.constant) < NO_SAVINGS:
        # Groups that barely pay at constant time can escape one trial, and any damping loses them.
        finer = solution_at(searcher, math.inf, SHORTER_TIME, tick)
        return Damping(math.inf if judge.is_clearly_better(finer, judge.constant) else 1.0)
    harmful = None
    for rung in LADDER:
        solution = solution_at(searcher, rung, 1.0, tick)
        if not judge.is_harmed(solution):
            if harmful is None:
                return Damping(rung)
            better = _with_better_regions(searcher, rung, solution, harmful, tick)
            if better is solution or not judge.is_harmed(better):
                return Damping(rung)
            solution = better
        harmful = solution.tree
        if rung == 1 and judge.saves_little(solution) and not judge.beats_chance(solution):
            return Damping(1.0, is_chance=True)
    return Damping(math.inf)


def solution_at(searcher: Searcher, damping: float, markov_time: float, tick: Tick) -> Solution:
    """The flat solution by which a choice is made. It belongs to the graph, not to a call."""
    return searcher.trial(Task(damping, markov_time, False), CHOOSING_SEED, None, tick)


def _with_better_regions(
    searcher: Searcher, damping: float, solution: Solution, other: Tree, tick: Tick
) -> Solution:
    """One trial can miss a merger that still pays at this damping, and that more would find."""
    task = Task(damping, 1.0, False)
    rival = score(searcher.walk, task, other)
    return searcher.recombined(task, solution, rival, CHOOSING_SEED, tick)


class _Judge:
    """Compares solutions with the one at constant time."""

    def __init__(self, searcher: Searcher, tick: Tick) -> None:
        self.walk, self.tick = searcher.walk, tick
        self.constant = solution_at(searcher, math.inf, 1.0, tick)
        self.unsaved = components_codelength(self.walk, searcher.components())

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.walk.network)

    @cached_property
    def constant_evidence(self) -> float:
        return self.evidence.of_partition(self.constant.tree.module_of)

    def savings(self, solution: Solution) -> float:
        return self.unsaved - solution.codelength

    def saves_little(self, solution: Solution) -> bool:
        return 2 * self.savings(solution) < self.savings(self.constant)

    def is_harmed(self, solution: Solution) -> bool:
        found, reference = solution.tree.module_of, self.constant.tree.module_of
        merged, cut = differences(reference, found)
        if merged == cut == 0:
            return False
        if self.evidence.hidden_in(found, reference) > MOST_HIDDEN:
            return True
        lost = self.constant_evidence - self.evidence.of_partition(found)
        if lost >= 0 and self.saves_little(solution):
            return True
        is_muddled = cut > max(MOST_CUT, MOST_CUT_PER_MERGE * merged)
        return lost > max(CLEAR_EVIDENCE, 0 if is_muddled else MOST_LOST * self.constant_evidence)

    def is_clearly_better(self, one: Solution, other: Solution) -> bool:
        # Uneven weights alone give evidence, even if they lie at random.
        plain = Evidence(self.walk.network, weighted=False).of_partition
        return plain(one.tree.module_of) > plain(other.tree.module_of) + CLEAR_EVIDENCE

    def beats_chance(self, blurred: Solution) -> bool:
        """Tell whether constant time finds something real that a blurred solution lacks."""
        network = self.walk.network
        # Which states can follow one another is no matter of chance, so they can't be rewired.
        are_states = self.walk.rules.physical is not None and self.walk.rules.layers is None
        if are_states or self.is_clearly_better(self.constant, blurred):
            return True
        copy = rewired_walk(self.walk, CHOOSING_SEED, self.tick)
        by_chance = solution_at(Searcher(copy), math.inf, 1.0, self.tick)
        excess = savings_of(self.constant.codelength, one_level_codelength(self.walk))
        excess -= savings_of(by_chance.codelength, one_level_codelength(copy))
        # About three times the spread of the savings among random graphs of this size.
        return excess > 0.002 + 0.6 / math.sqrt(network.num_links)
