"""The best solutions at several values of Markov time or damping, shared between neighbours."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Literal, TypeAlias

from multifocal.analysis.runs import run_seeds
from multifocal.core.flow.walk import Walk
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Solution, Task, score
from multifocal.core.tree import Tree
from multifocal.problem.problem import Problem
from multifocal.problem.trials import run_trial
from multifocal.results.building import result_of
from multifocal.results.communities import Communities
from multifocal.workers.runner import Runner

Axis: TypeAlias = Literal["markov_time", "damping"]

#: Codelengths closer than this, in bits, are a tie.
TIE = 1e-11


def default_trials(problem: Problem) -> int:
    """Ten at each value, falling to three on large graphs."""
    return max(3, min(10, 2_000_000 // max(1, problem.network.num_links)))


class Scan:
    """Searches along an axis. `task` gives everything but the value on that axis."""

    def __init__(
        self,
        problem: Problem,
        searcher: Searcher,
        task: Task,
        axis: Axis,
        num_trials: int,
        seed: int,
    ) -> None:
        self.problem, self.searcher, self.task, self.axis = problem, searcher, task, axis
        self.num_trials, self.seed = num_trials, seed
        self.best: dict[float, Solution] = {}
        self._offered: set[tuple[float, Tree]] = set()

    def task_at(self, value: float) -> Task:
        if self.axis == "damping":
            return replace(self.task, damping=value)
        return replace(self.task, markov_time=value)

    def walk_at(self, value: float) -> Walk:
        return self.task_at(value).scaled(self.problem.walk)

    def score(self, tree: Tree, value: float) -> float:
        return score(self.problem.walk, self.task_at(value), tree).codelength

    def result(self, value: float, level: int) -> Communities:
        return result_of(self.problem, self.best[value], self.task_at(value), level)

    def runs(
        self,
        values: Iterable[float],
        runner: Runner,
        initial: Sequence[Tree] = (),
        num_trials: int | None = None,
    ) -> Iterator[tuple[float, list[Solution]]]:
        """Search at each value, and keep the best. Further searches from `initial` win ties."""
        values = list(values)
        starts = [*initial, *[None] * (num_trials or self.num_trials)]
        trials = [
            (self.task_at(value), seed, start)
            for value in values
            for seed, start in zip(run_seeds(self.seed, len(starts), value), starts, strict=True)
        ]
        found = runner.run(run_trial, self.searcher, trials)
        for value in values:
            solutions = list(islice(found, len(starts)))
            known = [self.best[value], *solutions] if value in self.best else solutions
            enough = min(solution.codelength for solution in known) + TIE
            self.best[value] = next(each for each in known if each.codelength <= enough)
            yield value, solutions
        next(found, None)  # lets the runner see its phase through

    def share(self, runner: Runner) -> None:
        """Pass solutions on until none is beaten at its own value by a neighbour's."""
        upward = list(pairwise(sorted(self.best)))
        steps = upward + [(high, low) for low, high in reversed(upward)]
        while sum(self.offer(self.best[giver].tree, taker, runner) for giver, taker in steps):
            pass

    def offer(self, tree: Tree, value: float, runner: Runner) -> bool:
        """Keep a solution if it beats the best at a value, and say whether it did."""
        if tree is self.best[value].tree or (value, tree) in self._offered:
            return False
        self._offered.add((value, tree))
        runner.tick()
        bits = self.score(tree, value)
        if is_better := bits < self.best[value].codelength - TIE:
            self.best[value] = Solution(tree, bits)
        return is_better
