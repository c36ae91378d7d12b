"""Searches over a prepared flow: single trials, the choice of damping, the best of many."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from multifocal.core.context import Context
from multifocal.core.flow import Flow
from multifocal.core.level import node_level
from multifocal.core.map_equation import codelength
from multifocal.core.markov_time import time_scaled
from multifocal.core.search import Search
from multifocal.core.knobs import K, setk
from multifocal.core.tree import Tree
from multifocal.runner import Runner

Tick = Callable[[], object]


def _no_tick() -> None:
    """Any Python call lets Ctrl-C through."""


@dataclass(frozen=True)
class Task:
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


class Searcher:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow

    def auto_damping(self, tick: Tick = _no_tick) -> DampingChoice:
        return DampingChoice(1.0)

    def trial(
        self, task: Task, seed: int, initial: Tree | None = None, tick: Tick = _no_tick
    ) -> Solution:
        flow = time_scaled(self.flow, task.damping, task.markov_time)
        context = Context(random.Random(seed).getrandbits(62), tick)
        setk(47, float(task.damping != math.inf))
        start = initial
        if initial is None and task.damping != math.inf and K[20] < 10:
            start = Search(time_scaled(self.flow, math.inf, task.markov_time)).sketch(context)
        search = Search(flow)
        tree = initial if initial is not None and task.hierarchical else search.flat(start, context, task.hierarchical)
        if task.hierarchical:
            tree = search.multilevel(tree, context)
        return Solution(tree, codelength(flow, tree))


def best_solution(
    searcher: Searcher,
    task: Task,
    runner: Runner,
    *,
    seed: int,
    num_trials: int | None = None,
    initial: Tree | None = None,
) -> Solution:
    seeds = random.Random(seed)
    count = num_trials or max(1, min(20, 20_000 // (searcher.flow.network.num_links + 1)))
    trials = (searcher.trial(task, seeds.getrandbits(62), initial) for _ in range(count))
    return min(trials, key=lambda solution: solution.codelength)
