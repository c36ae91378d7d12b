"""The field-of-view and resolution limits of a planted partition."""

from __future__ import annotations

from typing import Unpack

from multifocal.adapters.edge_list import Graph
from multifocal.analysis.limits.window import Limits, Window
from multifocal.analysis.scan import Scan, default_trials
from multifocal.core.search.searcher import Searcher
from multifocal.core.tree import flat_tree
from multifocal.options import (
    ModelOptions,
    Seed,
    checked_model,
    checked_seed,
    checked_trials,
    shows_model_options,
)
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import task_for
from multifocal.results.partitions import Partition, labels_on, numbered
from multifocal.workers.runner import Runner

#: From so many links on, the default trials are made only at the limits.
SCOUTED_LINKS = 10_000


@shows_model_options
def limits(
    G: Graph,
    partition: Partition,
    *,
    num_trials: int | None = None,
    seed: Seed = 0,
    n_jobs: int | None = None,
    progress: bool | None = None,
    **model: Unpack[ModelOptions],
) -> Limits:
    """Find the window of Markov times in which a planted partition is recovered.

    A planted community is *split* if its nodes lie in several of the communities that are found,
    and two are *merged* if one found community has nodes of both.

    Parameters
    ----------
    G : graph or matrix
    partition : partition
        The planted communities. A result counts at its level, and paths at their finest.
    num_trials : int, optional
        Searches from scratch at each time. By default from 50 on tiny graphs to 3 on large ones,
        and from 10,000 links on only one at times that are no limit.
    seed, n_jobs, progress, **model
        As in `community_vmt`, but without ``markov_time``.

    Returns
    -------
    Limits
        ``field_of_view`` and ``resolution``, each to within 1%.

    Examples
    --------
    Variable time recovers both cliques and the chain at time 1, and constant time does not.

    >>> import multifocal as mf
    >>> G = mf.examples.cliques_and_chain()
    >>> planted = mf.examples.planted_communities(G)
    >>> window = mf.limits(G, planted)
    >>> window.field_of_view < 1 < window.resolution
    True
    >>> mf.limits(G, planted, variable=False).field_of_view > 1
    True
    """
    options = checked_model(model, limits)
    if "markov_time" in model:
        raise ValueError("limits finds Markov times, so it takes no markov_time")
    num_trials = checked_trials(num_trials)
    seed = checked_seed(seed)
    with Runner(n_jobs, progress) as runner:
        problem = read_problem(G, options)
        planted = flat_tree(numbered(labels_on(partition, problem, "partition"), "partition")[0])
        searcher = Searcher(problem.walk)
        task = task_for(options, searcher, runner)
        scouting = num_trials is None and problem.network.num_links >= SCOUTED_LINKS
        # Small graphs can afford more, and one missed solution can move a limit.
        affordable = min(50, 1000 // max(1, problem.network.num_links))
        num_trials = num_trials or max(affordable, default_trials(problem))
        scan = Scan(problem, searcher, task, "markov_time", num_trials, seed)
        return Window(scan, planted, runner, scouting).limits()
