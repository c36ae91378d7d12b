"""What the default choice of damping costs."""

from functools import partial
from statistics import geometric_mean
from typing import Any, Literal

import multifocal as mf
from benchmarks.comparison import large_networks, warm_up
from benchmarks.harness import Detail, Report, Settings, factor, log, medians, table
from benchmarks.networks import Network

CALLS: dict[str, dict[str, Any]] = {
    "two-level, one trial": {"num_trials": 1},
    "multilevel, one trial": {"num_trials": 1, "hierarchical": True},
    "two-level, default trials": {},
}


def run(settings: Settings) -> Report:
    warm_up()
    rows, ratios = [], []
    for network in large_networks(settings):
        damping, costs = _ratios(network)
        ratios.append(costs)
        rows.append((network.name, f"{damping:g}", *map(factor, costs)))
    summary = [
        (call, factor(geometric_mean(column)), factor(max(column)))
        for call, column in zip(CALLS, zip(*ratios, strict=True), strict=True)
    ]
    detail = Detail("cost", ("network", "damping chosen", *CALLS), rows)
    return Report(table(("call", "time against `damping=1`, mean", "highest"), summary), [detail])


def _ratios(network: Network) -> tuple[float, list[float]]:
    """The chosen damping, and for each call its time over the time at damping 1."""
    log(network.name)
    graph, chosen = network.to_igraph(), {}

    def call(damping: float | Literal["auto"], options: dict[str, Any]) -> None:
        options = options | network.model
        chosen[damping] = mf.community_vmt(
            graph, damping=damping, progress=False, **options
        ).damping

    ratios = []
    for options in CALLS.values():
        auto, fixed = medians([partial(call, "auto", options), partial(call, 1, options)], budget=1)
        ratios.append(auto / fixed)
    return chosen["auto"], ratios
