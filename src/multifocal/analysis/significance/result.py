"""The result of a significance analysis."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from multifocal.analysis.information import mean_ami
from multifocal.analysis.runs import count_of, stacked
from multifocal.analysis.significance.cores import find_core, support
from multifocal.core.arrays import Floats, Indices, Integers, Mask
from multifocal.core.context import Tick
from multifocal.core.tree import Tree
from multifocal.options import (
    takes_options_of,
)
from multifocal.results.communities import Communities
from multifocal.results.flow import read_only
from multifocal.results.levels import modules_at, numbered_by_flow
from multifocal.results.summary import communities, counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from multifocal import viewer

# Keeps a product such as 0.07 * 100 from landing on the wrong side of a whole number.
ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Runs:
    """The kept runs."""

    #: The analysed nodes, by their numbers, which don't depend on the graph's order.
    analysed: Indices
    #: Each run's solution, over the analysed nodes only.
    trees: list[Tree]
    codelengths: Floats
    resampled: bool
    seed: int


class _Cores(NamedTuple):
    members: Mask
    support: Floats
    unproven: int


class Significance:
    """The result of `significance`. It can be pickled, and its arrays are read-only.

    Attributes
    ----------
    best : Communities
        The best run, or with ``resample=True`` the solution of the observed network.
    threshold : float
        The share of the kept runs that keep each core whole.
    resampled : bool
        Whether the runs had resampled weights.
    codelengths : numpy.ndarray
        Each kept run's bits.
    support : numpy.ndarray
        For each of `nodes`, the share of runs in which it lies in one community with the whole
        core of its own. That reaches `threshold` for the core's nodes, and for no others.
    in_core : numpy.ndarray
        Whether each of `nodes` is in its community's core.
    unproven : int
        For how many communities there were too many subsets to rule out a larger core. Their
        cores still meet the threshold, and no node can be added to them.
    """

    def __init__(
        self, best: Communities, runs: Runs, threshold: float, tick: Tick = lambda: None
    ) -> None:
        self.best, self.threshold, self.resampled = best, threshold, runs.resampled
        self.codelengths: Floats = read_only(runs.codelengths)
        self._runs = runs
        self._labels = stacked(modules_at(tree, best.level) for tree in runs.trees)

        problem = best.found.problem
        places = problem.nodes.places_of(runs.analysed)
        self._to_node_order = np.argsort(places)
        #: Where each of `nodes` stands in the graph's order.
        self.places: Integers = read_only(places[self._to_node_order])
        self._flow = problem.walk.node_flow[runs.analysed]

        cores = self._find_cores(best.found.community[runs.analysed], tick)
        self.in_core: Mask = read_only(cores.members[self._to_node_order])
        self.support: Floats = read_only(cores.support[self._to_node_order])
        self.unproven = cores.unproven
        self._support = cores.support

    def support_of_all(self) -> Floats:
        """Return the support of each node of `best`'s problem, and NaN for those left out.

        :meta private:
        """
        support = np.full(len(self.best.found.community), np.nan)
        support[self._runs.analysed] = self._support
        return support

    @property
    def nodes(self) -> list[Hashable]:
        """The analysed nodes, in the graph's order."""
        return self.best.columns.nodes.labels_at(self.places)

    @cached_property
    def runs(self) -> Indices:
        """A row for each kept run, with the community of each of `nodes`.

        Each run numbers its own communities from 0, by the falling flow of these nodes.
        """
        runs = np.empty(self._labels.shape, np.int32)
        for row, labels in zip(runs, self._labels, strict=True):
            row[:] = numbered_by_flow(labels, self._flow)[self._to_node_order]
        return read_only(runs)

    @property
    def cores(self) -> list[set[Hashable]]:
        """The core of each community of `best`. It is empty where none of `nodes` is in it."""
        cores: list[set[Hashable]] = [set() for _ in range(len(self.best))]
        places, labels = self.places[self.in_core], self.best.columns.nodes.labels
        communities = self.best.columns.community[places]
        for place, community in zip(places.tolist(), communities.tolist(), strict=True):
            cores[community].add(labels[place])
        return cores

    @cached_property
    def mean_communities(self) -> float:
        """The mean number of communities among `nodes` in the kept runs."""
        return sum(map(count_of, self._labels)) / len(self._labels)

    @property
    def codelength_cv(self) -> float:
        """The kept runs' standard deviation of codelength, over their mean."""
        return float(self.codelengths.std() / (self.codelengths.mean() or 1))

    @cached_property
    def mean_ami(self) -> float:
        """The mean AMI on `nodes`, of at most 200 seeded pairs of runs. NaN for a single run."""
        return mean_ami(self._labels, self._runs.seed)

    def separation(self, u: Hashable, v: Hashable) -> float:
        """Return the share of runs that put two nodes in different communities."""
        return float((self._labels[:, self._column(u)] != self._labels[:, self._column(v)]).mean())

    def at_level(self, level: int) -> Significance:
        """Return the analysis of the same runs at another level: 1 is the top, -1 the finest."""
        return Significance(self.best.at_level(level), self._runs, self.threshold)

    def to_pandas(self) -> pd.DataFrame:
        """Return the table of `best` for `nodes`, with the columns ``core`` and ``support``."""
        table = self.best.to_pandas().iloc[self.places]
        return table.assign(core=self.in_core.copy(), support=self.support.copy())

    @takes_options_of(lambda: viewer.view)
    def view(self, **options: Any) -> viewer.Viewer:
        """Show `best` with support as opacity. The options are those of `multifocal.view`."""
        from multifocal.viewer import view

        return view(self, **options)

    @takes_options_of(lambda: viewer.plot)
    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw `best` with support as opacity. The options are those of `multifocal.plot`."""
        from multifocal.viewer import plot

        return cast("Axes", plot(self, ax=ax, **options))

    def __repr__(self) -> str:
        best = self.best
        flow = best.columns.flow[self.places]
        share = (
            f", with {flow[self.in_core].sum() / flow.sum():.1%} of their flow"
            if flow.any()
            else ""
        )
        runs = counted(len(self.codelengths), "resampled run" if self.resampled else "run")
        lines = [
            f"Significance of {communities(len(best))} over {runs}, "
            f"at threshold {self.threshold:g}",
            f"  cores: {self.in_core.sum():,} of {counted(len(flow), 'node')}{share}",
            f"  runs:  {self.mean_communities:.2f} communities on average, and a codelength with "
            f"coefficient of variation {self.codelength_cv:.2g}",
            f"  model: damping {best.damping:g}, Markov time {best.markov_time:g}",
        ]
        if len(best) == 1:
            lines.append("  One community says nothing of borders: try markov_time='auto'.")
        else:
            lines.append("  Cores show what is stable. To test against chance, use null_test.")
        if self.unproven:
            lines.append(f"  A larger core was not ruled out for {communities(self.unproven)}.")
        return "\n".join(lines)

    def _find_cores(self, community_of: Indices, tick: Tick) -> _Cores:
        num_runs, num_nodes = self._labels.shape
        spare_runs = num_runs - max(1, math.ceil(self.threshold * num_runs - ROUNDING))
        members, shares, unproven = np.ones(num_nodes, np.bool_), np.ones(num_nodes), 0
        by_node = np.ascontiguousarray(self._labels.T)
        order = np.argsort(community_of, kind="stable")
        for nodes in np.split(order, np.flatnonzero(np.diff(community_of[order])) + 1):
            labels = by_node[nodes]
            if (labels != labels[:1]).any():
                tick()
                core = find_core(labels, self._flow[nodes], spare_runs)
                members[nodes], shares[nodes] = core.members, support(labels, core.members)
                unproven += not core.proven
        return _Cores(members, shares, unproven)

    def _column(self, node: Hashable) -> int:
        place = self.best.columns.nodes.positions_of([node], "separation")[0]
        at = int(self.places.searchsorted(place))
        if at == len(self.places) or self.places[at] != place:
            raise ValueError(f"node {node!r} was not analysed: name it in nodes=")
        return int(self._to_node_order[at])
