"""Whether a network's communities are more than chance."""

from __future__ import annotations

from typing import Unpack

import numpy as np

from multifocal.adapters.edge_list import Graph
from multifocal.analysis.null_test.result import NullTest
from multifocal.analysis.runs import run_seeds
from multifocal.checks import flag, whole_number
from multifocal.core.context import Tick
from multifocal.core.flow.making import rewired_walk
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.map_equation import one_level_codelength, savings_of
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import Task
from multifocal.options import (
    ModelOptions,
    Seed,
    checked_model,
    checked_seed,
    checked_trials,
    shows_model_options,
)
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import best_solution, task_for
from multifocal.workers.runner import Runner


@shows_model_options
def null_test(
    G: Graph,
    num_samples: int = 20,
    *,
    hierarchical: bool = False,
    num_trials: int | None = None,
    seed: Seed = 0,
    n_jobs: int | None = None,
    progress: bool | None = None,
    **model: Unpack[ModelOptions],
) -> NullTest:
    """Compare the bits that the communities save with those saved in rewired copies.

    A copy keeps each node's degrees, side, self-loop and number of two-way links, and deals the
    same weights out anew. Layers are rewired one by one. A copy is searched as hard as the network,
    at the network's damping and time. The graph is not changed.

    Parameters
    ----------
    G : graph or matrix
    num_samples : int, default 20
        The number of copies. The smallest possible p-value is ``1 / (1 + num_samples)``.
    hierarchical, num_trials, seed, n_jobs, progress, **model
        As in `community_vmt`.

    Returns
    -------
    NullTest

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> mf.null_test(nx.les_miserables_graph()).p_value < 0.05
    True
    >>> mf.null_test(nx.gnm_random_graph(100, 150, seed=2)).p_value < 0.05
    False
    """
    options = checked_model(model, null_test)
    num_samples, hierarchical = (
        whole_number("num_samples", num_samples),
        flag("hierarchical", hierarchical),
    )
    num_trials, seed = checked_trials(num_trials), checked_seed(seed)
    with Runner(n_jobs, progress) as runner:
        walk = read_problem(G, options).walk
        if walk.rules.physical is not None and walk.rules.layers is None:
            raise ValueError(
                "null_test can't rewire a network of states: a link's ends must be states that "
                "can follow one another. Test the network of its physical nodes instead."
            )
        searcher = Searcher(walk)
        task = task_for(options, searcher, runner, hierarchical)
        best = best_solution(searcher, task, runner, seed=seed, num_trials=num_trials)
        del searcher
        seeds = run_seeds(seed, num_samples, "null test")
        copies = runner.run(_savings_of_copy, (walk, task, num_trials), seeds, "Rewiring")
        null_savings = np.array(list(copies))
    savings = savings_of(best.codelength, one_level_codelength(walk))
    return NullTest(savings, null_savings, task.damping, task.markov_time)


def _savings_of_copy(shared: tuple[Walk, Task, int | None], seed: int, tick: Tick) -> float:
    walk, task, num_trials = shared
    copy = rewired_walk(walk, seed, tick)
    with Runner(n_jobs=1, progress=False) as runner:
        runner.tick = tick
        best = best_solution(Searcher(copy), task, runner, seed=seed, num_trials=num_trials)
    return savings_of(best.codelength, one_level_codelength(copy))
