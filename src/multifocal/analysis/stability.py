"""Significance clustering: which parts of the best solution hold over many runs."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack, cast

import numpy as np

from multifocal.adapters.edge_list import Floats, Graph, Indices, Mask, is_collection
from multifocal.adapters.sides import selected
from multifocal.analysis import report
from multifocal.analysis.cores import find_core, support
from multifocal.analysis.information import Labels, mean_ami
from multifocal.analysis.resampling import observed, run_resampled
from multifocal.analysis.searches import (
    compact,
    count_of,
    read_only,
    recorded_nodes,
    run_trial,
    stacked,
    trial_seeds,
)
from multifocal.communities import Communities
from multifocal.core.tree import Tree
from multifocal.levels import modules_at, numbered_by_flow
from multifocal.options import (
    Model,
    ModelOptions,
    Seed,
    checked_level,
    checked_seed,
    flag,
    real_number,
    shows_model_options,
    takes_options_of,
    whole_number,
)
from multifocal.prepared import Prepared
from multifocal.runner import Runner, Tick
from multifocal.trials import best_solution

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from multifocal import viewer

# Keeps a product such as 0.07 * 100 from landing on the wrong side of a whole number.
_ROUNDING = 1e-9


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
    keywords = ("num_runs", "discard", "threshold", "resample", "nodes")
    options = Model.of(model, (*keywords, *(significance.__kwdefaults__ or ())))
    num_runs, resample = whole_number("num_runs", num_runs), flag("resample", resample)
    discard, threshold = real_number("discard", discard), real_number("threshold", threshold)
    if not 0 <= discard < 1:
        raise ValueError(f"discard must be a share of at least 0 and below 1, not {discard:g}")
    if not 0 < threshold <= 1:
        raise ValueError(f"threshold must be a share above 0 and at most 1, not {threshold:g}")
    hierarchical, level = flag("hierarchical", hierarchical), checked_level(level)
    seed = checked_seed(seed)

    with Runner(n_jobs, progress) as runner:
        prepared = Prepared.of(G, options)
        analysed = _analysed(prepared, nodes)
        data = observed(prepared) if resample else None
        task = prepared.task(hierarchical, runner.phase("Choosing the damping"))
        trials = [(task, drawn, None) for drawn in trial_seeds(seed, num_runs, "significance")]
        if data is None:
            best, solutions = None, runner.run(run_trial, prepared.searcher, trials)
        else:
            best = best_solution(prepared.searcher, task, runner, seed=seed)
            solutions = runner.run(run_resampled, data, trials, "Resampling")
        trees, bits = [], []
        for solution in solutions:
            trees.append(Tree(compact(solution.tree.module_of[analysed]), solution.tree.parent))
            bits.append(solution.codelength)
            if best is None or (not resample and solution.codelength < best.codelength):
                best = solution
        assert best is not None
        prepared.release_searcher()

        dropped = 0 if resample else min(num_runs - 1, int(discard * num_runs + _ROUNDING))
        kept = np.sort(np.argsort(bits, kind="stable")[: num_runs - dropped])
        runs = Runs(analysed, [trees[run] for run in kept], np.array(bits)[kept], resample, seed)
        result = prepared.communities(best, task, level)
        return Significance(result, runs, threshold, runner.phase("Finding the cores"))


@dataclass(frozen=True, eq=False)
class Runs:
    """The kept runs."""

    #: The analysed nodes, by their numbers in the core, which don't depend on the graph's order.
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

        prepared = best.prepared
        places = prepared.places[runs.analysed]
        self._to_node_order = np.argsort(places)
        #: Where each of `nodes` stands in the graph's order.
        self.places: Labels = read_only(places[self._to_node_order])
        self._flow = prepared.walk.node_flow[runs.analysed]

        cores = self._find_cores(best.community_of[places], tick)
        self.in_core: Mask = read_only(cores.members[self._to_node_order])
        self.support: Floats = read_only(cores.support[self._to_node_order])
        self.unproven = cores.unproven

    @property
    def nodes(self) -> list[Hashable]:
        """The analysed nodes, in the graph's order."""
        return self.best.prepared.labels_at(self.places)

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
        places, labels = self.places[self.in_core], self.best.prepared.labels
        communities = self.best.community_of[places]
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
        return report.significance_text(self)

    def __reduce__(self) -> tuple[Any, ...]:
        from multifocal.analysis.storage import reduce_significance

        return reduce_significance(self.best, self._runs, self.threshold)

    def _find_cores(self, community_of: Indices, tick: Tick) -> _Cores:
        num_runs, num_nodes = self._labels.shape
        spare_runs = num_runs - max(1, math.ceil(self.threshold * num_runs - _ROUNDING))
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
        place = self.best.prepared.positions_of([node], "separation")[0]
        at = int(self.places.searchsorted(place))
        if at == len(self.places) or self.places[at] != place:
            raise ValueError(f"node {node!r} was not analysed: name it in nodes=")
        return int(self._to_node_order[at])


def _analysed(prepared: Prepared, nodes: Iterable[Hashable] | None) -> Indices:
    if nodes is None:
        return recorded_nodes(prepared)
    if not is_collection(nodes):
        raise TypeError(f"nodes must be a collection of nodes, not {nodes!r}")
    is_analysed = prepared.to_core_order(selected(nodes, prepared.edges.nodes, "nodes"))
    analysed = np.flatnonzero(is_analysed).astype(np.int32)
    if not len(analysed):
        raise ValueError("nodes is empty, so there is nothing to analyse")
    return analysed
