"""How alike two partitions are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Graph, Nodes
from multifocal.analysis.information import Grouping, ami
from multifocal.checks import flag
from multifocal.results.partitions import (
    Partition,
    as_mapping,
    labels_of,
    numbered,
    origin_of,
    shared_labels,
)


def similarity(a: Partition, b: Partition, *, G: Graph = None, shared: bool = False) -> float:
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
    shared : bool, default False
        Compare only the nodes that both have. Otherwise they must have the same.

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
    # An iterator may have to be read twice.
    a, b = (list(each) if isinstance(each, Iterator) else each for each in (a, b))
    if flag("shared", shared):
        first, second = _on_shared_nodes(a, b, nodes, G)
    else:
        try:
            first, second = labels_of(a, nodes, G, "a"), labels_of(b, nodes, G, "b")
        except ValueError as error:
            try:
                count = len(_on_shared_nodes(a, b, nodes, G)[0])
            except ValueError:
                raise error from None
            hint = f"To compare the {count:,} nodes that both have, pass shared=True."
            raise ValueError(f"{str(error).rstrip('.')}. {hint}") from None
    return ami(Grouping(numbered(first, "a")[0]), Grouping(numbered(second, "b")[0]))


def _on_shared_nodes(
    a: Partition, b: Partition, nodes: Nodes, G: Graph
) -> tuple[NDArray[Any], NDArray[Any]]:
    first, in_first = shared_labels(a, nodes, G, "a")
    second, in_second = shared_labels(b, nodes, G, "b")
    if len(nodes) and not (in_first & in_second).any():
        raise ValueError("a and b have no node in common")
    return first[in_first & in_second], second[in_first & in_second]
