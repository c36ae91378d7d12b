"""The default choice of damping: what it costs, and whether it finds planted communities."""

from functools import partial
from statistics import fmean, geometric_mean
from typing import Any, Literal

import multifocal as mf
from benchmarks import generators
from benchmarks.comparison import large_networks, warm_up
from benchmarks.harness import Detail, Report, Settings, factor, log, medians, table
from benchmarks.networks import Network
from benchmarks.reference import Mode, link_array, paths, run_infomap

CALLS: dict[str, dict[str, Any]] = {
    "two-level, one trial": {"num_trials": 1},
    "multilevel, one trial": {"num_trials": 1, "hierarchical": True},
    "two-level, default trials": {},
}
MIXINGS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


def run(settings: Settings) -> Report:
    warm_up()
    summaries, details = zip(_cost(settings), _recovery(settings), strict=True)
    return Report("\n\n".join(summaries), details)


def _cost(settings: Settings) -> tuple[str, Detail]:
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
    return table(("call", "time against `damping=1`, mean", "highest"), summary), detail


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


def _recovery(settings: Settings) -> tuple[str, Detail]:
    rows, means = [], []
    for num_links in (10_000,) if settings.quick else (10_000, 50_000):
        for mixing in MIXINGS:
            seeds = range(1, 2 if settings.quick else settings.seeds + 1)
            networks = [generators.lfr(num_links, mixing, seed) for seed in seeds]
            means.append([fmean(amis) for amis in zip(*map(_amis, networks), strict=True)])
            amis = (f"{ami:z.3f}" for ami in means[-1])
            rows.append((f"{networks[0].num_nodes} nodes", f"mixing {mixing}", *amis))
    ours, constant, variable = map(min, zip(*means, strict=True))
    note = (
        f"The lowest mean AMI at any size and mixing is {ours:z.3f} for our default, "
        f"{constant:z.3f} for Infomap at constant time and {variable:z.3f} for it at damping 1."
    )
    header = ("nodes", "mixing", "our default", "Infomap, constant time", "Infomap, damping 1")
    return note, Detail("AMI", header, rows, keys=2)


def _amis(network: Network) -> list[float]:
    """The AMI of our default call, and of Infomap at constant time and at damping 1."""
    assert network.planted is not None
    found: list[Any] = [mf.community_vmt(network.to_igraph(), progress=False)]
    for mode in (Mode(), Mode(damping=1.0)):
        found.append(paths(network, run_infomap(network, link_array(network), mode, seed=1)))
    planted = dict(enumerate(network.planted.tolist()))
    return [mf.similarity(partition, planted) for partition in found]
