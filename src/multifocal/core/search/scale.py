"""The choice of Markov time: the scale that stands out most."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from multifocal.core.arrays import Indices, Integers
from multifocal.core.context import Tick, no_tick
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.entropy import differences, entropy_of_sizes
from multifocal.core.objective.evidence import CLEAR_EVIDENCE, Evidence
from multifocal.core.search.damping import CHOOSING_SEED, solution_at
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task

#: Beside a component with the first share of the flow, those with under the second are small.
MAIN_SHARE, SMALL_SHARE = 0.75, 0.02
#: A solution is trivial if one community has this share of the flow, or half the nodes are in ones
#: and twos.
GIANT_SHARE = 0.95

STEPS_PER_OCTAVE = 4
#: Times are searched from scratch between these steps, and from there on each from the last.
FIRST_STEP, LAST_SEARCHED_STEP, LAST_STEP = -3, 3, 100
#: By this much the entropy of a lasting solution may change as the time doubles. Where there is no
#: scale, as on a lattice, it changes by 0.35 or more.
MOST_DRIFT = 0.15
OCTAVES_TO_LAST, BEYOND_DOUBT = 2.5, 2.0
#: The variation of information between two searches, in nats. Time 1 needs less to be kept.
MOST_DISAGREEMENT, MOST_DISAGREEMENT_AT_1 = 0.15, 0.45
ABRUPT_FALL = 0.6  # nats of entropy in one step
#: What an abrupt end counts for. A handful of communities always end abruptly.
ABRUPT_OCTAVES = 1.0
SHORTEST_STEP = -8
#: Larger solutions are checked by two searches, and at most so many of them.
HANDFUL, MOST_CHECKS = 8, 3


class Visited:
    """The nodes by which a solution's scale is judged: those with flow, outside small components.

    Those are whole at most times, and would make every solution look lasting.
    """

    def __init__(self, walk: Walk, component_of: Integers) -> None:
        self.network, flow = walk.network, walk.node_flow
        share = np.bincount(component_of, flow)
        is_small = (share < SMALL_SHARE) & (share.max(initial=0) >= MAIN_SHARE)
        self.nodes = np.flatnonzero(flow * ~is_small[component_of])
        self.flow, self.components = flow[self.nodes], component_of[self.nodes]
        self.num_components = int(np.count_nonzero(np.bincount(self.components)))

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.network)

    def is_trivial(self, labels: Integers) -> bool:
        sizes = np.bincount(labels)
        return bool(2 * sizes[sizes <= 2].sum() >= len(labels)) or self.has_giant(labels)

    def has_giant(self, labels: Integers) -> bool:
        return bool(np.bincount(labels, self.flow).max() >= GIANT_SHARE * self.flow.sum())

    def prominence(self, community_of: Indices, octaves: float) -> float:
        """How far a solution stands out that lasts over so many doublings of time: 1 is enough.

        The fewer the communities, the longer they last by luck alone.
        """
        labels = community_of[self.nodes]
        count = math.exp(entropy_of_sizes(np.bincount(labels)))
        prominence = octaves * math.sqrt(max(count, 3)) / OCTAVES_TO_LAST
        if prominence < 1 or self.is_trivial(labels):
            return 0.0
        is_real = self.evidence.of_communities(community_of).sum() > CLEAR_EVIDENCE
        return prominence if is_real else 0.0


def precedence(prominence: float, markov_time: float) -> tuple[float, float]:
    """Sort scales by how far they stand out, and those beyond doubt from the finest up."""
    return -min(prominence, BEYOND_DOUBT), markov_time


def is_mostly_alone(labels: Integers) -> bool:
    return bool(2 * np.count_nonzero(np.bincount(labels) == 1) >= len(labels))


class _Stop(NamedTuple):
    """The solution at one time, as a module for each of the modules of `base`."""

    base: Indices
    module_of: Indices
    entropy: float
    is_last: bool

    def communities(self) -> Indices:
        return self.module_of[self.base]


def choose_time(searcher: Searcher, damping: float, tick: Tick = no_tick) -> float | None:
    """Return the time of the scale that stands out, or None if none does."""
    if searcher.walk.network.num_links == 0:
        return None
    visited = Visited(searcher.walk, searcher.components())
    stops = dict(enumerate(_stops(searcher, damping, visited, tick), FIRST_STEP))
    for _, time, stop in sorted(_plateaus(stops, visited), key=lambda each: each[0])[:MOST_CHECKS]:
        task = Task(damping, time, False)
        if stop.entropy < math.log(HANDFUL) or _searches_agree(searcher, task, visited, tick):
            return time
    if visited.has_giant(stops[0].communities()[visited.nodes]):
        return _clearest_shorter_time(searcher, damping, visited, tick)
    return None


def _time_of(step: int) -> float:
    return float(2 ** (step / STEPS_PER_OCTAVE))


def _plateaus(
    stops: dict[int, _Stop], visited: Visited
) -> Iterator[tuple[tuple[float, float], float, _Stop]]:
    """Yield each solution that stands out, after its precedence and its time."""
    top, covered = max(stops), FIRST_STEP - 1
    entropies = [stops[step].entropy for step in range(min(top, LAST_SEARCHED_STEP) + 1)]
    # Loosely knit communities never last, but merge all at once.
    ends_abruptly = -np.diff(entropies).min(initial=0) >= ABRUPT_FALL
    for first, stop in stops.items():
        last = max(step for step in range(first, top + 1) if _lasts(stops, first, step))
        if last == top and stops[top].is_last:  # components last for ever
            last = max(last, first + 4 * STEPS_PER_OCTAVE)
        # A plateau reaches some way towards the steps beside it.
        octaves = (last - first + 0.5) / STEPS_PER_OCTAVE * (last > max(first, covered))
        if first == 0 and ends_abruptly:
            octaves = max(octaves, ABRUPT_OCTAVES)
        if octaves and (prominence := visited.prominence(stop.communities(), octaves)):
            time, covered = 1.0 if first <= 0 <= last else _time_of((first + last) // 2), last
            yield precedence(prominence, time), time, stop


def _searches_agree(searcher: Searcher, task: Task, visited: Visited, tick: Tick) -> bool:
    """Arbitrary patches of a cluster can last by luck, but another search finds other patches."""
    one, other = (
        searcher.trial(task, seed, None, tick).tree.module_of[visited.nodes]
        for seed in (CHOOSING_SEED, CHOOSING_SEED + 1)
    )
    distance = sum(differences(one, other)) * entropy_of_sizes(np.bincount(one))
    return distance < (MOST_DISAGREEMENT_AT_1 if task.markov_time == 1 else MOST_DISAGREEMENT)


def _lasts(stops: dict[int, _Stop], first: int, last: int) -> bool:
    drift = abs(stops[first].entropy - stops[last].entropy)
    return drift <= MOST_DRIFT * min(1.0, (last - first) / STEPS_PER_OCTAVE)


def _stops(searcher: Searcher, damping: float, visited: Visited, tick: Tick) -> Iterator[_Stop]:
    """Yield the solution at each step, until only the components are left."""
    for step in range(FIRST_STEP, LAST_STEP):
        if step <= LAST_SEARCHED_STEP:
            task = Task(damping, _time_of(step), False)
            tree = solution_at(searcher, damping, task.markov_time, tick).tree
            size = np.bincount(tree.module_of[visited.nodes], minlength=len(tree.parent))
            module_of = np.arange(len(size), dtype=np.int32)
        else:
            if step == LAST_SEARCHED_STEP + 1:
                ascent = searcher.ascent(task, tree, tick)
            module_of = ascent.lengthen(_time_of(1))
        sizes = np.bincount(module_of, size)
        is_last = bool(np.count_nonzero(sizes) <= visited.num_components)
        yield _Stop(tree.module_of, module_of, entropy_of_sizes(sizes), is_last)
        if is_last and step >= 0:
            return


def _clearest_shorter_time(
    searcher: Searcher, damping: float, visited: Visited, tick: Tick
) -> float | None:
    """Where time 1 leaves one community, even a scale that doesn't last says more."""
    plain, evidence = Evidence(visited.network, weighted=False), {}
    for step in range(0, SHORTEST_STEP - 1, -1):
        communities = solution_at(searcher, damping, _time_of(step), tick).tree.module_of
        evidence[step] = plain.of_partition(communities)
        if 2 * evidence[step] < max(evidence.values()) or is_mostly_alone(
            communities[visited.nodes]
        ):
            break
    best = max(evidence, key=evidence.__getitem__)
    return _time_of(best) if evidence[best] > evidence[0] + CLEAR_EVIDENCE else None
