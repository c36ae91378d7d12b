"""Infomap's trials, kept on disk so that no suite repeats one. Delete the folder to start anew."""

# mypy: allow-untyped-decorators

from pathlib import Path
from typing import Any, NamedTuple

import infomap
import joblib

import multifocal as mf
from benchmarks.harness import timed
from benchmarks.networks import Network
from benchmarks.reference import Mode, link_array, paths, run_infomap

memory = joblib.Memory(Path(__file__).parents[1] / ".benchmark-cache", verbose=0)


class Trial(NamedTuple):
    """One whole call."""

    seconds: float
    codelength: float
    rescored: float | None = None  # multifocal's codelength for Infomap's tree


@memory.cache
def infomap_codelength(network: Network, mode: Mode, seed: int) -> float:
    return run_infomap(network, link_array(network), mode, seed).codelength


@memory.cache
def infomap_trial(network: Network, mode: Mode, seed: int) -> Trial:
    """A timed trial. The first seed's tree is rescored, to show that both have one model."""
    links = link_array(network)
    seconds, result = timed(lambda: run_infomap(network, links, mode, seed))
    if seed > 1:
        return Trial(seconds, result.codelength)
    model = network.model | mode.model
    rescored = mf.codelength(network.to_igraph(), paths(network, result), **model)
    return Trial(seconds, result.codelength, rescored)


@memory.cache(ignore=["G"])
def infomap_on_networkx(network: Network, G: Any) -> float:
    """The seconds from a network's NetworkX graph to each node's module, for two levels."""
    options = {"seed": 1, "two_level": True, "directed": network.directed}
    return timed(lambda: infomap.run(G, **options).modules())[0]
