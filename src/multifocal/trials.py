"""Searches over a prepared flow: single trials, the choice of damping, the best of many."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from multifocal.core.context import Context
from multifocal.core.flow import Flow
from multifocal.core.map_equation import codelength, components_codelength
from multifocal.core.markov_time import time_scaled
from multifocal.core.search import Search, Sketch
from multifocal.core.tree import Tree, flat_tree
from multifocal.runner import Runner

Tick = Callable[[], object]

THOROUGH_LINKS = 2_000  # up to here a trial takes no shortcut
SHAKEN_LINKS = 160  # on graphs this small, random changes are a cheap way to the optimum
CACHED_LINKS = 300_000  # above, a search kept between trials costs much memory for little time
LINKS_IN_DEFAULT_TRIALS = 100_000
MOST_DEFAULT_TRIALS = 12
LADDER = (1.0, 1.5, 2.0)
ROUGH_ERROR = 0.05  # more than a rough search misses, as a share of the codelength
NO_SAVINGS = 1e-9


def _no_tick() -> None:
    """Any Python call lets Ctrl-C through."""


@dataclass(frozen=True)
class Task:
    """What to search for. An infinite damping is constant Markov time."""

    damping: float
    markov_time: float
    hierarchical: bool


@dataclass(frozen=True, eq=False)
class Solution:
    tree: Tree
    codelength: float


@dataclass(frozen=True)
class DampingChoice:
    damping: float

    @property
    def raised(self) -> bool:
        return self.damping > 1


def _trial_seeds(seed: int, count: int) -> list[int]:
    seeds = random.Random(seed)
    return [seeds.getrandbits(32) for _ in range(count)]


# The default seed's first trial is then the search that chose the damping, and costs nothing more.
LADDER_SEED = _trial_seeds(0, 1)[0]


class Searcher:
    """Searches on one flow, at any Markov time. What it keeps between them changes no result."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self._thorough = flow.network.num_links <= THOROUGH_LINKS
        self._searches: dict[tuple[float, float], Search] = {}
        self._rungs: dict[Task, Solution] = {}
        self._choice: DampingChoice | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Searcher, (self.flow,)

    def trial(
        self, task: Task, seed: int, initial: Tree | None = None, tick: Tick = _no_tick
    ) -> Solution:
        """One search, from single nodes or from `initial`."""
        if self.flow.network.num_links == 0:
            return Solution(flat_tree(np.arange(self.flow.network.num_nodes)), 0.0)
        context = Context(seed, self._thorough, tick)
        if initial is not None:
            search = self._search(task.damping, task.markov_time)
            tree = initial if task.hierarchical else search.flat_from(initial, context)
        elif seed == LADDER_SEED and (rung := self._rungs.get(replace(task, hierarchical=False))):
            if not task.hierarchical:
                return rung
            search, tree = self._search(task.damping, task.markov_time), rung.tree
        else:
            # At long times nearly any merge pays, and modules snowball. At short ones no pair
            # pays, though a whole clique may. So the sketch is always made at time 1.
            search = self._search(math.inf, 1.0)
            sketch = search.sketch(context)
            if (task.damping, task.markov_time) != (math.inf, 1.0):
                del search
                search = self._search(task.damping, task.markov_time)
            tree = self._flat(search, sketch, task, seed, tick)
        if task.hierarchical:
            rounds = 3 if self._thorough or initial is not None else 1
            tree = search.multilevel(tree, Context(seed + 2, self._thorough, tick), rounds)
        return Solution(tree, codelength(search.flow, tree))

    def recombined(
        self, task: Task, one: Solution, other: Solution, seed: int, tick: Tick = _no_tick
    ) -> Solution:
        """A solution no worse than either."""
        if other.codelength < one.codelength:
            one, other = other, one
        if self.flow.network.num_links == 0:
            return one
        search = self._search(task.damping, task.markov_time)
        context = Context(seed + 3, self._thorough, tick)
        if task.hierarchical:
            tree = search.multilevel(one.tree, context, 2)
        else:
            tree = search.recombined(one.tree, other.tree, context)
            if shakes := SHAKEN_LINKS // max(self.flow.network.num_links, 10):
                tree = search.shaken(tree, context, shakes)
        length = codelength(search.flow, tree)
        return Solution(tree, length) if length < one.codelength else one

    def auto_damping(self, tick: Tick = _no_tick) -> DampingChoice:
        """The lowest damping on the ladder that saves half as many bits as constant time does."""
        if self._choice is None:
            self._choice = DampingChoice(self._climb(tick) if self.flow.network.num_links else 1.0)
        return self._choice

    def _climb(self, tick: Tick) -> float:
        constant = self._search(math.inf, 1.0)
        unsaved = components_codelength(self.flow, constant.components())
        context = Context(LADDER_SEED, self._thorough, tick)
        sketch = constant.sketch(context)
        rough_savings = unsaved - codelength(self.flow, constant.rough(sketch, context))
        del constant

        def savings(damping: float) -> float:
            task = Task(damping, 1.0, False)
            if task not in self._rungs:
                search = self._search(damping, 1.0)
                tree = self._flat(search, sketch, task, LADDER_SEED, tick)
                self._rungs[task] = Solution(tree, codelength(search.flow, tree))
            return unsaved - self._rungs[task].codelength

        # Savings fall with the damping, so most networks need only the ladder's lowest rung.
        if 2 * savings(1.0) > rough_savings + ROUGH_ERROR * unsaved:
            return 1.0
        if savings(math.inf) < NO_SAVINGS:
            return 1.0
        return next((rung for rung in LADDER if 2 * savings(rung) >= savings(math.inf)), math.inf)

    def _flat(self, search: Search, sketch: Sketch, task: Task, seed: int, tick: Tick) -> Tree:
        context = Context(seed + 1, self._thorough, tick)
        tree = search.flat(search.loosened(sketch) if task.markov_time < 1 else sketch, context)
        if self._thorough:
            bold = search.sketch(context, bold=True)
            tree = search.recombined(tree, search.flat(bold, context), context)
        return tree

    def _search(self, damping: float, markov_time: float) -> Search:
        key = (damping, markov_time)
        search = self._searches.pop(key, None) or Search(time_scaled(self.flow, *key))
        if self.flow.network.num_links <= CACHED_LINKS:
            # A trial needs two: one for its sketch, and one for the rest.
            self._searches = dict([*self._searches.items()][-1:]) | {key: search}
        return search


def best_solution(
    searcher: Searcher,
    task: Task,
    runner: Runner,
    *,
    seed: int,
    num_trials: int | None = None,
    initial: Tree | None = None,
) -> Solution:
    """Run independent trials, and recombine each with the best solution so far."""
    if num_trials is None:
        size = max(1, searcher.flow.network.num_links, searcher.flow.network.num_nodes)
        num_trials = min(max(1, LINKS_IN_DEFAULT_TRIALS // size), MOST_DEFAULT_TRIALS)
    seeds = _trial_seeds(seed, num_trials)
    trials = runner.run(_trial, searcher, [(task, each, initial) for each in seeds])
    best = next(trials)
    for solution, its_seed in zip(trials, seeds[1:], strict=True):
        best = searcher.recombined(task, best, solution, its_seed, runner.tick)
    return best


def _trial(searcher: Searcher, item: tuple[Task, int, Tree | None], tick: Tick) -> Solution:
    return searcher.trial(*item, tick)
