"""Networks too large for a thorough search, from Python's own stable random numbers."""

import random

import networkx as nx


def _below(rng, bound):
    return int(rng.random() * bound)


def streets():
    """A grid that lacks a third of its links."""
    rng = random.Random(1)
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(48, 48))
    grid.remove_edges_from([link for link in sorted(grid.edges) if rng.random() < 1 / 3])
    return grid


def _nested(graph, size, links_each):
    """Each node links to a near one, or more rarely a far one, and most often to a hub."""
    rng = random.Random(2)
    graph.add_nodes_from(range(size))
    for node in list(range(size)) * links_each:
        span = (12, 12, 12, 12, 12, 96, 96, size)[_below(rng, 8)]
        graph.add_edge(node, node // span * span + int(rng.random() ** 3 * span))
    return graph


def hubs():
    return _nested(nx.Graph(), 1536, 3)


def citations():
    return _nested(nx.DiGraph(), 1152, 5)
