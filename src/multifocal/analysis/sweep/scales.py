"""Which Markov times to sweep, and which of a sweep's solutions stand out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from multifocal.analysis.information import Chance, Grouping, ami
from multifocal.analysis.runs import count_of
from multifocal.analysis.scan import Axis
from multifocal.core.arrays import Floats, Integers
from multifocal.core.context import Tick
from multifocal.core.search.scale import Visited, is_mostly_alone, precedence
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task
from multifocal.core.tree import Tree
from multifocal.problem.problem import Problem

#: The default range is looked for within this many doublings and halvings of time 1.
MAX_OCTAVES = 28
#: About how many times the default range has.
GRID_SIZE = 40
#: It ends where one giant community is left, with fewer than this many others.
HANDFUL = 5

#: A solution persists while others have this AMI with it, and a count within this factor of its.
SAME_AMI, SAME_COUNT = 0.85, 1.1
#: It is robust if it persists over this factor of time, and the runs there have this mean AMI.
MIN_PERSISTENCE, MIN_AGREEMENT = 1.4, 0.85
MAX_ROBUST = 5


class Plateau(NamedTuple):
    """A robust solution and the ends of its range, as places along the axis."""

    chosen: int
    first: int
    last: int


def default_times(
    problem: Problem, searcher: Searcher, damping: float, seed: int, tick: Tick
) -> list[float]:
    """Return times in equal ratios, from where nodes are alone to where a handful is left."""
    visited = Visited(problem.walk, searcher.components())
    fewest = visited.num_components

    @cache
    def tree_at(octave: int) -> Tree:
        # A search from scratch can miss a solution that still holds, and end the range too soon.
        starts = [None, tree_at(octave - (1 if octave > 0 else -1))] if octave else [None]
        task = Task(damping, 2.0**octave, False)
        solutions = (searcher.trial(task, seed, start, tick) for start in starts)
        return min(solutions, key=lambda solution: solution.codelength).tree

    def labels_at(octave: int) -> Integers:
        return tree_at(octave).module_of[visited.nodes]

    def has_collapsed(octave: int) -> bool:
        labels = labels_at(octave)
        extra = count_of(labels) - fewest
        return extra == 0 or (extra < HANDFUL and visited.has_giant(labels))

    low = high = 0
    while low > -MAX_OCTAVES and not is_mostly_alone(labels_at(low)):
        low -= 1
    while high < MAX_OCTAVES and not has_collapsed(high):
        high += 1
        # Two halves that hang together by a thread would last for very long.
        if high >= 3 and count_of(labels_at(high - 3)) == count_of(labels_at(high)) == fewest + 1:
            break
    if not visited.is_trivial(visited.components):
        high += 1  # the components are a solution in their own right, and it needs room to persist
    steps = min(8, max(2, round(GRID_SIZE / max(1, high - low))))
    return [2.0 ** (step / steps) for step in range(low * steps, high * steps + 1)]


def plateaus(
    axis: Axis, values: Floats, solutions: Sequence[Integers], agreement: Floats, visited: Visited
) -> list[Plateau]:
    """Pick solutions that persist and on which runs agree, the best first. `values` rise."""
    if len(values) < 2:
        return []
    # Damping has no natural ratio, and may be 0 or infinite, so its range is counted in steps.
    position = np.log(values) if axis == "markov_time" else np.arange(len(values), dtype=float)
    shortest = min(math.log(MIN_PERSISTENCE), (position[-1] - position[0]) / 2)
    width = np.gradient(position)
    on_visited = (labels[visited.nodes] for labels in solutions)
    groupings = [None if visited.is_trivial(labels) else Grouping(labels) for labels in on_visited]
    chance = Chance(len(solutions[0][visited.nodes]))

    @cache
    def likeness(one: int, other: int) -> float:
        a, b = groupings[one], groupings[other]
        if a is None or b is None:
            return 0.0
        # The count that matters is exp(entropy), to which tiny communities add little.
        return ami(a, b, chance) if abs(a.entropy - b.entropy) <= math.log(SAME_COUNT) else 0.0

    def alike(chosen: int, places: range) -> list[int]:
        return list(takewhile(lambda at: likeness(*sorted((chosen, at))) >= SAME_AMI, places))

    scored = []
    agreement = np.nan_to_num(agreement, nan=1.0)  # a single run disagrees with none
    for chosen in range(len(values)):
        below = alike(chosen, range(chosen, -1, -1))
        above = alike(chosen, range(chosen + 1, len(values)))
        # Runs disagree where one solution gives way to the next, so the range ends before that.
        agreed = [at for at in below + above if agreement[at] >= MIN_AGREEMENT]
        if chosen not in agreed or position[max(agreed)] - position[min(agreed)] < shortest:
            continue
        places = list(range(min(agreed), max(agreed) + 1))
        if agreement[places].mean() >= MIN_AGREEMENT:
            fit = [likeness(*sorted((chosen, at))) for at in places] * agreement[places]
            # Near misses count for little, so that an exact plateau beats its own fringes.
            score = round(float((width[places] * fit**8).sum()), 9)
            off_centre = abs(places[0] + places[-1] - 2 * chosen)
            scored.append((-score, off_centre, Plateau(chosen, places[0], places[-1])))

    picked: list[Plateau] = []
    for *_, plateau in sorted(scored):
        if all(plateau.last < other.first or other.last < plateau.first for other in picked):
            picked.append(plateau)

    def rank(plateau: Plateau) -> tuple[float, float]:
        """Those that stand out come first, and then the others by their evidence."""
        labels = solutions[plateau.chosen].astype(np.int32)
        octaves = width[plateau.first : plateau.last + 1].sum() / math.log(2)
        if axis == "markov_time" and (prominence := visited.prominence(labels, octaves)):
            return precedence(prominence, values[plateau.chosen])
        return 0.0, -visited.evidence.of_communities(labels).sum()

    return sorted(picked, key=rank)[:MAX_ROBUST]
