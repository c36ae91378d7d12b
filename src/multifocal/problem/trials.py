"""From a model to its task, and from a task to the best of many trials."""

from __future__ import annotations

import math
from typing import TypeAlias

from multifocal.core.context import Tick
from multifocal.core.search.damping import choose_damping
from multifocal.core.search.scale import choose_time
from multifocal.core.search.searcher import Searcher, trial_seeds
from multifocal.core.search.sizes import without_small
from multifocal.core.search.task import Reasons, Solution, Task
from multifocal.core.tree import Tree
from multifocal.options import Model
from multifocal.problem.problem import Problem
from multifocal.workers.runner import Runner

#: What to search for, the seed, and the tree to start from.
Trial: TypeAlias = tuple[Task, int, Tree | None]

SIZE_OF_DEFAULT_TRIALS = 100_000
MOST_DEFAULT_TRIALS = 12


def task_for(model: Model, searcher: Searcher, runner: Runner, hierarchical: bool = False) -> Task:
    """Return the search that a model asks for, with a damping and a time chosen if need be."""
    damping, time = model["damping"] if model["variable"] else math.inf, model["markov_time"]
    reasons = Reasons()
    if damping == "auto":
        damping, is_chance = choose_damping(searcher, runner.phase("Choosing the damping"))
        reasons = reasons._replace(damping="chance" if is_chance else "auto")
    if time == "auto":
        chosen = choose_time(searcher, damping, runner.phase("Choosing the time"))
        time, reasons = chosen or 1.0, reasons._replace(markov_time="auto" if chosen else "default")
    return Task(damping, time, hierarchical, reasons=reasons)


def task_of(problem: Problem, hierarchical: bool = False) -> Task:
    """As `task_for`, for a caller that makes no search of its own."""
    with Runner() as runner:
        return task_for(problem.model, Searcher(problem.walk), runner, hierarchical)


def run_trial(searcher: Searcher, trial: Trial, tick: Tick) -> Solution:
    """The job that workers run."""
    return searcher.trial(*trial, tick)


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
    seeds = trial_seeds(seed, num_trials)
    trials = runner.run(run_trial, searcher, [(task, each, initial) for each in seeds])
    best = next(trials)
    for solution, its_seed in zip(trials, seeds[1:], strict=True):
        best = searcher.recombined(task, best, solution, its_seed, runner.tick)
    return without_small(searcher, task, best, runner.tick)
