"""Which Markov times to sweep, and which of a sweep's solutions stand out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from multifocal.adapters.edge_list import Floats
from multifocal.analysis.information import Grouping, Labels, ami
from multifocal.analysis.scan import Axis
from multifocal.analysis.searches import component_labels, count_of, recorded_nodes
from multifocal.core.tree import Tree
from multifocal.prepared import Prepared
from multifocal.runner import Tick
from multifocal.trials import Task

#: The default range is looked for within this many doublings and halvings of time 1.
MAX_OCTAVES = 30
#: About how many times the default range has.
GRID_SIZE = 40

#: A solution is trivial if one community has this share of the flow...
GIANT_SHARE = 0.95
#: ...or if this share of the nodes are alone.
ALONE_SHARE = 0.5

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


def default_times(prepared: Prepared, damping: float, seed: int, tick: Tick) -> list[float]:
    """Return times in equal ratios, from where nodes are alone to where components are whole."""
    recorded = recorded_nodes(prepared)
    visited = recorded[prepared.walk.node_flow[recorded] > 0]
    components = component_labels(prepared)[visited]
    fewest = count_of(components)

    @cache
    def tree_at(octave: int) -> Tree:
        # A search from scratch can miss a solution that still holds, and end the range too soon.
        starts = [None, tree_at(octave - (1 if octave > 0 else -1))] if octave else [None]
        task = Task(damping, 2.0**octave, False)
        solutions = (prepared.searcher.trial(task, seed, start, tick) for start in starts)
        return min(solutions, key=lambda solution: solution.codelength).tree

    def labels_at(octave: int) -> Labels:
        return tree_at(octave).module_of[visited]

    low = high = 0
    while low > -MAX_OCTAVES and not _mostly_alone(labels_at(low)):
        low -= 1
    while high < MAX_OCTAVES and count_of(labels_at(high)) > fewest:
        high += 1
        # Two halves that hang together by a thread would last for very long.
        if high >= 3 and count_of(labels_at(high - 3)) == count_of(labels_at(high)) == fewest + 1:
            break
    while low < high - 1 and _mostly_alone(labels_at(low + 1)):
        low += 1
    while high > low + 1 and count_of(labels_at(high - 1)) <= fewest:
        high -= 1
    if not is_trivial(components, prepared.walk.node_flow[visited]):
        high += 1  # the components are a solution in their own right, and it needs room to persist
    steps = min(8, max(2, round(GRID_SIZE / max(1, high - low))))
    return [2.0 ** (step / steps) for step in range(low * steps, high * steps + 1)]


def is_trivial(labels: Labels, flow: Floats) -> bool:
    """Tell whether a solution is, or nearly is, one community or all singletons."""
    if _mostly_alone(labels[flow > 0]):
        return True
    return bool(np.bincount(labels, flow).max() >= GIANT_SHARE * flow.sum())


def plateaus(
    axis: Axis, values: Floats, solutions: Sequence[Labels], agreement: Floats, flow: Floats
) -> list[Plateau]:
    """Pick solutions that persist and on which runs agree, the best first. `values` rise."""
    if len(values) < 2:
        return []
    # Damping has no natural ratio, and may be 0 or infinite, so its range is counted in steps.
    position = np.log(values) if axis == "markov_time" else np.arange(len(values), dtype=float)
    shortest = min(math.log(MIN_PERSISTENCE), (position[-1] - position[0]) / 2)
    width = np.gradient(position)
    groupings = [None if is_trivial(labels, flow) else Grouping(labels) for labels in solutions]

    @cache
    def likeness(one: int, other: int) -> float:
        a, b = groupings[one], groupings[other]
        if a is None or b is None:
            return 0.0
        fewer, more = sorted((len(a.sizes), len(b.sizes)))
        return ami(a, b) if more <= fewer * SAME_COUNT else 0.0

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
    return picked[:MAX_ROBUST]


def _mostly_alone(labels: Labels) -> bool:
    return bool(np.count_nonzero(np.bincount(labels) == 1) >= ALONE_SHARE * len(labels))
