"""How alike two partitions are."""

from __future__ import annotations

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Graph, Nodes
from multifocal.analysis.information import Grouping, ami
from multifocal.results.partitions import Partition, as_mapping, labels_of, numbered, origin_of


def similarity(a: Partition, b: Partition, *, G: Graph = None) -> float:
    """The adjusted mutual information (AMI) of two partitions of the same nodes.

    It is 1 for equal partitions, and about 0 for two that are as alike as chance makes them::

        AMI = (I - E[I]) / ((H(a) + H(b)) / 2 - E[I])

    Parameters
    ----------
    a, b : partition
        A result, at its level; a list of node sets; a mapping from node to label or path; a
        ``VertexClustering``; or the name of a node attribute.
    G : graph, optional
        Where to look up an attribute, and the order of nodes in a list of labels. By default it
        is the graph of whichever partition has one.

    Returns
    -------
    float

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> mf.similarity([{0, 1}, {2, 3}], {0: "x", 1: "x", 2: "y", 3: "y"})
    1.0
    >>> 0.3 < mf.similarity(mf.community_vmt(nx.karate_club_graph()), "club") < 0.9
    True
    """
    nodes, G = (adapter_for(G).nodes(), G) if G is not None else origin_of(a)
    if nodes is None:
        nodes, G = origin_of(b)
    if nodes is None:
        a = as_mapping(a, None, "a")
        nodes = Nodes(tuple(a), owner="a")
    first, second = (
        Grouping(numbered(labels_of(partition, nodes, G, what), what)[0])
        for partition, what in ((a, "a"), (b, "b"))
    )
    return ami(first, second)
