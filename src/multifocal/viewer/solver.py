"""Solutions at the other settings that a viewer's controls ask for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from multifocal.communities import Communities
from multifocal.runner import Runner
from multifocal.trials import Task, best_solution
from multifocal.viewer.subject import scored

SEARCH_OPTIONS = ("seed", "num_trials", "n_jobs")


class Solver:
    """Answers tasks on the arrays of a first result, which never touches the user's graph."""

    def __init__(self, first: Communities, keeps_tree: bool, options: Mapping[str, Any]) -> None:
        #: What its own task is answered with.
        self.first = first
        self._keeps_tree = keeps_tree
        self._seed, self._num_trials, self._n_jobs = map(options.get, SEARCH_OPTIONS)

    def auto_damping(self) -> float:
        return self.first.prepared.searcher.auto_damping()

    def solve(self, task: Task, level: int) -> Communities:
        first, prepared = self.first, self.first.prepared
        if task == first.task:
            return first.at_level(level)
        if self._keeps_tree:
            return scored(prepared, first.tree, task, level)
        with Runner(self._n_jobs, progress=False) as runner:
            solution = best_solution(
                prepared.searcher, task, runner, seed=self._seed or 0, num_trials=self._num_trials
            )
        return prepared.communities(solution, task, level, auto=False)
