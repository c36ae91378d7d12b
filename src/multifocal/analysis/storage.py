"""The form in which analyses are pickled, under the rules of `multifocal.storage`."""

from __future__ import annotations

from typing import Any

from multifocal.analysis.information import Labels
from multifocal.analysis.scan import Axis
from multifocal.analysis.stability import Runs, Significance
from multifocal.analysis.sweeps import Sweep
from multifocal.analysis.window import Limits
from multifocal.communities import Communities
from multifocal.core.tree import Tree
from multifocal.storage import VERSION, State, check_version


def reduce_sweep(
    axis: Axis, results: list[Communities], runs: list[Labels], seed: int
) -> tuple[Any, ...]:
    # Only comparisons between runs are ever made, so the order of their columns doesn't matter.
    return restore_sweep, (VERSION, {"axis": axis, "results": results, "runs": runs, "seed": seed})


def restore_sweep(version: int, state: State) -> Sweep:
    check_version(version)
    return Sweep(state["axis"], state["results"], state["runs"], state["seed"])


def reduce_significance(best: Communities, runs: Runs, threshold: float) -> tuple[Any, ...]:
    state = {
        "best": best,
        "places": best.prepared.places[runs.analysed],
        "trees": [(tree.module_of, tree.parent) for tree in runs.trees],
        "codelengths": runs.codelengths,
        "resampled": runs.resampled,
        "seed": runs.seed,
        "threshold": threshold,
    }
    return restore_significance, (VERSION, state)


def restore_significance(version: int, state: State) -> Significance:
    check_version(version)
    analysed = state["best"].prepared.core_nodes(state["places"])
    trees = [Tree(module_of, parent) for module_of, parent in state["trees"]]
    runs = Runs(analysed, trees, state["codelengths"], state["resampled"], state["seed"])
    return Significance(state["best"], runs, state["threshold"])


def reduce_limits(limits: Limits) -> tuple[Any, ...]:
    return restore_limits, (VERSION, limits._asdict())


def restore_limits(version: int, state: State) -> Limits:
    check_version(version)
    return Limits(state["field_of_view"], state["resolution"])
