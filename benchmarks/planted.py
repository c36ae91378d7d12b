"""Seeded networks whose groups are known, of the kinds on which a default can go wrong."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import networkit
import networkx as nx
import numpy as np
from sklearn import datasets
from sklearn.neighbors import kneighbors_graph

import multifocal as mf
from benchmarks.networks import Network, read

MIXINGS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


def families(seed: int, labelled: Path | None = None) -> dict[str, list[Network]]:
    """The networks of each kind."""
    rng = np.random.default_rng(seed)
    plain = [lfr(f"lfr_{mixing}", 1000, mixing, 50, 100, seed) for mixing in MIXINGS]
    fat = [lfr(f"lfr_fat_{mixing}", 5000, mixing, 500, 500, seed) for mixing in MIXINGS]
    loose, other = (lfr("", 1000, 0.5, 100, 100, seed + shift) for shift in (0, 1000))
    ring = of_networkx("ring_of_cliques", mf.examples.ring_of_cliques(400, 5))
    heavy = Network("", 2, np.array([[0, 1]]), np.array([1e4]), planted=np.zeros(2, int))
    found = {
        "LFR": plain,
        "LFR, fat tail": fat,
        "LFR, sparse": [
            lfr(f"lfr_sparse_{mixing}", 2000, mixing, 50, 100, seed, degree=7)
            for mixing in (0.1, 0.3, 0.5, 0.6)
        ],
        "nearly separate parts": [
            joined("two_lfr", loose, other, 3, rng),
            joined("lfr_and_ring", loose, ring, 0, rng),
            joined("ring_and_heavy_link", ring, heavy, 0, rng),
            ring,
        ],
        "a hub": [with_hub(plain[at], share, rng) for at, share in ((1, 1.0), (3, 0.3), (4, 1.0))],
        "directed, weighted, bipartite": [
            variant(network, rng)
            for variant in (directed, weighted, bipartite)
            for network in (plain[3], fat[1])
        ],
        "cliques and chains": [
            of_networkx(f"chain_{length}", mf.examples.cliques_and_chain(size, length))
            for size, length in ((5, 8), (10, 12), (20, 20))
        ],
        "nearest neighbours": list(neighbour_graphs(seed)),
    }
    if labelled and labelled.is_dir():
        found["labelled"] = [with_labels(path) for path in sorted(labelled.glob("*.txt.gz"))]
    return found


def random_graphs(seed: int) -> list[Network]:
    """Networks without groups."""
    graphs = {
        "random_8": nx.gnm_random_graph(1000, 4000, seed),
        "random_20": nx.gnm_random_graph(1000, 10_000, seed),
        "preferential_4": nx.barabasi_albert_graph(2000, 4, seed),
        "directed_random_8": nx.gnm_random_graph(1000, 8000, seed, directed=True),
    }
    networks = [
        Network(name, len(G), np.array(G.edges), directed=G.is_directed())
        for name, G in graphs.items()
    ]
    return networks + [weighted(network, np.random.default_rng(seed)) for network in networks]


def lfr(
    name: str, size: int, mixing: float, most_links: int, largest: int, seed: int, degree: int = 15
) -> Network:
    """NetworKit's LFR graph, with communities of 20 nodes or more."""
    networkit.setNumberOfThreads(1)
    networkit.setSeed(seed, False)
    while True:
        generator = networkit.generators.LFRGenerator(size)
        generator.generatePowerlawDegreeSequence(degree, most_links, -2)
        generator.generatePowerlawCommunitySizeSequence(20, largest, -1)
        generator.setMu(mixing)
        try:
            generator.run()
        except RuntimeError:  # no community that was drawn can hold the largest hub
            continue
        links = np.array(list(generator.getGraph().iterEdges()))
        return Network(name, size, links, planted=np.array(generator.getPartition().getVector()))


def of_networkx(name: str, G: nx.Graph) -> Network:
    planted = np.empty(len(G), int)
    for group, nodes in enumerate(mf.examples.planted_communities(G)):
        planted[list(nodes)] = group
    return Network(name, len(G), np.array(G.edges), planted=planted)


def joined(name: str, a: Network, b: Network, bridges: int, rng: np.random.Generator) -> Network:
    ends = rng.integers([0, a.num_nodes], [a.num_nodes, a.num_nodes + b.num_nodes], (bridges, 2))
    links = np.vstack([a.links, ends, b.links + a.num_nodes])
    weights = None if b.weights is None else np.append(np.ones(len(a.links) + bridges), b.weights)
    planted = np.append(a.planted, b.planted + a.planted.max() + 1)
    return Network(name, len(planted), links, weights, planted=planted)


def with_hub(network: Network, share: float, rng: np.random.Generator) -> Network:
    """One more node, linked to a share of the others."""
    hub = network.num_nodes
    spokes = np.flatnonzero(rng.random(hub) < share)
    links = np.vstack([network.links, np.column_stack([spokes, np.full(len(spokes), hub)])])
    return Network(f"{network.name}_hub", hub + 1, links, planted=np.append(network.planted, 0))


def directed(network: Network, rng: np.random.Generator) -> Network:
    """Each link goes one way, or a third of them both."""
    links = rng.permuted(network.links, axis=1)
    links = np.vstack([links, links[rng.random(len(links)) < 1 / 3, ::-1]])
    return replace(network, name=f"{network.name}_directed", links=links, directed=True)


def weighted(network: Network, rng: np.random.Generator) -> Network:
    weights = rng.lognormal(0, 0.7, network.num_links)
    return replace(network, name=f"{network.name}_weighted", weights=weights)


def bipartite(network: Network, rng: np.random.Generator) -> Network:
    """Each node has a twin among the features, and links run to the neighbours' twins."""
    size, both_ways = network.num_nodes, np.vstack([network.links, network.links[:, ::-1]])
    links = both_ways[rng.random(len(both_ways)) < 0.9] + np.array([0, size])
    planted = np.tile(network.planted, 2)
    return Network(f"{network.name}_bipartite", 2 * size, links, None, False, size, planted)


def neighbour_graphs(seed: int) -> Iterator[Network]:
    """Points in distinct clusters, each linked to its 15 nearest neighbours."""
    corners = 12 * np.eye(6, 10)
    samples = {
        "unequal_blobs": datasets.make_blobs(
            [50, 150, 400, 1000, 2500, 6000], centers=corners, random_state=seed
        ),
        "touching_blobs": datasets.make_blobs([600] * 6, centers=corners / 2.4, random_state=seed),
        "plane_blobs": datasets.make_blobs(
            [300, 600, 900, 1200], centers=[(0, 0), (0, 6), (6, 0), (6, 6)], random_state=seed
        ),
        "moons": datasets.make_moons(2000, noise=0.08, random_state=seed),
        "circles": datasets.make_circles(2000, noise=0.07, factor=0.5, random_state=seed),
        "digits": datasets.load_digits(return_X_y=True),
    }
    for name, (points, groups) in samples.items():
        nearest = kneighbors_graph(points, 15)
        upper = np.column_stack((nearest + nearest.T).nonzero())
        yield Network(name, len(points), upper[upper[:, 0] < upper[:, 1]], planted=groups)


def with_labels(path: Path) -> Network:
    """NAME.txt.gz, with each node's group on a line of NAME.labels.txt."""
    network = read(path)
    labels = path.with_name(f"{network.name}.labels.txt").read_text("utf-8").splitlines()
    return replace(network, planted=np.unique(labels, return_inverse=True)[1])
