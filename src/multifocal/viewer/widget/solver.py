"""Solutions at the other settings that a viewer's controls ask for."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from multifocal.core.search.damping import choose_damping
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task
from multifocal.problem.trials import best_solution
from multifocal.results.building import result_of, scored
from multifocal.results.communities import Communities
from multifocal.workers.runner import Runner

SEARCH_OPTIONS = ("seed", "num_trials", "n_jobs")


class Solver:
    """Answers tasks on the arrays of a first result, which never touches the user's graph."""

    def __init__(self, first: Communities, keeps_tree: bool, options: Mapping[str, Any]) -> None:
        #: What its own task is answered with.
        self.first = first
        self._keeps_tree = keeps_tree
        self._searcher = Searcher(first.found.problem.walk)
        self._seed, self._num_trials, self._n_jobs = map(options.get, SEARCH_OPTIONS)

    @cached_property
    def auto_damping(self) -> float:
        return choose_damping(self._searcher).value

    def solve(self, task: Task, level: int) -> Communities:
        first, problem = self.first, self.first.found.problem
        if task == first.found.task:
            return first.at_level(level)
        if self._keeps_tree:
            return scored(problem, first.found.tree, task, level)
        with Runner(self._n_jobs, progress=False) as runner:
            solution = best_solution(
                self._searcher, task, runner, seed=self._seed or 0, num_trials=self._num_trials
            )
        return result_of(problem, solution, task, level)
