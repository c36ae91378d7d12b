"""The calls that users make, defaults and NetworkX included, against one trial of Infomap's."""

from statistics import fmean, geometric_mean, median
from typing import Any

import multifocal as mf
from benchmarks import generators
from benchmarks.cache import infomap_on_networkx
from benchmarks.comparison import compare, large_networks, mean
from benchmarks.harness import Detail, Report, Settings, duration, factor, log, table, timed
from benchmarks.networks import Network
from benchmarks.reference import Mode

#: On smaller networks a default call makes several trials.
MIN_LINKS_FOR_DEFAULT = 100_000
ONE_TRIAL, DEFAULT, ON_IGRAPH = CALLS = (
    "one trial on NetworkX",
    "the default call on NetworkX",
    "the default call on igraph",
)

#: For each call, Infomap's seconds and ours.
Times = dict[str, tuple[float, float]]


def run(settings: Settings) -> Report:
    _on_networkx(generators.directed(1000), Settings(quick=True), True)  # leaves out first imports
    results = {network.name: _measure(network, settings) for network in large_networks(settings)}
    rows = [
        (name, call, duration(theirs), duration(ours), factor(theirs / ours))
        for name, times in results.items()
        for call, (theirs, ours) in times.items()
    ]
    detail = Detail("times", ("network", "call", "Infomap", "ours", "speed"), rows, keys=2)
    return Report(_summary(list(results.values())), [detail])


def _summary(results: list[Times]) -> str:
    rows = []
    for call in CALLS:
        if speeds := [times[call][0] / times[call][1] for times in results if call in times]:
            figures = geometric_mean(speeds), median(speeds), min(speeds)
            rows.append((call, len(speeds), *map(factor, figures)))
    return table(("call", "networks", "speed, mean", "median", "lowest"), rows)


def _measure(network: Network, settings: Settings) -> Times:
    log(network.name)
    with_default = settings.quick or network.num_links >= MIN_LINKS_FOR_DEFAULT
    times = _on_networkx(network, settings, with_default)
    if with_default:
        theirs = mean(compare(network, Mode(), settings).infomap).seconds
        times[ON_IGRAPH] = theirs, _seconds(network.to_igraph(), settings, **network.model)
    return times


def _on_networkx(network: Network, settings: Settings, with_default: bool) -> Times:
    G = network.to_named_networkx()
    if settings.quick:
        theirs = infomap_on_networkx.func(network, G)
    elif settings.reuse:
        theirs = infomap_on_networkx(network, G)
    else:
        theirs = infomap_on_networkx.call(network, G)[0]
    times = {ONE_TRIAL: (theirs, _seconds(G, settings, num_trials=1, **Mode().model))}
    if with_default:
        times[DEFAULT] = theirs, _seconds(G, settings)
    return times


def _seconds(graph: Any, settings: Settings, **options: Any) -> float:
    return fmean(
        timed(lambda seed=seed: mf.community_vmt(graph, seed=seed, progress=False, **options))[0]
        for seed in range(1, settings.seeds + 1)
    )
