"""Significance clustering: which parts of the best solution hold over many runs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Unpack

import numpy as np

from multifocal.adapters.edge_list import Graph
from multifocal.adapters.sides import selected
from multifocal.analysis.runs import compact, recorded_nodes, run_seeds
from multifocal.analysis.significance.resampling import observed, run_resampled
from multifocal.analysis.significance.result import ROUNDING, Runs, Significance
from multifocal.checks import flag, is_collection, real_number, whole_number
from multifocal.core.arrays import Indices
from multifocal.core.search.searcher import Searcher
from multifocal.core.tree import Tree
from multifocal.options import (
    ModelOptions,
    Seed,
    checked_level,
    checked_model,
    checked_seed,
    shows_model_options,
)
from multifocal.problem.problem import Problem
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import best_solution, run_trial, task_for
from multifocal.results.building import result_of
from multifocal.workers.runner import Runner


@shows_model_options
def significance(
    G: Graph,
    num_runs: int = 100,
    discard: float = 0.01,
    threshold: float = 0.9,
    resample: bool = False,
    nodes: Iterable[Hashable] | None = None,
    *,
    hierarchical: bool = False,
    level: int = -1,
    seed: Seed = 0,
    n_jobs: int | None = None,
    progress: bool | None = None,
    **model: Unpack[ModelOptions],
) -> Significance:
    """Search many times, and find the part of each community that stays together.

    A community's *core* is its largest subset, by flow, that lies whole in one community in at
    least `threshold` of the runs (Rosvall and Bergstrom 2010). The graph is not changed.

    This measures stability, and a random graph can have large cores too. `null_test` tells whether
    the communities are more than chance.

    Parameters
    ----------
    G : graph or matrix
    num_runs : int, default 100
        The number of independent single-trial searches.
    discard : float, default 0.01
        The share of runs, those with the longest codes, to drop. It is rounded down.
    threshold : float, default 0.9
        The share of the kept runs that must keep a core whole.
    resample : bool, default False
        False measures how well the optimum is determined. True measures the data's own noise:
        each run gets link weights drawn from Poisson distributions around the observed counts,
        no run is dropped, and ``best`` comes from the observed network.
    nodes : iterable, optional
        The nodes to analyse, or a flag for each node. By default all, or the recorded side of a
        bipartite network.
    hierarchical, level, seed, n_jobs, progress, **model
        As in `community_vmt`.

    Returns
    -------
    Significance

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> found = mf.significance(nx.barbell_graph(4, 0), num_runs=20)
    >>> found.cores
    [{0, 1, 2, 3}, {4, 5, 6, 7}]
    >>> found.separation(0, 1), found.separation(3, 4)
    (0.0, 1.0)
    """
    options = checked_model(model, significance)
    num_runs, resample = whole_number("num_runs", num_runs), flag("resample", resample)
    discard, threshold = real_number("discard", discard), real_number("threshold", threshold)
    if not 0 <= discard < 1:
        raise ValueError(f"discard must be a share of at least 0 and below 1, not {discard:g}")
    if not 0 < threshold <= 1:
        raise ValueError(f"threshold must be a share above 0 and at most 1, not {threshold:g}")
    hierarchical, level = flag("hierarchical", hierarchical), checked_level(level)
    seed = checked_seed(seed)

    with Runner(n_jobs, progress) as runner:
        problem = read_problem(G, options)
        analysed = _analysed(problem, nodes)
        data = observed(problem) if resample else None
        searcher = Searcher(problem.walk)
        task = task_for(options, searcher, runner, hierarchical)
        trials = [(task, drawn, None) for drawn in run_seeds(seed, num_runs, "significance")]
        if data is None:
            best, solutions = None, runner.run(run_trial, searcher, trials)
        else:
            best = best_solution(searcher, task, runner, seed=seed)
            solutions = runner.run(run_resampled, data, trials, "Resampling")
        trees, bits = [], []
        for solution in solutions:
            trees.append(Tree(compact(solution.tree.module_of[analysed]), solution.tree.parent))
            bits.append(solution.codelength)
            if best is None or (not resample and solution.codelength < best.codelength):
                best = solution
        assert best is not None
        del searcher  # finding the cores needs the memory

        dropped = 0 if resample else min(num_runs - 1, int(discard * num_runs + ROUNDING))
        kept = np.sort(np.argsort(bits, kind="stable")[: num_runs - dropped])
        runs = Runs(analysed, [trees[run] for run in kept], np.array(bits)[kept], resample, seed)
        result = result_of(problem, best, task, level)
        return Significance(result, runs, threshold, runner.phase("Finding the cores"))


def _analysed(problem: Problem, nodes: Iterable[Hashable] | None) -> Indices:
    if nodes is None:
        return recorded_nodes(problem)
    if not is_collection(nodes):
        raise TypeError(f"nodes must be a collection of nodes, not {nodes!r}")
    is_analysed = problem.nodes.inward(selected(nodes, problem.edges.nodes, "nodes"))
    analysed = np.flatnonzero(is_analysed).astype(np.int32)
    if not len(analysed):
        raise ValueError("nodes is empty, so there is nothing to analyse")
    return analysed
