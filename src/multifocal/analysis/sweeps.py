"""Solutions along Markov time or damping."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np

from multifocal.adapters.edge_list import Floats, Graph
from multifocal.analysis import report
from multifocal.analysis.information import Labels, mean_ami
from multifocal.analysis.scales import Plateau, Visited, default_times, plateaus
from multifocal.analysis.scan import Axis, Scan, default_trials
from multifocal.analysis.searches import count_of, read_only, recorded_nodes, stacked
from multifocal.communities import Communities
from multifocal.levels import modules_at
from multifocal.options import (
    Model,
    ModelOptions,
    Seed,
    checked_damping,
    checked_level,
    checked_markov_time,
    checked_seed,
    checked_trials,
    flag,
    shows_model_options,
    takes_options_of,
    whole_number,
)
from multifocal.prepared import Prepared
from multifocal.runner import Runner
from multifocal.trials import Solution, Task

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from multifocal import viewer

#: How often `closest` halves the gap between two values.
MAX_HALVINGS = 10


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
    options = Model.of(model, ("markov_times", "dampings", *(sweep.__kwdefaults__ or ())))
    axis, values = _checked_axis(markov_times, dampings, options)
    num_trials = checked_trials(num_trials)
    hierarchical, level = flag("hierarchical", hierarchical), checked_level(level)
    seed = checked_seed(seed)
    with Runner(n_jobs, progress) as runner:
        prepared = Prepared.of(G, options)
        if axis == "damping":
            task = Task(math.inf, options.markov_time, hierarchical)
        else:
            task = prepared.task(hierarchical, runner.phase("Choosing the damping"))
        values = values or default_times(
            prepared, task.damping, seed, runner.phase("Finding the range")
        )
        scan = Scan(prepared, task, axis, num_trials or default_trials(prepared), seed)
        recorded = recorded_nodes(prepared)
        runs = {
            value: stacked(modules_at(solution.tree, level)[recorded] for solution in solutions)
            for value, solutions in scan.runs(sorted(set(values)), runner)
        }
        scan.share(runner)
        prepared.release_searcher()
        results = [_result(scan, value, level) for value in values]
    return Sweep(axis, results, [runs[value] for value in values], seed)


class Sweep(Sequence[Communities]):
    """The results of `sweep`: a sequence with one for each value. It can be pickled.

    Attributes
    ----------
    axis : {"markov_time", "damping"}
    values : numpy.ndarray
        Each result's value on the axis.
    """

    def __init__(
        self, axis: Axis, results: list[Communities], runs: list[Labels], seed: int
    ) -> None:
        self.axis = axis
        self.values: Floats = read_only(np.array([getattr(result, axis) for result in results]))
        self._results, self._runs, self._seed = results, runs, seed

    @property
    def prepared(self) -> Prepared:
        """The graph as arrays.

        :meta private:
        """
        return self[0].prepared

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

        One community and all singletons are left out, so the list can be empty.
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
        """Return the solution nearest to a number of communities.

        If no value gave that number, this searches between the values on either side of it. The
        sweep itself stays as it is. `n_jobs` and `progress` are those of `community_vmt`.
        """
        wanted = whole_number("num_communities", num_communities)
        results = [self[place] for place in self.ascending]
        with Runner(n_jobs, progress) as runner:
            for low, high in pairwise(results.copy()):
                is_between = (len(low) - wanted) * (len(high) - wanted) < 0
                if is_between and wanted not in map(len, results):
                    results += self._between(low, high, wanted, runner)
            self.prepared.release_searcher()
        miss = min(abs(len(result) - wanted) for result in results)
        nearest = [result for result in results if abs(len(result) - wanted) == miss]
        # The middle of a plateau is its most typical solution.
        return sorted(nearest, key=lambda result: getattr(result, self.axis))[len(nearest) // 2]

    def to_pandas(self) -> pd.DataFrame:
        """Return a table with a row for each result.

        The columns are ``markov_time``, ``damping``, ``communities``, ``codelength``, ``savings``,
        ``agreement`` and ``robust``.
        """
        return report.sweep_table(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plot the number of communities and the agreement, with the robust ranges marked."""
        from multifocal.viewer.sweep_plot import plot_sweep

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
        return report.sweep_text(self)

    def __reduce__(self) -> tuple[Any, ...]:
        from multifocal.analysis.storage import reduce_sweep

        return reduce_sweep(self.axis, self._results, self._runs, self._seed)

    @cached_property
    def _plateaus(self) -> list[Plateau]:
        places, visited = self.ascending, Visited(self.prepared)
        solutions = [modules_at(self[at].tree, self[at].level) for at in places]
        return plateaus(self.axis, self.values[places], solutions, self.agreement[places], visited)

    def _between(
        self, low: Communities, high: Communities, wanted: int, runner: Runner
    ) -> list[Communities]:
        """Close in on a number of communities from two results on either side of it."""
        scan = Scan(self.prepared, low.task, self.axis, len(self._runs[0]), self._seed)
        below, above = getattr(low, self.axis), getattr(high, self.axis)
        scan.best[below] = Solution(low.tree, low.codelength)
        scan.best[above] = Solution(high.tree, high.codelength)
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
        return [_result(scan, value, low.level) for value in list(scan.best)[2:]]


def _result(scan: Scan, value: float, level: int) -> Communities:
    auto = False if scan.axis == "damping" else None
    return scan.prepared.communities(scan.best[value], scan.task_at(value), level, auto=auto)


def _midway(axis: Axis, low: float, high: float) -> float:
    if axis == "markov_time":
        return math.sqrt(low) * math.sqrt(high)
    return 2 * low + 1 if high == math.inf else low + (high - low) / 2


def _checked_axis(markov_times: Any, dampings: Any, model: Model) -> tuple[Axis, list[float]]:
    """Return the axis and its values: none where the default range is wanted."""
    if markov_times is not None and dampings is not None:
        raise ValueError("a sweep goes along markov_times or dampings, not both")
    axis: Axis = "markov_time" if dampings is None else "damping"
    given = markov_times if dampings is None else dampings
    if axis in model.given:
        raise ValueError(f"this sweep goes along {axis}: give its values as {axis}s=[...]")
    if axis == "damping" and not model.variable:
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
