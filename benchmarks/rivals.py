"""For scale: the community detection that comes with igraph, NetworkX and NetworKit."""

import random
from itertools import repeat
from statistics import geometric_mean, median
from typing import Any

import networkit
import networkx as nx

import multifocal as mf
from benchmarks.cache import Trial
from benchmarks.comparison import compare, large_networks, mean
from benchmarks.harness import Detail, Report, Settings, change, duration, factor, log, table, timed
from benchmarks.networks import Network
from benchmarks.reference import Mode

MAX_LINKS = 200_000  # NetworkX's Louvain takes minutes on larger networks


def run(settings: Settings) -> Report:
    results = {
        network.name: _measure(network, settings)
        for network in large_networks(settings)
        if network.kind == "undirected" and network.num_links <= MAX_LINKS
    }
    if not results:
        return Report(f"No undirected network here has at most {MAX_LINKS:,} links.")
    runs = list(results.values())
    rows = [(name, *(duration(t.seconds) for t in run.values())) for name, run in results.items()]
    summary = []
    for name in list(runs[0])[1:]:
        times = [run[name].seconds / run["ours"].seconds for run in runs]
        lengths = [run[name].codelength / run["ours"].codelength for run in runs]
        speed = map(factor, (geometric_mean(times), median(times)))
        summary.append((name, *speed, *map(change, (geometric_mean(lengths), median(lengths)))))
    header = ("program", "time against ours, mean", "median", "codelength, mean", "median")
    return Report(table(header, summary), [Detail("times", ("network", *runs[0]), rows)])


def _measure(network: Network, settings: Settings) -> dict[str, Trial]:
    single = compare(network, Mode(), settings)
    trials = {"ours": mean(single.ours), "Infomap": mean(single.infomap)}
    graph, nx_graph = network.to_igraph(), network.to_networkx()
    weights = None if network.weights is None else "weight"
    networkit_graph = _to_networkit(network)
    rivals = {
        "NetworKit's PLM": lambda: _plm(networkit_graph),
        "igraph's Infomap": lambda: graph.community_infomap(edge_weights=weights, trials=1),
        "igraph's Leiden": lambda: graph.community_leiden("modularity", weights=weights),
        "NetworkX's Louvain": lambda: nx.community.louvain_communities(nx_graph, seed=1),
    }
    for name, call in rivals.items():
        log(f"{network.name}: {name}")
        random.seed(1)  # igraph draws from this generator
        seconds, partition = timed(call)
        trials[name] = Trial(seconds, mf.codelength(graph, partition, variable=False))
    return trials


def _to_networkit(network: Network) -> Any:
    networkit.setNumberOfThreads(1)
    networkit.setSeed(1, False)
    graph = networkit.Graph(network.num_nodes, weighted=network.weights is not None)
    weights = repeat(1.0) if network.weights is None else network.weights.tolist()
    for (source, target), weight in zip(network.links.tolist(), weights, strict=False):
        graph.addEdge(source, target, weight)
    return graph


def _plm(graph: Any) -> Any:
    return networkit.community.PLM(graph).run().getPartition().getVector()
