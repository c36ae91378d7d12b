"""The field-of-view and resolution limits of a planted partition."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple, Unpack

import numpy as np
from scipy.optimize import brentq

from multifocal.adapters.edge_list import Graph
from multifocal.analysis.information import Grouping, overlaps
from multifocal.analysis.scan import TIE, Scan, default_trials
from multifocal.analysis.searches import component_labels
from multifocal.analysis.variants import Variants
from multifocal.core.tree import Tree, flat_tree
from multifocal.options import (
    LONGEST_TIME,
    Model,
    ModelOptions,
    Seed,
    checked_seed,
    checked_trials,
    shows_model_options,
)
from multifocal.partitions import Partition, labels_of, numbered
from multifocal.prepared import Prepared
from multifocal.runner import Runner

#: A limit below this counts as 0, as one beyond the model's longest time counts as infinite.
SHORTEST_TIME = 1e-6
#: How closely a limit is located, as a share of it.
PRECISION = 0.001
#: Between two solutions with more faults than this, none without faults is looked for.
NEAR_MISS = 3


class Limits(NamedTuple):
    """The Markov times between which a planted partition is the best two-level solution.

    Attributes
    ----------
    field_of_view : float
        The shortest time at which no planted community is split: 0 if none ever is, and infinite
        if one always is.
    resolution : float
        The longest time at which no two are merged: infinite if none ever are, and 0 if two
        always are. Where it is below `field_of_view`, the window is empty.
    """

    field_of_view: float
    resolution: float

    def __reduce__(self) -> tuple[Any, ...]:
        from multifocal.analysis.storage import reduce_limits

        return reduce_limits(self)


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
        Searches from scratch at each time. By default from 50 on tiny graphs to 3 on large ones.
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
    options = Model.of(model, ("num_trials", "seed", "n_jobs", "progress"))
    if "markov_time" in options.given:
        raise ValueError("limits finds Markov times, so it takes no markov_time")
    num_trials = checked_trials(num_trials)
    seed = checked_seed(seed)
    with Runner(n_jobs, progress) as runner:
        prepared = Prepared.of(G, options)
        labels = labels_of(partition, prepared.edges.nodes, G, "partition")
        planted = flat_tree(numbered(prepared.to_core_order(labels), "partition")[0])
        task = prepared.task(False, runner.phase("Choosing the damping"))
        # Small graphs can afford more, and one missed solution can move a limit.
        affordable = min(50, 1000 // max(1, prepared.network.num_links))
        num_trials = num_trials or max(affordable, default_trials(prepared))
        scan = Scan(prepared, task, "markov_time", num_trials, seed)
        return _Window(scan, planted, runner).limits()


class _Faults(NamedTuple):
    """How many pieces too many the planted communities come in, and the found ones."""

    splits: int
    merges: int


class _Window:
    def __init__(self, scan: Scan, planted: Tree, runner: Runner) -> None:
        self.scan, self.variants, self.runner = scan, Variants(planted), runner
        self._grouping = Grouping(planted.module_of)
        self._faults: dict[Tree, _Faults] = {}
        self._crossings: dict[tuple[float, float, Tree, Tree], float] = {}
        # All times lie between these two solutions, and their faults are beyond mending.
        self.finest = self._faults_of(flat_tree(np.arange(len(planted.module_of))))
        self.coarsest = self._faults_of(flat_tree(component_labels(scan.prepared)))

    def limits(self) -> Limits:
        self._search(1.0)
        # Any search can turn up a solution that changes the answer at other times.
        while True:
            searched = len(self.scan.best)
            self._extend(min(self.scan.best), 0.5, self._is_fine_enough)
            self._extend(max(self.scan.best), 2.0, self._is_coarse_enough)
            found = Limits(self._field_of_view(), self._resolution())
            if len(self.scan.best) == searched:
                return found

    def _is_fine_enough(self, faults: _Faults) -> bool:
        return not faults.merges and bool(faults.splits or not self.finest.splits)

    def _is_coarse_enough(self, faults: _Faults) -> bool:
        whole = faults.splits <= self.coarsest.splits
        return whole and bool(faults.merges or not self.coarsest.merges)

    def _extend(self, time: float, factor: float, is_enough: Callable[[_Faults], bool]) -> None:
        while not is_enough(self._faults_at(time)) and SHORTEST_TIME < time < LONGEST_TIME:
            time *= factor
            self._search(time)

    def _field_of_view(self) -> float:
        return self._first_without(lambda faults: faults.splits, 0.0, math.inf)

    def _resolution(self) -> float:
        return self._first_without(lambda faults: faults.merges, math.inf, 0.0)

    def _first_without(self, count: Callable[[_Faults], int], start: float, end: float) -> float:
        """Go from `start` to `end`, and return the first time without faults of a kind.

        A solution that beats two others somewhere between their times beats them where they tie.
        So a search at that time either finds a new one, or shows that one follows the other.
        Where such a search is still needed, this makes it and returns NaN.
        """
        times = sorted(self.scan.best, reverse=start > end)
        if not count(self._faults_at(times[0])):
            return start
        for before, after in pairwise(times):
            faults = count(self._faults_at(after))
            if min(faults, count(self._faults_at(before))) > NEAR_MISS:
                continue
            tie = self._crossing(before, after)
            if not any(math.isclose(tie, time, rel_tol=PRECISION) for time in (before, after)):
                self._search(tie)
                return math.nan
            if not faults:
                return tie
        return end

    def _crossing(self, one: float, other: float) -> float:
        """Return the time at which the best solutions at two times tie."""
        key = (one, other, self.scan.best[one].tree, self.scan.best[other].tree)

        def lead(time: float) -> float:
            return self.scan.score(key[3], time) - self.scan.score(key[2], time)

        if key not in self._crossings:
            if lead(one) <= TIE:
                self._crossings[key] = one
            elif lead(other) >= -TIE:
                self._crossings[key] = other
            else:
                self._crossings[key] = brentq(lead, one, other, rtol=PRECISION / 1000)
        return self._crossings[key]

    def _search(self, time: float) -> None:
        """Search from scratch, and from the most promising solutions without either fault."""
        scan, variants = self.scan, self.variants
        starts = [
            min(trees.values(), key=lambda tree: scan.score(tree, time))
            for trees in (variants.unmerged, variants.unsplit)
        ]
        list(scan.runs([time], self.runner, starts))
        for shorter, longer in pairwise(sorted(scan.best)):
            if time in (shorter, longer):
                split = variants.partly_split(scan.best[shorter].tree, scan.flow_at(longer))
                merged = variants.partly_merged(scan.best[longer].tree, scan.flow_at(shorter))
                scan.offer(split, longer, self.runner)
                scan.offer(merged, shorter, self.runner)
        scan.share(self.runner)
        variants.learn_from(scan.best[time].tree)

    def _faults_at(self, time: float) -> _Faults:
        return self._faults_of(self.scan.best[time].tree)

    def _faults_of(self, tree: Tree) -> _Faults:
        if tree not in self._faults:
            found = Grouping(tree.module_of)
            pieces = len(overlaps(found, self._grouping))
            self._faults[tree] = _Faults(
                pieces - len(self._grouping.sizes), pieces - len(found.sizes)
            )
        return self._faults[tree]
