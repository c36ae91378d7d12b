"""Communities at many scales."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Unpack

from multifocal.adapters.edge_list import Graph
from multifocal.analysis.runs import recorded_nodes, stacked
from multifocal.analysis.scan import Axis, Scan, default_trials
from multifocal.analysis.sweep.result import Sweep
from multifocal.analysis.sweep.scales import default_times
from multifocal.checks import flag
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task
from multifocal.options import (
    Model,
    ModelOptions,
    Seed,
    checked_damping,
    checked_level,
    checked_markov_time,
    checked_model,
    checked_seed,
    checked_trials,
    shows_model_options,
)
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import task_for
from multifocal.results.levels import modules_at
from multifocal.workers.runner import Runner


@shows_model_options
def sweep(
    G: Graph,
    markov_times: Iterable[float] | None = None,
    dampings: Iterable[float] | None = None,
    *,
    num_trials: int | None = None,
    hierarchical: bool = False,
    level: int = -1,
    seed: Seed = 0,
    n_jobs: int | None = None,
    progress: bool | None = None,
    **model: Unpack[ModelOptions],
) -> Sweep:
    """Find communities at many scales, and the few scales that stand out.

    At each value it searches several times, scores the neighbouring values' solutions too, and
    keeps the best. The graph is not changed.

    Parameters
    ----------
    G : graph or matrix
    markov_times : iterable of float, optional
        By default a range from fine communities to a handful or one.
    dampings : iterable of float, optional
        Go along damping in place of Markov time.
    num_trials : int, optional
        Searches at each value. By default 10, and down to 3 on large graphs.
    hierarchical, level, seed, n_jobs, progress, **model
        As in `community_vmt`.

    Returns
    -------
    Sweep
        A sequence of results, one for each value and in their order.

    Examples
    --------
    >>> import multifocal as mf
    >>> scales = mf.sweep(mf.examples.nested_hierarchy((3, 4)))
    >>> sorted(len(result) for result in scales.robust)
    [3, 12]
    >>> len(scales.closest(3))
    3
    """
    options = checked_model(model, sweep)
    axis, values = _checked_axis(markov_times, dampings, options)
    num_trials = checked_trials(num_trials)
    hierarchical, level = flag("hierarchical", hierarchical), checked_level(level)
    seed = checked_seed(seed)
    with Runner(n_jobs, progress) as runner:
        problem = read_problem(G, options)
        searcher = Searcher(problem.walk)
        if axis == "damping":
            task = Task(math.inf, float(options["markov_time"]), hierarchical)
        else:
            task = task_for(options, searcher, runner, hierarchical)
        values = values or default_times(
            problem, searcher, task.damping, seed, runner.phase("Finding the range")
        )
        scan = Scan(problem, searcher, task, axis, num_trials or default_trials(problem), seed)
        recorded = recorded_nodes(problem)
        runs = {
            value: stacked(modules_at(solution.tree, level)[recorded] for solution in solutions)
            for value, solutions in scan.runs(sorted(set(values)), runner)
        }
        scan.share(runner)
        results = [scan.result(value, level) for value in values]
    return Sweep(axis, results, [runs[value] for value in values], seed)


def _checked_axis(markov_times: Any, dampings: Any, model: Model) -> tuple[Axis, list[float]]:
    """Return the axis and its values: none where the default range is wanted."""
    if markov_times is not None and dampings is not None:
        raise ValueError("a sweep goes along markov_times or dampings, not both")
    axis: Axis = "markov_time" if dampings is None else "damping"
    given = markov_times if dampings is None else dampings
    if model["markov_time"] == "auto":
        raise ValueError("a sweep takes no markov_time='auto': it shows all the scales there are")
    if axis in model["given"]:
        raise ValueError(f"this sweep goes along {axis}: give its values as {axis}s=[...]")
    if axis == "damping" and not model["variable"]:
        raise ValueError("dampings have no effect with variable=False")
    if given is None:
        return axis, []
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"{axis}s must be a sequence of numbers, not {given!r}")
    check = checked_markov_time if dampings is None else checked_damping
    values = [check(f"each of {axis}s", value) for value in given]
    if not values or "auto" in values:
        raise ValueError(f"{axis}s must hold one number or more, and only numbers")
    return axis, [float(value) for value in values]
