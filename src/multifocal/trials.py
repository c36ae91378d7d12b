"""Searches over a prepared flow: single trials, the choice of damping, the best of many."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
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

# A network's size is its number of links or, if there are more, of nodes.
THOROUGH_SIZE = 2_000  # up to here a trial takes no shortcut
SHAKEN_SIZE = 160  # on graphs this small, random changes are a cheap way to the optimum
SIZE_FOR_TWO_SEARCHES = 10_000  # above, a second one costs more to build than it saves
SIZE_OF_DEFAULT_TRIALS = 100_000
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


def _trial_seeds(seed: int, count: int) -> list[int]:
    seeds = random.Random(seed)
    return [seeds.getrandbits(32) for _ in range(count)]


# The default seed's first trial is then the search that chose the damping, and costs nothing more.
LADDER_SEED = _trial_seeds(0, 1)[0]


class Searcher:
    """Searches on one flow, at any Markov time. What it keeps between them changes no result."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.size = max(flow.network.num_links, flow.network.num_nodes, 1)
        self._thorough = self.size <= THOROUGH_SIZE
        self._searches: dict[tuple[float, float], Search] = {}
        self._last_sketch: tuple[int, Sketch] | None = None
        self._from_last_sketch: dict[tuple[float, float, bool], Solution] = {}
        self._auto_damping: float | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Searcher, (self.flow,)

    def trial(
        self, task: Task, seed: int, initial: Tree | None = None, tick: Tick = _no_tick
    ) -> Solution:
        """One search, from single nodes or from `initial`."""
        if self.flow.network.num_links == 0:
            return Solution(flat_tree(np.arange(self.flow.network.num_nodes)), 0.0)
        if initial is None:
            start = self._flat(task, seed, tick)
            # A search inside the only module would be the same search again.
            if not task.hierarchical or len(start.tree.parent) == 1:
                return start
        search = self._search(task.damping, task.markov_time)
        context = Context(seed + 2, self._thorough, tick)
        if initial is None:
            rounds = 3 if self._thorough else 1
            tree = search.multilevel(start.tree, context, rounds)
        elif task.hierarchical:
            tree = search.multilevel(initial, context, 3)
        else:
            tree = search.flat_from(initial, context)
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
        tree = one.tree
        if (tree.parent < 0).all():
            tree = search.recombined(tree, other.tree, context)
            if shakes := SHAKEN_SIZE // max(self.size, 10):
                tree = search.shaken(tree, context, shakes)
        if task.hierarchical:
            tree = search.multilevel(tree, context, 2)
        length = codelength(search.flow, tree)
        return Solution(tree, length) if length < one.codelength else one

    def auto_damping(self, tick: Tick = _no_tick) -> float:
        """The lowest damping on the ladder that saves half as many bits as constant time does."""
        if self._auto_damping is None:
            self._auto_damping = self._climb(tick) if self.flow.network.num_links else 1.0
        return self._auto_damping

    def _climb(self, tick: Tick) -> float:
        constant = self._search(math.inf, 1.0)
        unsaved = components_codelength(self.flow, constant.components())
        rough = constant.rough(self._sketch(LADDER_SEED, tick), Context(0, self._thorough, tick))
        rough_savings = unsaved - codelength(self.flow, rough)

        def savings(damping: float) -> float:
            return unsaved - self._flat(Task(damping, 1.0, False), LADDER_SEED, tick).codelength

        # Savings fall with the damping, so most networks need only the ladder's lowest rung.
        if 2 * savings(1.0) > rough_savings + ROUGH_ERROR * unsaved:
            return 1.0
        if savings(math.inf) < NO_SAVINGS:
            return 1.0
        return next((rung for rung in LADDER if 2 * savings(rung) >= savings(math.inf)), math.inf)

    def _sketch(self, seed: int, tick: Tick) -> Sketch:
        """Always at constant time 1.

        At long times nearly any merge pays, and modules snowball into one. At short times no pair
        of nodes pays, though a whole clique may.
        """
        if self._last_sketch is None or self._last_sketch[0] != seed:
            context = Context(seed, self._thorough, tick)
            self._last_sketch = seed, self._search(math.inf, 1.0).sketch(context)
            self._from_last_sketch = {}
        return self._last_sketch[1]

    def _flat(self, task: Task, seed: int, tick: Tick) -> Solution:
        sketch = self._sketch(seed, tick)
        # A multilevel search splits the modules anyway.
        split = self._thorough or (sketch.has_small_parts and not task.hierarchical)
        key = (task.damping, task.markov_time, split)
        if key in self._from_last_sketch:
            return self._from_last_sketch[key]
        search = self._search(task.damping, task.markov_time)
        context = Context(seed + 1, self._thorough, tick)
        if task.markov_time < 1:
            sketch = search.loosened(sketch)
        tree = search.flat(sketch, context, split)
        if self._thorough:
            bold = search.flat(search.sketch(context, bold=True), context, split)
            tree = search.recombined(tree, bold, context)
        solution = Solution(tree, codelength(search.flow, tree))
        if task.markov_time == 1 and task.damping in (*LADDER, math.inf):
            self._from_last_sketch[key] = solution
        return solution

    def _search(self, damping: float, markov_time: float) -> Search:
        """A search at this time. On a large network it is the only one, at its latest time."""
        key, searches = (damping, markov_time), self._searches
        search = searches.pop(key, None)
        if search is None:
            flow = time_scaled(self.flow, damping, markov_time)
            # A trial needs two times: one for its sketch, and one for the rest.
            if len(searches) < (2 if self.size <= SIZE_FOR_TWO_SEARCHES else 1):
                search = Search(flow)
            else:
                search = searches.pop(next(iter(searches)))
                search.take_flow(flow)
        searches[key] = search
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
        num_trials = min(max(1, SIZE_OF_DEFAULT_TRIALS // searcher.size), MOST_DEFAULT_TRIALS)
    seeds = _trial_seeds(seed, num_trials)
    trials = runner.run(_trial, searcher, [(task, each, initial) for each in seeds])
    best = next(trials)
    for solution, its_seed in zip(trials, seeds[1:], strict=True):
        best = searcher.recombined(task, best, solution, its_seed, runner.tick)
    return best


def _trial(searcher: Searcher, item: tuple[Task, int, Tree | None], tick: Tick) -> Solution:
    return searcher.trial(*item, tick)
