"""Closing in on the two ends of the window in which a partition is recovered."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from multifocal.analysis.information import Grouping, overlaps
from multifocal.analysis.limits.variants import Variants
from multifocal.analysis.runs import component_labels
from multifocal.analysis.scan import TIE, Scan
from multifocal.core.tree import Tree, flat_tree
from multifocal.options import (
    LONGEST_TIME,
)
from multifocal.workers.runner import Runner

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


class _Faults(NamedTuple):
    """How many pieces too many the planted communities come in, and the found ones."""

    splits: int
    merges: int


class Window:
    """If `scouting`, a time gets all of the scan's trials only once a limit seems to be there."""

    def __init__(self, scan: Scan, planted: Tree, runner: Runner, scouting: bool) -> None:
        self.scan, self.variants, self.runner = scan, Variants(planted), runner
        self._first_trials = 1 if scouting else scan.num_trials
        self._trials_at: dict[float, int] = {}
        self._grouping = Grouping(planted.module_of)
        self._faults: dict[Tree, _Faults] = {}
        self._crossings: dict[tuple[float, float, Tree, Tree], float] = {}
        # All times lie between these two solutions, and their faults are beyond mending.
        self.finest = self._faults_of(flat_tree(np.arange(len(planted.module_of))))
        self.coarsest = self._faults_of(flat_tree(component_labels(scan.problem)))

    def limits(self) -> Limits:
        self._search(1.0)
        # Any search can turn up a solution that changes the answer at other times.
        while True:
            searched = dict(self._trials_at)
            self._extend(min(self.scan.best), 0.5, self._is_fine_enough)
            self._extend(max(self.scan.best), 2.0, self._is_coarse_enough)
            found = Limits(self._field_of_view(), self._resolution())
            if self._trials_at == searched:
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
            near = [time for time in (before, after) if math.isclose(tie, time, rel_tol=PRECISION)]
            if not near:
                self._search(tie)
                return math.nan
            if not faults:
                if self.scan.num_trials in map(self._trials_at.get, near):
                    return tie
                self._search(near[0], self.scan.num_trials)
                return math.nan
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

    def _search(self, time: float, num_trials: int | None = None) -> None:
        """Search from scratch, and from the most promising solutions without either fault."""
        scan, variants = self.scan, self.variants
        starts = [
            min(trees.values(), key=lambda tree: scan.score(tree, time))
            for trees in (variants.unmerged, variants.unsplit)
        ]
        self._trials_at[time] = num_trials or self._first_trials
        list(scan.runs([time], self.runner, starts, self._trials_at[time]))
        for shorter, longer in pairwise(sorted(scan.best)):
            if time in (shorter, longer):
                split = variants.partly_split(scan.best[shorter].tree, scan.walk_at(longer))
                merged = variants.partly_merged(scan.best[longer].tree, scan.walk_at(shorter))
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
