"""What surrounds the search: conversion, loops in Python, a call's fixed cost, and the import."""

import copy
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

import networkx as nx
import numpy as np

import multifocal as mf
from benchmarks import generators
from benchmarks.comparison import MODES
from benchmarks.harness import (
    Detail,
    Settings,
    duration,
    factor,
    log,
    median_seconds,
    medians,
)
from benchmarks.networks import Network
from benchmarks.reference import link_array, run_infomap
from multifocal.options import checked_model
from multifocal.problem.reading import read_problem

Part = tuple[str, Detail]  # a sentence for the page, and the table behind it


def conversion(settings: Settings) -> Part:
    """Reading a NetworkX graph and writing labels back, against only listing its edges."""
    rows, ratios = [], []
    for size in (10_000,) if settings.quick else (10_000, 1_000_000):
        for generate, label in (
            (generators.lfr, int),
            (generators.lfr, str),
            (generators.geometric, int),
            (generators.directed, int),
            (generators.bipartite, int),
        ):
            network = generate(size)
            log(f"conversion: {network.name}, {network.num_links:,} links")
            listing, reading, writing = _conversion_seconds(network, label)
            ratios.append((reading + writing) / listing)
            name = f"{generate.__name__}, `{label.__name__}` labels"
            seconds = map(duration, (listing, reading, writing))
            rows.append((name, f"{network.num_links} links", *seconds, factor(ratios[-1])))
    note = (
        f"On NetworkX, conversion and write-back take {factor(min(ratios))} to "
        f'{factor(max(ratios))} the time of `list(G.edges(data="weight"))`.'
    )
    header = ("network", "links", "listing edges", "conversion", "write-back", "both ÷ listing")
    return note, Detail("conversion", header, rows, keys=2)


def _conversion_seconds(network: Network, label: type) -> list[float]:
    graph = network.to_networkx()
    if label is not int:
        graph = nx.relabel_nodes(graph, label)
    result = mf.community_vmt(graph, variable=False, num_trials=1, progress=False, **network.model)
    calls: tuple[Callable[[], object], ...] = (
        lambda: list(graph.edges(data="weight")),
        lambda: read_problem(graph, checked_model(network.model)),
        lambda: copy.copy(result).annotate(graph),  # a copy has none of the lists built yet
    )
    return medians(calls, budget=0.3 if len(graph) < 10_000 else 2)


def loops(_: Settings) -> Part:
    """Lines of Python run on a dense graph. Any loop over its links runs one for each."""
    dense = nx.ring_of_cliques(4, 200)
    network = Network("cliques", len(dense), np.array(dense.edges))
    columns = []
    for graph in network.graphs().values():
        result = mf.community_vmt(graph, hierarchical=True, num_trials=1, progress=False)
        calls = _loop_free_calls(graph, result)
        for call in calls.values():
            call()  # imports run many lines
        columns.append([lines_run(call) for call in calls.values()])
    most = max(map(max, columns))
    note = (
        "`flow`, `codelength`, `at_level` and `to_pandas` run at most "
        f"{most / network.num_links:.2f} lines of Python a link."
    )
    size = f"{len(dense)} nodes, {network.num_links} links"
    rows = [(name, size, *lines) for name, *lines in zip(calls, *columns, strict=True)]
    return note, Detail("lines of Python", ("call", "size", *network.graphs()), rows, keys=2)


def _loop_free_calls(graph: Any, result: mf.Communities) -> dict[str, Callable[[], object]]:
    return {
        "flow": lambda: mf.flow(graph).link_flow,
        "codelength": lambda: mf.codelength(graph, result),
        "at_level": lambda: result.at_level(1).membership,
        "to_pandas": lambda: copy.copy(result).to_pandas(),
    }


def lines_run(call: Callable[[], object]) -> int:
    """How many lines of Python a call runs, in any library."""
    count = 0

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal count
        count += event == "line"
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(previous)
    return count


def karate(_: Settings) -> Part:
    """One trial on a graph so small that fixed costs decide."""
    edges = np.array(list(nx.karate_club_graph().edges(data="weight")))
    network = Network("karate", 34, edges[:, :2], edges[:, 2].astype(np.float64))
    graphs = network.graphs()
    rows, ratios = [], []
    for mode in MODES:
        infomap = median_seconds(partial(run_infomap, network, link_array(network), mode, 1))
        options = {"hierarchical": mode.hierarchical, "num_trials": 1, **mode.model}
        ours = [median_seconds(partial(mf.community_vmt, G, **options)) for G in graphs.values()]
        ratios += [infomap / seconds for seconds in ours]
        rows.append((mode, *map(duration, (infomap, *ours))))
    note = (
        f"On the karate club, one trial runs at {factor(min(ratios))} to {factor(max(ratios))} "
        "Infomap's speed."
    )
    return note, Detail("karate club", ("mode", "Infomap", *graphs), rows)


_TIME_IMPORTS = """
import time
start = time.perf_counter()
import {}
middle = time.perf_counter()
import multifocal
print(middle - start, time.perf_counter() - middle)
"""


def _import_seconds(libraries: str, repeats: int) -> list[float]:
    command = [sys.executable, "-c", _TIME_IMPORTS.format(libraries)]
    # Not every installer leaves bytecode, so a first, untimed run compiles it.
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [subprocess.check_output(command, env=env).split() for _ in range(1 + repeats)]
    return list(np.median(np.array(runs[1:], float), axis=0))


def imports(settings: Settings) -> Part:
    """What `import multifocal` adds to importing the libraries that it builds on."""
    rows, shares = [], []
    for graph_libraries in ("networkx, igraph", "networkx"):
        libraries = f"{graph_libraries}, numpy, scipy.sparse"
        theirs, ours = _import_seconds(libraries, 1 if settings.quick else 7)
        shares.append(ours / theirs)
        rows.append(
            (f"`import {libraries}`", duration(theirs), duration(ours), f"{shares[-1]:.0%}")
        )
    note = (
        f"`import multifocal` adds {shares[0]:.0%} to importing NetworkX, igraph, NumPy and SciPy, "
        f"or {shares[1]:.0%} without igraph."
    )
    header = ("after", "which takes", "multifocal adds", "share")
    return note, Detail("import", header, rows)
