"""How good the maps are: agreement with known groups, beside Infomap's and Leiden's."""

from collections import defaultdict
from statistics import fmean, geometric_mean
from typing import Any

import leidenalg
import numpy as np

import multifocal as mf
from benchmarks import planted
from benchmarks.harness import Detail, Report, Settings, factor, log, medians, table
from benchmarks.networks import Network
from benchmarks.reference import Mode, link_array, paths, run_infomap

#: The rules were tuned on the seeds below this one.
FIRST_SEED = 301
OURS: dict[str, dict[str, Any]] = {
    "default": {},
    '`markov_time="auto"`': {"markov_time": "auto"},
    "constant time": {"variable": False},
}
METHODS = (*OURS, "Infomap", "Leiden")


def run(settings: Settings) -> Report:
    seeds = range(FIRST_SEED, FIRST_SEED + (1 if settings.quick else settings.seeds))
    folder = settings.networks and settings.networks.with_name("labelled")
    scores: dict[tuple[str, str], list[list[float]]] = defaultdict(list)
    costs = []
    for seed in seeds:
        for family, networks in planted.families(seed, folder).items():
            for network in networks[: 1 if settings.quick else None]:
                log(f"{network.name}, seed {seed}")
                scores[family, network.name].append(_amis(network, seed))
                if seed == FIRST_SEED:
                    costs.append(_cost_of_auto(network))
    means = {key: np.mean(rows, axis=0) for key, rows in scores.items()}
    rows = [
        _row(family, [mean for key, mean in means.items() if key[0] == family])
        for family in dict.fromkeys(family for family, _ in means)
    ]
    worst = min(
        row[0] - row[2] for key, runs in scores.items() if key[0] != "labelled" for row in runs
    )
    notes = (
        f"On no generated network is the default more than {-worst:z.2f} below constant time. "
        f"Choosing the time makes a call of one trial {factor(geometric_mean(costs))} as long, and "
        f"at most {factor(max(costs))}. {_chance(seeds)}"
    )
    summary = table(("networks", "count", *METHODS), [*rows, _row("**all**", list(means.values()))])
    details = [(*key, *(f"{ami:z.3f}" for ami in mean)) for key, mean in means.items()]
    detail = Detail("AMI", ("family", "network", *METHODS), details, keys=2)
    return Report(f"{summary}\n\n{notes}", [detail])


def _row(name: str, means: list[Any]) -> tuple[object, ...]:
    return name, len(means), *(f"{fmean(column):z.2f}" for column in zip(*means, strict=True))


def _amis(network: Network, seed: int) -> list[float]:
    assert network.planted is not None
    graph = network.to_igraph()
    found: list[Any] = [
        mf.community_vmt(graph, progress=False, **network.model, **options)
        for options in OURS.values()
    ]
    found.append(paths(network, run_infomap(network, link_array(network), Mode(), seed)))
    weights = None if network.weights is None else "weight"
    modularity = leidenalg.ModularityVertexPartition
    found.append(leidenalg.find_partition(graph, modularity, weights=weights, seed=seed).membership)
    known = dict(enumerate(network.planted.tolist()))
    return [mf.similarity(partition, known, G=graph) for partition in found]


def _cost_of_auto(network: Network) -> float:
    """A whole call that chooses damping and time, against one that is given both."""
    graph, options = network.to_igraph(), {"num_trials": 1, "progress": False, **network.model}
    auto, given = medians(
        [
            lambda: mf.community_vmt(graph, markov_time="auto", **options),
            lambda: mf.community_vmt(graph, damping=1, **options),
        ],
        budget=0.2,
    )
    return auto / given


def _chance(seeds: range) -> str:
    graphs = [network.to_igraph() for seed in seeds for network in planted.random_graphs(seed)]
    said = sum("no structure" in str(mf.community_vmt(graph, progress=False)) for graph in graphs)
    passed = sum(
        mf.null_test(graph, num_trials=1, progress=False).p_value < 0.05 for graph in graphs
    )
    return (
        f"Of {len(graphs)} random graphs, the default says of {said} that it found no structure, "
        f"and `null_test` gives {passed} a p-value under 0.05."
    )
