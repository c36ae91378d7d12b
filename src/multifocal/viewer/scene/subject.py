"""What there is to show, from whatever the user passes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from multifocal.analysis.significance.result import Significance
from multifocal.analysis.sweep.result import Sweep
from multifocal.analysis.track.result import Track
from multifocal.api import community_vmt
from multifocal.core.arrays import Floats
from multifocal.options import OPTIONS, checked_level, unknown_keyword
from multifocal.problem.states import States
from multifocal.problem.trials import task_of
from multifocal.results.building import scored
from multifocal.results.communities import Communities
from multifocal.results.partitions import Partition, as_tree
from multifocal.results.rereading import read_like

#: "search" finds communities anew when a setting changes, and "partition" only scores its own
#: anew. "sweep" and "track" step through stored results. "fixed" shows them side by side.
Mode = Literal["search", "partition", "sweep", "track", "fixed"]

MOST_PANELS = 24


@dataclass(frozen=True, eq=False)
class Subject:
    """Results on the same nodes, and what a viewer may do with them."""

    results: list[Communities]
    mode: Mode
    #: The result that the layout follows, and that a sweep's slider starts at.
    start: int = 0
    #: The setting that a sweep varies.
    axis: str | None = None
    #: NaN for nodes that the analysis left out.
    support: Floats | None = None
    analysis: Significance | None = None

    @property
    def adjustable(self) -> list[str]:
        """The settings that a viewer can change."""
        if self.mode == "search":
            return ["markov_time", "damping", "variable", "hierarchical", "level"]
        if self.mode == "partition":
            return ["markov_time", "damping", "variable", "level"]
        # Support belongs to one level.
        one_level = self.support is None and len({result.level for result in self.results}) == 1
        return ([self.axis] if self.axis else []) + (["level"] if one_level else [])

    def nearest_stop(self, value: Any) -> int:
        """Return the place of the sweep's result that is nearest to a value of its axis."""
        if isinstance(value, str):
            raise ValueError(f"{self.axis} must be a number in a sweep, not {value!r}")
        values = [getattr(result, str(self.axis)) for result in self.results]
        if value in values:
            return values.index(value)
        return int(np.abs(np.subtract(values, min(value, 1e9))).argmin())


def check_keywords(options: Mapping[str, Any], function: Any) -> None:
    """Refuse an option that nothing knows, and suggest one of the function's own if it is close."""
    of_search = community_vmt.__kwdefaults__ or {}
    for name in options:
        if name not in OPTIONS and name not in of_search:
            raise unknown_keyword(name, community_vmt, function)


def subject_of(x: Any, partition: Partition | None, options: Mapping[str, Any]) -> Subject:
    """Search a graph, or take the results out of anything else."""
    if isinstance(x, Track):
        raise TypeError("a track has pictures of its own: use its plot() or view()")
    if not isinstance(x, Communities | Significance | Sweep | list | tuple):
        if partition is not None:
            return Subject([_given(x, partition, dict(options))], "partition")
        if options.get("attribute") is not None:
            raise TypeError("attribute= writes to the graph, which only community_vmt does")
        unwritten: dict[str, Any] = {**options, "attribute": None}
        return Subject([community_vmt(x, **unwritten)], "search")

    rest = {name: value for name, value in options.items() if name != "level"}
    if rest:
        raise TypeError(
            f"unexpected keyword {next(iter(rest))!r}: a result's settings are fixed, "
            "and options of the search go only with a graph"
        )

    def at_level(result: Any) -> Any:
        return result.at_level(options["level"]) if "level" in options else result

    if isinstance(x, Communities):
        if partition is None:
            return Subject([at_level(x)], "search")
        tree, level = as_tree(partition, x.found.problem), checked_level(options.get("level", -1))
        return Subject([scored(x.found.problem, tree, x.found.task, level)], "partition")
    if partition is not None:
        raise TypeError("partition= goes with a graph or a single result")
    if isinstance(x, Significance):
        x = at_level(x)
        return Subject([x.best], "fixed", support=x.support_of_all(), analysis=x)
    if isinstance(x, Sweep):
        stops = [x[int(index)] for index in x.ascending]
        robust = [place for place, stop in enumerate(stops) if x.robust and stop is x.robust[0]]
        start = robust[0] if robust else len(stops) // 2
        return Subject([at_level(stop) for stop in stops], "sweep", start, x.axis)
    _check_side_by_side(x)
    return Subject([at_level(result) for result in x], "fixed")


def _given(G: Any, partition: Partition, options: dict[str, Any]) -> Communities:
    own_level = partition.level if isinstance(partition, Communities) else -1
    level = checked_level(options.pop("level", own_level))
    problem = read_like(partition, G, options)
    tree = as_tree(partition, problem)
    return scored(problem, tree, task_of(problem, bool((tree.parent >= 0).any())), level)


def _check_side_by_side(results: list[Any] | tuple[Any, ...]) -> None:
    for result in results:
        if not isinstance(result, Communities):
            raise TypeError(
                f"a list must hold results of community_vmt, not {type(result).__name__}. "
                "To show a partition, pass the graph and partition=."
            )
    if not 0 < len(results) <= MOST_PANELS:
        raise ValueError(f"a list must hold 1 to {MOST_PANELS} results, not {len(results):,}")
    first = results[0].found.problem.nodes
    for number, result in enumerate(results):
        nodes = result.found.problem.nodes
        if nodes is not first and list(nodes.names) != list(first.names):
            raise ValueError(
                f"results side by side share a layout, but result {number} has other nodes "
                "than the first. To follow communities as nodes come and go, use multifocal.track."
            )
        if not _have_same_states(result.found.problem.states, results[0].found.problem.states):
            raise ValueError(
                f"results side by side share a layout, but the states of result {number} stand "
                "for other nodes than those of the first"
            )


def _have_same_states(one: States | None, other: States | None) -> bool:
    if one is None or other is None:
        return one is other
    same_labels = list(one.nodes) == list(other.nodes) and one.layers == other.layers
    return same_labels and np.array_equal(one.physical, other.physical)
