"""Single trials over one walk, and the recombination of two."""

import math
import random
from dataclasses import replace
from typing import Any

import numpy as np

from multifocal.core.arrays import Indices
from multifocal.core.context import Context, Tick, no_tick
from multifocal.core.flow.markov_time import time_scaled
from multifocal.core.flow.rules import Rules
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.map_equation import codelength
from multifocal.core.search.ascent import Ascent
from multifocal.core.search.joining import Joiner
from multifocal.core.search.steps import Search, Sketch
from multifocal.core.search.task import Solution, Task, score
from multifocal.core.tree import Tree, flat_tree

# A network's size is its number of links or, if there are more, of nodes.
THOROUGH_SIZE = 2_000  # up to here a trial takes no shortcut
SHAKEN_SIZE = 160  # on graphs this small, random changes are a cheap way to the optimum
TINY_MODULE = 2  # nodes
MOST_KEPT = 4  # solutions at time 1, one of which the choice of damping leaves for a trial
SIZE_FOR_TWO_SEARCHES = 10_000  # above, a second one costs more to build than it saves


def trial_seeds(seed: int, count: int) -> list[int]:
    seeds = random.Random(seed)
    return [seeds.getrandbits(32) for _ in range(count)]


class Searcher:
    """Searches on one walk, at any Markov time. What it keeps between them changes no result."""

    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.size = max(walk.network.num_links, walk.network.num_nodes, 1)
        self._thorough = self.size <= THOROUGH_SIZE
        self._searches: dict[tuple[float, float], Search] = {}
        self._last_sketch: tuple[int, Sketch] | None = None
        self._from_last_sketch: dict[tuple[float, float, bool], Solution] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Searcher, (self.walk,)

    def trial(
        self, task: Task, seed: int, initial: Tree | None = None, tick: Tick = no_tick
    ) -> Solution:
        """One search, from single nodes or from `initial`."""
        if self.walk.network.num_links == 0:
            return score(self.walk, task, flat_tree(self.components()))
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
        return Solution(tree, codelength(search.walk, tree))

    def recombined(
        self, task: Task, one: Solution, other: Solution, seed: int, tick: Tick = no_tick
    ) -> Solution:
        """A solution no worse than either."""
        if other.codelength < one.codelength:
            one, other = other, one
        if self.walk.network.num_links == 0:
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
        length = codelength(search.walk, tree)
        return Solution(tree, length) if length < one.codelength else one

    def ascent(self, task: Task, start: Tree, tick: Tick) -> Ascent:
        nodes = self._search(task.damping, task.markov_time).nodes
        return Ascent(nodes, start, Context(0, False, tick))

    def joiner(self, task: Task, start: Tree, tick: Tick) -> Joiner:
        search = self._search(task.damping, task.markov_time)
        return Joiner(search.walk, search.nodes, start, Context(0, True, tick))

    def pruned(self, task: Task, tree: Tree) -> Tree:
        return self._search(task.damping, task.markov_time).pruned(tree)

    def components(self) -> Indices:
        return (
            next(iter(self._searches.values()), None) or self._search(math.inf, 1.0)
        ).components()

    def _sketch(self, seed: int, tick: Tick) -> Sketch:
        """Always at constant time 1.

        At long times nearly any merge pays, and modules snowball into one. At short times no pair
        of nodes pays, though a whole clique may.
        """
        if self._last_sketch is None or self._last_sketch[0] != seed:
            context = Context(seed, self._thorough, tick)
            if self.walk.relaxing is None or self._thorough:
                search = self._search(math.inf, 1.0)
            else:  # each layer alone, as if the walker never left it
                search = Search(replace(self.walk, rules=Rules(), relaxing=None))
            sketch = search.sketch(context)
            if self.walk.rules.physical is not None or self.walk.rules.metadata is not None:
                sketch = search.adopted(sketch)
            self._last_sketch = seed, sketch
            self._from_last_sketch = {}
        return self._last_sketch[1]

    def _flat(self, task: Task, seed: int, tick: Tick) -> Solution:
        sketch = self._sketch(seed, tick)
        # A sketch knows nothing of metadata. A multilevel search splits the modules anyway.
        is_rough = sketch.has_small_parts or self.walk.rules.metadata is not None
        split = self._thorough or (is_rough and not task.hierarchical)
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
        solution = Solution(tree, codelength(search.walk, tree))
        if self.walk.rules.prior_strength:
            solution = _pooled(search, solution, context)
        if task.markov_time > 1 and len(tree.parent) == search.components().max() + 1:
            gradual = self._gradual(task, seed, tick)
            solution = gradual if gradual.codelength < solution.codelength else solution
        if task.markov_time == 1 and len(self._from_last_sketch) < MOST_KEPT:
            self._from_last_sketch[key] = solution
        return solution

    def _gradual(self, task: Task, seed: int, tick: Tick) -> Solution:
        """Rise from time 1 in small steps, where one ragged border has let all modules merge."""
        at_one = Task(task.damping, 1.0, False)
        start = self._flat(at_one, seed, tick).tree
        ascent, steps = self.ascent(at_one, start, tick), math.ceil(3 * math.log2(task.markov_time))
        module_of = [ascent.lengthen(task.markov_time ** (1 / steps)) for _ in range(steps)][-1]
        flat = Task(task.damping, task.markov_time, False)
        return self.trial(flat, seed, flat_tree(module_of[start.module_of]), tick)

    def _search(self, damping: float, markov_time: float) -> Search:
        """A search at this time. On a large network it is the only one, at its latest time."""
        key, searches = (damping, markov_time), self._searches
        search = searches.pop(key, None)
        if search is None:
            walk = time_scaled(self.walk, damping, markov_time)
            # A trial needs two times: one for its sketch, and one for the rest.
            if len(searches) < (2 if self.size <= SIZE_FOR_TWO_SEARCHES else 1):
                search = Search(walk)
            else:
                search = searches.pop(next(iter(searches)))
                search.take_walk(walk)
        searches[key] = search
        return search


def _pooled(search: Search, solution: Solution, context: Context) -> Solution:
    """Nodes that mostly jump can pay as one large module, though no two of them do."""
    module_of = solution.tree.module_of
    is_tiny = np.bincount(module_of) <= TINY_MODULE
    if 2 * np.count_nonzero(is_tiny) < len(is_tiny):
        return solution
    pooled = flat_tree(np.where(is_tiny[module_of], -1, module_of))
    if codelength(search.walk, pooled) >= solution.codelength:
        return solution
    tree = search.flat_from(pooled, context)
    return Solution(tree, codelength(search.walk, tree))
