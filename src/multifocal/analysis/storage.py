"""The form in which analyses are pickled, under the rules of `multifocal.storage`."""

from __future__ import annotations

import copyreg
from dataclasses import asdict
from typing import Any

from multifocal.analysis.limits.window import Limits
from multifocal.analysis.null_test.result import NullTest
from multifocal.analysis.significance.result import Runs, Significance
from multifocal.analysis.sweep.result import Sweep
from multifocal.analysis.track.result import Track
from multifocal.core.tree import Tree
from multifocal.storage import VERSION, State, check_version


def reduce_sweep(sweep: Sweep) -> tuple[Any, ...]:
    # Only comparisons between runs are ever made, so the order of their columns doesn't matter.
    state = {"axis": sweep.axis, "results": list(sweep), "runs": sweep._runs, "seed": sweep._seed}
    return restore_sweep, (VERSION, state)


def restore_sweep(version: int, state: State) -> Sweep:
    check_version(version)
    return Sweep(state["axis"], state["results"], state["runs"], state["seed"])


def reduce_significance(analysis: Significance) -> tuple[Any, ...]:
    best, runs = analysis.best, analysis._runs
    state = {
        "best": best,
        "places": best.found.problem.nodes.places_of(runs.analysed),
        "trees": [(tree.module_of, tree.parent) for tree in runs.trees],
        "codelengths": runs.codelengths,
        "resampled": runs.resampled,
        "seed": runs.seed,
        "threshold": analysis.threshold,
    }
    return restore_significance, (VERSION, state)


def restore_significance(version: int, state: State) -> Significance:
    check_version(version)
    analysed = state["best"].found.problem.nodes.numbers_at(state["places"])
    trees = [Tree(module_of, parent) for module_of, parent in state["trees"]]
    runs = Runs(analysed, trees, state["codelengths"], state["resampled"], state["seed"])
    return Significance(state["best"], runs, state["threshold"])


def reduce_limits(limits: Limits) -> tuple[Any, ...]:
    return restore_limits, (VERSION, limits._asdict())


def restore_limits(version: int, state: State) -> Limits:
    check_version(version)
    return Limits(state["field_of_view"], state["resolution"])


def reduce_null_test(test: NullTest) -> tuple[Any, ...]:
    return restore_null_test, (VERSION, asdict(test))


def restore_null_test(version: int, state: State) -> NullTest:
    check_version(version)
    return NullTest(**state)


def reduce_track(track: Track) -> tuple[Any, ...]:
    # The numbers are stored, so that no later rule of matching can change them.
    state = {"steps": track.steps, "results": list(track.results), "axis": track.axis}
    return restore_track, (VERSION, state | {"numbers": track.numbers})


def restore_track(version: int, state: State) -> Track:
    check_version(version)
    return Track(state["steps"], state["results"], state["axis"], state["numbers"])


copyreg.pickle(Track, reduce_track)
copyreg.pickle(NullTest, reduce_null_test)
copyreg.pickle(Sweep, reduce_sweep)
copyreg.pickle(Significance, reduce_significance)
copyreg.pickle(Limits, reduce_limits)
