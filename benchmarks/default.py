"""The default choice of damping: what it costs, and whether it finds planted communities."""

from functools import partial
from statistics import fmean, geometric_mean
from typing import Any, Literal

import multifocal as mf
from benchmarks import generators
from benchmarks.comparison import groups, warm_up
from benchmarks.harness import Settings, Target, factor, log, medians, table, targets
from benchmarks.networks import Network
from benchmarks.reference import Mode, link_array, paths, run_infomap

CALLS: dict[str, dict[str, Any]] = {
    "two-level, one trial": {"num_trials": 1},
    "multilevel, one trial": {"num_trials": 1, "hierarchical": True},
    "two-level, default trials": {},
}
MIXINGS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


def run(settings: Settings) -> str:
    warm_up()
    cost_targets, cost_table = _cost(settings)
    recovery_target, recovery_table = _recovery(settings)
    return "\n\n".join(
        [
            targets([*cost_targets, recovery_target]),
            "The default's time against that of `damping=1`:",
            cost_table,
            "AMI with the planted communities of LFR graphs, as a mean over graphs:",
            recovery_table,
        ]
    )


def _cost(settings: Settings) -> tuple[list[Target], str]:
    rows, ratios = [], {}
    for group, networks in groups(settings).items():
        for network in networks:
            damping, ratios[network.name] = _ratios(network)
            rows.append((network.name, f"{damping:g}", *map(factor, ratios[network.name])))
        columns = zip(*(ratios[network.name] for network in networks), strict=True)
        rows.append((f"*{group}*", "", *(f"*{factor(geometric_mean(c))}*" for c in columns)))
    means = [geometric_mean(column) for column in zip(*ratios.values(), strict=True)]
    worst = max(ratios, key=lambda name: max(ratios[name]))
    return [
        (
            "at most 1.3× the time of `damping=1`, as a mean for each call",
            ", ".join(map(factor, means)),
            max(means) <= 1.3,
        ),
        (
            "and on every network",
            f"{factor(max(ratios[worst]))} ({worst})",
            max(ratios[worst]) <= 1.3,
        ),
    ], table(("network", "damping chosen", *CALLS), rows)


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


def _recovery(settings: Settings) -> tuple[Target, str]:
    rows, gaps = [], []
    for num_links in (10_000,) if settings.quick else (10_000, 50_000):
        for mixing in MIXINGS:
            seeds = range(1, 2 if settings.quick else settings.seeds + 1)
            networks = [generators.lfr(num_links, mixing, seed) for seed in seeds]
            ours, constant, variable = map(fmean, zip(*map(_amis, networks), strict=True))
            gaps.append(ours - constant)
            amis = (f"{ami:z.3f}" for ami in (ours, constant, variable))
            rows.append((networks[0].num_nodes, mixing, *amis))
    target = (
        "AMI on LFR graphs within 0.02 of Infomap's at constant time, or better",
        f"{min(gaps):+z.3f} at worst".replace("-", "−"),
        min(gaps) >= -0.02,
    )
    header = ("nodes", "mixing", "our default", "Infomap, constant time", "Infomap, damping 1")
    return target, table(header, rows, text_columns=0)


def _amis(network: Network) -> list[float]:
    """The AMI of our default call, and of Infomap at constant time and at damping 1."""
    assert network.planted is not None
    found: list[Any] = [mf.community_vmt(network.to_igraph(), progress=False)]
    for mode in (Mode(), Mode(damping=1.0)):
        found.append(paths(network, run_infomap(network, link_array(network), mode, seed=1)))
    planted = dict(enumerate(network.planted.tolist()))
    return [mf.similarity(partition, planted) for partition in found]
