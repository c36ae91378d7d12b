"""One network in each form that multifocal takes."""

from itertools import combinations

import igraph
import networkx as nx
import pandas as pd
from scipy import sparse

TRIANGLES = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (3, 5), (4, 5)]
HALVES = [{0, 1, 2}, {3, 4, 5}]
CLIQUES_AND_CHAIN = [
    *combinations(range(5), 2),
    *combinations(range(5, 10), 2),
    *nx.utils.pairwise([0, *range(10, 18), 5]),
    (1, 6),
    (2, 7),
    (3, 8),
]


def _weighted(links):
    return [(*link, 1.0)[:3] for link in links]


def to_networkx(size, links, directed=False):
    graph = nx.empty_graph(size, nx.MultiDiGraph if directed else nx.MultiGraph)
    graph.add_weighted_edges_from(_weighted(links))
    return graph


def to_igraph(size, links, directed=False):
    weights = [weight for _, _, weight in _weighted(links)]
    return igraph.Graph(
        size, [link[:2] for link in links], directed, edge_attrs={"weight": weights}
    )


def to_sparse(size, links, directed=False):
    matrix = sparse.lil_array((size, size))
    for u, v, weight in _weighted(links):
        matrix[u, v] += weight
        if not directed and u != v:
            matrix[v, u] += weight
    return matrix.tocsr()


def to_dense(size, links, directed=False):
    return to_sparse(size, links, directed).toarray()


def to_pandas(size, links, directed=False):
    return pd.DataFrame(to_dense(size, links, directed))


GRAPHS = [to_networkx, to_igraph]
FORMS = [*GRAPHS, to_sparse, to_dense, to_pandas]


def groups(communities):
    """A partition in a form that compares equal whatever its order."""
    return set(map(frozenset, communities))


def attributes(graph):
    """A copy of every attribute of a graph's nodes and edges."""
    if isinstance(graph, igraph.Graph):
        return [each.attributes() for each in (*graph.vs, *graph.es)]
    return [dict(each[-1]) for each in (*graph.nodes(data=True), *graph.edges(data=True))]
