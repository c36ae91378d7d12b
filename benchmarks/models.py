"""Layers, states, regularization, recorded teleportation and metadata, beside Infomap."""

import gzip
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import igraph
import infomap
import numpy as np
import pandas as pd
from numpy.typing import NDArray

import multifocal as mf
from benchmarks import generators
from benchmarks.comparison import all_networks, warm_up
from benchmarks.harness import (
    Detail,
    Report,
    Settings,
    change,
    duration,
    factor,
    log,
    medians,
    table,
    timed,
)
from benchmarks.networks import Network
from benchmarks.reference import link_array

PRIOR_STRENGTH = 0.3  # at 1, most of these networks are one community
REAL = ("pgp", "astro_ph", "email_enron", "wiki_vote", "cit_hepth", "eat_word_assoc", "road_sydney")


class Case(NamedTuple):
    model: str
    name: str
    graph: Any
    options: dict[str, Any]
    #: Infomap's whole call, and how to get a partition of our nodes from its result.
    theirs: Callable[[], infomap.Result]
    partition: Callable[[infomap.Result], dict[Any, int]] = infomap.Result.modules


def run(settings: Settings) -> Report:
    warm_up()
    ratios: dict[str, list[tuple[float, float]]] = defaultdict(list)
    rows = []
    for case in _cases(settings):
        log(f"{case.model}: {case.name}")
        options = {"variable": False, **case.options}

        def ours(case: Case = case, options: dict[str, Any] = options) -> mf.Communities:
            return mf.community_vmt(case.graph, num_trials=1, progress=False, **options)

        seconds, found = timed(case.theirs)
        (own,) = medians([ours], budget=0.3)
        length = ours().codelength / mf.codelength(case.graph, case.partition(found), **options)
        ratios[case.model].append((seconds / own, length))
        rows.append(
            (
                case.model,
                case.name,
                duration(own),
                duration(seconds),
                factor(seconds / own),
                change(length),
            )
        )
    summary = []
    for model, pairs in ratios.items():
        speeds, lengths = zip(*pairs, strict=True)
        means = factor(geometric_mean(speeds)), factor(min(speeds)), change(geometric_mean(lengths))
        summary.append((model, len(pairs), *means, change(max(lengths))))
    header = ("model", "networks", "speed, mean", "lowest", "codelength, mean", "longest")
    columns = ("model", "network", "multifocal", "Infomap", "speed", "codelength")
    return Report(table(header, summary), [Detail("trials", columns, rows, keys=2)])


