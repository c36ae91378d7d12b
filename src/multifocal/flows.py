"""Flows and Markov times on a graph's own nodes and edges."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import numpy as np

from multifocal.adapters.edge_list import Floats, Indices
from multifocal.core.markov_time import link_times, node_times
from multifocal.core.network import Network

if TYPE_CHECKING:
    from multifocal.prepared import Prepared


@dataclass(frozen=True, eq=False, repr=False)
class Flow:
    """Where the random walker is, and how fast it moves. The arrays are read-only.

    Attributes
    ----------
    node_flow, node_time : numpy.ndarray
        Each node's share of the recorded visits, and its local Markov time, in node order.
    link_flow, link_time : numpy.ndarray
        Each edge's time-scaled flow, and its Markov time, in the graph's own edge order. The flow
        adds both directions of an undirected link, and gives parallel edges their shares. A
        matrix's edges are its nonzero entries, row by row: the upper triangle if it is symmetric.
    nodes : sequence
        The labels, in node order.
    source, target : numpy.ndarray
        Each edge's ends, as indices into `nodes`.
    damping, markov_time : float
        The numbers that were used. The damping is infinite at constant time.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> mf.flow(nx.path_graph(3), variable=False).link_flow.tolist()
    [0.5, 0.5]
    """

    node_flow: Floats
    node_time: Floats
    link_flow: Floats
    link_time: Floats
    nodes: Sequence[Hashable]
    source: Indices
    target: Indices
    damping: float
    markov_time: float

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(array := getattr(self, field.name), np.ndarray):
                view = array.view()
                view.flags.writeable = False
                object.__setattr__(self, field.name, view)

    def __repr__(self) -> str:
        return (
            f"<Flow on {len(self.nodes):,} nodes and {len(self.source):,} edges, "
            f"damping {self.damping:g}, Markov time {self.markov_time:g}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        from multifocal.storage import reduce_flow

        return reduce_flow(self)


def flow_on_edges(prepared: Prepared, damping: float, markov_time: float) -> Flow:
    """Carry the core's flow over to the graph's own nodes and edges."""
    edges, walk = prepared.edges, prepared.walk
    node_time = prepared.to_graph_order(node_times(walk, damping, markov_time))
    # A dropped edge has no link, but its ends still give it a time.
    unmerged = Network(
        len(edges.nodes),
        edges.source,
        edges.target,
        edges.weight,
        edges.directed,
        edges.is_feature,
    )
    link_time = link_times(unmerged, node_time)
    link_flow = _shares_of(walk.link_flow, prepared.link_of_edge, edges.weight) * link_time
    if not edges.directed:
        link_flow *= 1 + (edges.source != edges.target)
    return Flow(
        prepared.node_flow,
        node_time,
        link_flow,
        link_time,
        edges.nodes.labels,
        edges.source,
        edges.target,
        damping,
        markov_time,
    )


def _shares_of(link_flow: Floats, link_of_edge: Indices, weight: Floats) -> Floats:
    """Divide each link's flow among its edges, by weight."""
    kept = link_of_edge >= 0
    link = link_of_edge[kept]
    flow = link_flow[link]
    if len(link) > len(link_flow):
        # Measured against the link's heaviest edge, weights of any scale add up safely.
        heaviest = np.zeros(len(link_flow))
        np.maximum.at(heaviest, link, weight[kept])
        relative = weight[kept] / heaviest[link]
        flow *= relative / np.bincount(link, relative)[link]
    shares = np.zeros(len(link_of_edge))
    shares[kept] = flow
    return shares
