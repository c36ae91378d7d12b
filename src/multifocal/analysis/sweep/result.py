"""The result of a sweep."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from multifocal.analysis.information import mean_ami
from multifocal.analysis.runs import component_labels, count_of
from multifocal.analysis.scan import Axis, Scan
from multifocal.analysis.sweep.scales import Plateau, plateaus
from multifocal.checks import whole_number
from multifocal.core.arrays import Floats, Integers
from multifocal.core.search.scale import Visited
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.sizes import merged_to
from multifocal.core.search.task import Solution
from multifocal.options import (
    takes_options_of,
)
from multifocal.results.building import result_of
from multifocal.results.columns import import_pandas
from multifocal.results.communities import Communities
from multifocal.results.flow import read_only
from multifocal.results.levels import modules_at
from multifocal.results.summary import communities, counted
from multifocal.workers.runner import Runner

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from multifocal import viewer

#: How often `closest` halves the gap between two values.
MAX_HALVINGS = 10
AXIS_NAMES = {"markov_time": "Markov time", "damping": "damping"}


class Sweep(Sequence[Communities]):
    """The results of `sweep`: a sequence with one for each value. It can be pickled.

    Attributes
    ----------
    axis : {"markov_time", "damping"}
    values : numpy.ndarray
        Each result's value on the axis.
    """

    def __init__(
        self, axis: Axis, results: list[Communities], runs: list[Integers], seed: int
    ) -> None:
        self.axis = axis
        self.values: Floats = read_only(np.array([getattr(result, axis) for result in results]))
        self._results, self._runs, self._seed = results, runs, seed

    @cached_property
    def ascending(self) -> list[int]:
        """The places of the distinct values, from the lowest to the highest.

        :meta private:
        """
        places: list[int] = np.unique(self.values, return_index=True)[1].tolist()
        return places

    @cached_property
    def agreement(self) -> Floats:
        """At each value, the mean AMI of at most 200 pairs of its runs. NaN for a single run."""
        return read_only(np.array([mean_ami(runs, self._seed) for runs in self._runs]))

    @property
    def robust(self) -> list[Communities]:
        """The few solutions that persist over a range and on which runs agree, the best first.

        They are ranked by how far they stand out, as ``markov_time="auto"`` judges it. One
        community, singles and pairs are left out, so the list can be empty. Noise can be stable
        too: `null_test` tells whether there is structure.
        """
        return [self[self.ascending[plateau.chosen]] for plateau in self._plateaus]

    @property
    def robust_ranges(self) -> list[tuple[float, float]]:
        """For each of `robust`, the lowest and highest value at which it holds, or nearly."""
        values = self.values[self.ascending].tolist()
        return [(values[plateau.first], values[plateau.last]) for plateau in self._plateaus]

    def closest(
        self, num_communities: int, *, n_jobs: int | None = None, progress: bool | None = None
    ) -> Communities:
        """Return a solution with a number of communities, or else the nearest.

        If no value gave that number, this searches between the values on either side of it, and
        in a flat sweep then makes the cheapest merges. The sweep itself stays as it is.
        `n_jobs` and `progress` are those of `community_vmt`.
        """
        wanted = whole_number("num_communities", num_communities)
        results = [self[place] for place in self.ascending]
        searcher = Searcher(self[0].found.problem.walk)
        with Runner(n_jobs, progress) as runner:
            for low, high in pairwise(results.copy()):
                is_between = (len(low) - wanted) * (len(high) - wanted) < 0
                if is_between and wanted not in map(len, results):
                    results += self._between(low, high, wanted, searcher, runner)
            finer = [
                result
                for result in results
                if len(result) > wanted and not result.found.task.hierarchical
            ]
            if finer and len(finer) < len(results) and wanted not in map(len, results):
                found = min(reversed(finer), key=len).found
                merged = merged_to(wanted, searcher, found.task, found.tree, runner.tick)
                results.append(result_of(found.problem, merged, found.task, found.level))
        miss = min(abs(len(result) - wanted) for result in results)
        nearest = [result for result in results if abs(len(result) - wanted) == miss]
        # The middle of a plateau is its most typical solution.
        return sorted(nearest, key=lambda result: getattr(result, self.axis))[len(nearest) // 2]

    def to_pandas(self) -> pd.DataFrame:
        """Return a table with a row for each result.

        The columns are ``markov_time``, ``damping``, ``communities``, ``codelength``, ``savings``,
        ``agreement`` and ``robust``.
        """
        pd = import_pandas()
        robust = set(map(id, self.robust))
        columns = {
            "markov_time": [result.markov_time for result in self],
            "damping": [result.damping for result in self],
            "communities": [len(result) for result in self],
            "codelength": [result.codelength for result in self],
            "savings": [result.savings for result in self],
            "agreement": self.agreement,
            "robust": [id(result) in robust for result in self],
        }
        return pd.DataFrame(columns)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plot the number of communities and the agreement, with the robust ranges marked."""
        from multifocal.viewer.plotting.sweep import plot_sweep

        return plot_sweep(self, ax)

    @takes_options_of(lambda: viewer.view)
    def view(self, **options: Any) -> viewer.Viewer:
        """Show the flow map with a slider over the results, as `multifocal.view` does."""
        from multifocal.viewer import view

        return view(self, **options)

    def __len__(self) -> int:
        return len(self._results)

    @overload
    def __getitem__(self, index: int) -> Communities: ...
    @overload
    def __getitem__(self, index: slice) -> list[Communities]: ...
    def __getitem__(self, index: int | slice) -> Communities | list[Communities]:
        return self._results[index]

    def __repr__(self) -> str:
        first, last = self[self.ascending[0]], self[self.ascending[-1]]
        name = AXIS_NAMES[self.axis]
        if self.axis == "damping":
            fixed = f"Markov time {first.markov_time:g}"
        else:
            fixed = f"damping {first.damping:g}"
        lines = [
            f"Sweep of {counted(len(self), name)} from {self.values.min():.3g} to "
            f"{self.values.max():.3g}, at {fixed}: {len(first):,} to {communities(len(last))}"
        ]
        for result, (low, high) in zip(self.robust, self.robust_ranges, strict=True):
            lines.append(f"  robust: {communities(len(result))}, at {name} {low:.3g} to {high:.3g}")
        if not self.robust:
            lines.append(
                "  no solution is robust: choose with .closest(num_communities) or .view()"
            )
        else:
            lines.append("  Robust means stable. To test against chance, use null_test.")
        return "\n".join(lines)

    @cached_property
    def _plateaus(self) -> list[Plateau]:
        problem = self[0].found.problem
        places, visited = self.ascending, Visited(problem.walk, component_labels(problem))
        solutions = [modules_at(self[at].found.tree, self[at].level) for at in places]
        return plateaus(self.axis, self.values[places], solutions, self.agreement[places], visited)

    def _between(
        self, low: Communities, high: Communities, wanted: int, searcher: Searcher, runner: Runner
    ) -> list[Communities]:
        """Close in on a number of communities from two results on either side of it."""
        scan = Scan(
            low.found.problem, searcher, low.found.task, self.axis, len(self._runs[0]), self._seed
        )
        below, above = getattr(low, self.axis), getattr(high, self.axis)
        scan.best[below] = Solution(low.found.tree, low.codelength)
        scan.best[above] = Solution(high.found.tree, high.codelength)
        for _ in range(MAX_HALVINGS):
            value = _midway(self.axis, below, above)
            if value in scan.best:
                break
            list(scan.runs([value], runner))
            scan.share(runner)
            count = count_of(modules_at(scan.best[value].tree, low.level))
            if count == wanted:
                break
            if (count > wanted) == (len(low) > wanted):
                below = value
            else:
                above = value
        return [scan.result(value, low.level) for value in list(scan.best)[2:]]


def _midway(axis: Axis, low: float, high: float) -> float:
    if axis == "markov_time":
        return math.sqrt(low) * math.sqrt(high)
    return 2 * low + 1 if high == math.inf else low + (high - low) / 2
