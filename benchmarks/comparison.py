"""The networks, modes and timed trials that the suites comparing us with Infomap share."""

import math
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from typing import Any

import igraph

import multifocal as mf
from benchmarks import generators
from benchmarks.cache import Trial, infomap_codelength, infomap_trial
from benchmarks.harness import Settings, log, timed
from benchmarks.networks import Network, read_folder
from benchmarks.reference import Mode

MODES = tuple(Mode(tree, damping) for damping in (math.inf, 1.0) for tree in (False, True))
MIN_LINKS = 10_000
HELD_OUT_SEED = 20_270_104  # take another once these networks have guided a change
TIMED_SECONDS = 3.0  # once Infomap's seeds have taken this long, the rest aren't timed


@cache
def all_networks(settings: Settings) -> dict[str, Network]:
    """The folder's networks, or else five kinds of generated ones."""
    if settings.networks:
        return read_folder(settings.networks)
    sizes = (15_000,) if settings.quick else (300_000, 30_000)
    return {network.name: network for size in sizes for network in _generated(size, seed=0)}


def held_out_networks(settings: Settings) -> list[Network]:
    """Generated networks that are only for the record, and never for tuning."""
    networks = _generated(2_000 if settings.quick else 100_000, HELD_OUT_SEED)
    return [replace(network, name=f"held_out_{network.name}") for network in networks]


def _generated(size: int, seed: int) -> list[Network]:
    return [
        replace(getattr(generators, kind)(size, seed=seed), name=f"{kind}_{size // 1000}k")
        for kind in ("bipartite", "directed", "geometric", "lfr", "power_law")
    ]


def large_networks(settings: Settings) -> list[Network]:
    """The networks on which the programs are compared, by size."""
    large = [net for _, net in sorted(all_networks(settings).items()) if net.num_links >= MIN_LINKS]
    if not large:
        raise SystemExit(f"{settings.networks} has no network of {MIN_LINKS:,} links or more")
    large.sort(key=lambda net: net.num_links)
    return large[:3] if settings.quick else large


def our_call(network: Network, graph: igraph.Graph, mode: Mode, **options: Any) -> Trial:
    """One whole call, from the network's igraph graph to labels written back."""
    options = {"hierarchical": mode.hierarchical, **network.model, **mode.model, **options}
    seconds, result = timed(lambda: mf.community_vmt(graph, progress=False, **options))
    return Trial(seconds, result.codelength)


@dataclass(frozen=True)
class Comparison:
    """Single trials by both programs, for the seeds 1, 2, ... An untimed one took NaN seconds."""

    ours: list[Trial]
    infomap: list[Trial]

    @property
    def speedup(self) -> float:
        return mean(self.infomap).seconds / mean(self.ours).seconds

    @property
    def length_ratio(self) -> float:
        return mean(self.ours).codelength / mean(self.infomap).codelength


def mean(trials: list[Trial]) -> Trial:
    """The mean time of the timed trials, and the mean codelength of all."""
    return Trial(fmean(times(trials)), fmean(trial.codelength for trial in trials))


def times(trials: list[Trial]) -> list[float]:
    return [trial.seconds for trial in trials if not math.isnan(trial.seconds)]


_compared: dict[tuple[Network, Mode], Comparison] = {}


def compare(network: Network, mode: Mode, settings: Settings, fresh: bool = False) -> Comparison:
    """Time both programs, once in a process. Unless `fresh`, Infomap's times may be from disk."""

    def infomap(seed: int, earlier: list[Trial]) -> Any:
        if sum(times(earlier)) >= TIMED_SECONDS:
            return Trial(math.nan, infomap_codelength(network, mode, seed))
        if settings.quick:
            return infomap_trial.func(network, mode, seed)
        if fresh:
            return infomap_trial.call(network, mode, seed)[0]
        return infomap_trial(network, mode, seed)

    if (network, mode) not in _compared:
        warm_up()
        log(f"{network.name}, {mode}")
        graph, run = network.to_igraph(), Comparison([], [])
        # The programs take turns, so that a drift in the machine's speed affects both alike.
        for seed in range(1, settings.seeds + 1):
            run.infomap.append(infomap(seed, run.infomap))
            run.ours.append(our_call(network, graph, mode, seed=seed, num_trials=1))
        _compared[network, mode] = run
    return _compared[network, mode]


@cache
def warm_up() -> None:
    """Keep the cost of either program's first imports out of the timings."""
    network, mode = generators.directed(1000), Mode(True, 1.0)
    infomap_trial.func(network, mode, 1)
    our_call(network, network.to_igraph(), mode)