def _cases(settings: Settings) -> Iterator[Case]:
    rng, large = np.random.default_rng(0), 5_000 if settings.quick else 1_000_000
    folder = None if settings.quick else settings.networks
    real = [all_networks(settings)[name] for name in REAL] if folder else []
    for network in [*real, generators.lfr(large // 3), generators.directed(large)]:
        yield from _plain_cases(network, rng)
    for name, paths in _paths(folder, large, rng):
        yield _memory_case(name, paths)
    for name, links in _layers(folder, large, rng):
        yield _layer_case(name, links, {}, {})
        if name in ("school", "sampled"):
            yield _layer_case(
                f"{name}, limit 1", links, {"relax_limit": 1}, {"multilayer_relax_limit": 1}
            )
        if name == "school":
            yield _layer_case(
                f"{name}, similarity",
                links,
                {"relax_by": "similarity"},
                {"multilayer_relax_by_jsd": True},
            )


def _plain_cases(network: Network, rng: np.random.Generator) -> Iterator[Case]:
    graph, links, size = network.to_igraph(), link_array(network), network.num_nodes
    isolated = np.setdiff1d(np.arange(size), network.links).tolist()
    # Ten categories that follow the nodes' order or groups, but for a fifth of the nodes.
    usual = np.arange(size) * 10 // size if network.planted is None else network.planted % 10
    metadata = np.where(rng.random(size) < 0.2, rng.integers(10, size=size), usual)

    def theirs(with_metadata: bool = False, **options: Any) -> infomap.Result:
        engine = infomap.Network().add_links(links).add_nodes(isolated)
        if with_metadata:
            engine.set_meta_data(dict(enumerate(metadata.tolist())))
        flow_model = "directed" if network.directed else "undirected"
        return engine.run(options=infomap.Options(two_level=True, flow_model=flow_model, **options))

    name, prior = network.name, {"regularized": True, "regularization_strength": PRIOR_STRENGTH}
    yield Case("regularized", name, graph, {"regularized": PRIOR_STRENGTH}, lambda: theirs(**prior))
    yield Case("metadata", name, graph, {"metadata": metadata}, lambda: theirs(with_metadata=True))
    if network.directed:
        recorded = {"teleportation": "recorded"}
        yield Case(
            "recorded teleportation",
            name,
            graph,
            recorded,
            lambda: theirs(recorded_teleportation=True),
        )


def _paths(folder: Path | None, large: int, rng: np.random.Generator) -> Iterator[tuple[str, Any]]:
    if folder:
        with gzip.open(folder.with_name("layers") / "us_flights.paths.gz", "rt") as file:
            yield "us_flights", [line.strip().split(",") for line in file]
    for steps in (large // 10, large):
        for generate in (generators.lfr, generators.power_law):
            matrix = generate(steps // 12).to_matrix()
            start, degree = matrix.indptr, np.diff(matrix.indptr)
            walks = [rng.choice(matrix.indices, steps // 8)]
            for _ in range(9):
                choice = rng.random(len(walks[-1])) * degree[walks[-1]]
                walks.append(matrix.indices[start[walks[-1]] + choice.astype(int)])
            yield f"{steps} steps on {generate.__name__}", np.transpose(walks)


def _memory_case(name: str, paths: Any) -> Case:
    graph = igraph.Graph.from_networkx(mf.memory_network(paths))
    physical = np.unique(graph.vs["physical"], return_inverse=True)[1]
    links = np.column_stack([graph.get_edgelist(), graph.es["weight"]]).astype(float)

    def theirs() -> infomap.Result:
        engine = infomap.Network().add_state_nodes(enumerate(physical.tolist())).add_links(links)
        return engine.run(options=infomap.Options(two_level=True, flow_model="directed"))

    return Case("states", name, graph, {}, theirs, lambda found: found.modules(states=True))


def _layers(
    folder: Path | None, large: int, rng: np.random.Generator
) -> Iterator[tuple[str, NDArray[Any]]]:
    """Rows of a layer, two nodes and a weight, all taken as undirected."""
    if folder:
        folder = folder.with_name("layers")
        for name in ("eu_air", "drosophila", "fao_trade"):
            yield name, np.loadtxt(folder / f"{name}.edges.gz")
        contacts = pd.read_csv(folder / "primary_school.tsv.gz", sep="\t")
        hourly = contacts.groupby([contacts["Time"] // 3600, "id1", "id2"]).size().reset_index()
        yield "school", hourly.to_numpy()
    # Each of eight layers shows a third of the links.
    links = generators.lfr(large // 3).links
    layer, link = np.nonzero(rng.random((8, len(links))) < 1 / 3)
    yield "sampled", np.column_stack([layer, links[link], np.ones(len(link))])


def _layer_case(
    name: str, rows: NDArray[Any], options: dict[str, Any], their_options: dict[str, Any]
) -> Case:
    rows = np.column_stack([np.unique(rows[:, 0], return_inverse=True)[1], rows[:, 1:]]).astype(
        float
    )

    def theirs() -> infomap.Result:
        engine = infomap.Network().add_multilayer_intra_links(rows)
        return engine.run(options=infomap.Options(two_level=True, **their_options))

    def partition(found: infomap.Result) -> dict[Any, int]:
        return {(each.node_id, each.layer_id): each.module_id for each in found.nodes(states=True)}

    columns = {"layer": 0, "source": 1, "target": 2, "weight": 3}
    return Case("layers", name, rows, columns | options, theirs, partition)
