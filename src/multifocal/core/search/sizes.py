"""Solutions with the number or the size of communities that a user asks for."""

import math
from dataclasses import replace

import numpy as np

from multifocal.core.arrays import Indices, Integers
from multifocal.core.context import Tick
from multifocal.core.flow.walk import Walk
from multifocal.core.network import link_keys
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Solution, Task, score
from multifocal.core.tree import Tree, paths_of, tree_from_paths

#: How often the range of times in which the count must lie is halved.
MOST_HALVINGS = 10
SHORTEST_TIME, LONGEST_TIME = 2.0**-20, 2.0**28


def sizes_of(walk: Walk, module_of: Indices, count: int) -> Integers:
    """Each module's number of nodes. States count by their physical nodes."""
    if walk.rules.physical is None:
        return np.bincount(module_of, minlength=count)
    return np.bincount(np.unique(link_keys(module_of, walk.rules.physical)) >> 32, minlength=count)


def without_small(searcher: Searcher, task: Task, solution: Solution, tick: Tick) -> Solution:
    """Join each finest module below `task.min_size` to the neighbour where that costs least."""
    tree = solution.tree
    while task.min_size > 1:
        size = sizes_of(searcher.walk, tree.module_of, len(tree.parent))
        small = np.flatnonzero((size > 0) & (size < task.min_size)).astype(np.int32)
        if not len(small):
            break
        in_turn = small[np.argsort(size[small], kind="stable")]
        joined = _joined(tree, searcher.joiner(task, tree, tick).join(in_turn, len(small)))
        if len(joined.parent) == len(tree.parent):  # those that are left are whole components
            break
        tree = searcher.pruned(task, joined) if task.hierarchical else joined
    return solution if tree is solution.tree else score(searcher.walk, task, tree)


def merged_to(count: int, searcher: Searcher, task: Task, tree: Tree, tick: Tick) -> Solution:
    """Make the cheapest joins in a flat solution until `count` modules or its components remain."""
    while (excess := len(tree.parent) - count) > 0:
        joiner = searcher.joiner(task, tree, tick)
        cheapest = np.argsort(-joiner.gains(), kind="stable").astype(np.int32)
        # A few at a time are priced well enough, and the last ones exactly.
        joined = _joined(tree, joiner.join(cheapest, max(1, excess // 4)))
        if len(joined.parent) == len(tree.parent):
            break
        tree = joined
    return score(searcher.walk, task, tree)


def near_count(
    count: int, searcher: Searcher, task: Task, seed: int, tick: Tick
) -> tuple[Task, Solution]:
    """Return the time with the fewest communities that are at least `count`, and its solution.

    If no time has that many, it returns the one with the most.
    """
    found: dict[float, Solution] = {}

    def count_at(time: float) -> int:
        at_time = replace(task, markov_time=time)
        solution = searcher.trial(at_time, seed, None, tick)
        found[time] = without_small(searcher, at_time, solution, tick)
        return len(found[time].tree.parent)

    too_short, too_long, time, halvings = 0.0, math.inf, 1.0, 0
    while (seen := count_at(time)) != count and halvings < MOST_HALVINGS:
        too_short, too_long = (time, too_long) if seen > count else (too_short, time)
        if too_short > 0 and too_long < math.inf:
            time, halvings = math.sqrt(too_short * too_long), halvings + 1
        elif not SHORTEST_TIME <= (time := time * (2 if seen > count else 0.5)) <= LONGEST_TIME:
            break

    def miss(time: float) -> tuple[bool, int, float]:
        excess = len(found[time].tree.parent) - count
        return excess < 0, abs(excess), -time

    time = min(found, key=miss)
    return replace(task, markov_time=time), found[time]


def _joined(tree: Tree, new_module: Indices) -> Tree:
    """The tree in which each finest module has become another, without those that are gone."""
    moved = Tree(new_module.take(tree.module_of), tree.parent)
    return tree_from_paths(paths_of(moved))
