"""Flows and Markov times on a graph's own nodes and edges."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from multifocal.core.arrays import Floats, Indices
from multifocal.core.flow.markov_time import Times, local_times
from multifocal.core.network import Network
from multifocal.core.search.task import Task
from multifocal.problem.problem import Problem

Array = TypeVar("Array", bound=NDArray[Any])


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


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
                object.__setattr__(self, field.name, read_only(array.view()))

    def __repr__(self) -> str:
        return (
            f"<Flow on {len(self.nodes):,} nodes and {len(self.source):,} edges, "
            f"damping {self.damping:g}, Markov time {self.markov_time:g}>"
        )


def flow_on_edges(problem: Problem, task: Task) -> Flow:
    """Carry the core's flow over to the graph's own nodes and edges."""
    edges, walk = problem.edges, problem.walk
    node_time = problem.nodes.outward(local_times(walk, task.damping, task.markov_time).node)
    # A dropped edge has no link, but its ends still give it a time.
    unmerged = Network(
        len(edges.nodes),
        edges.source,
        edges.target,
        edges.weight,
        edges.directed,
        edges.is_feature,
    )
    link_time = Times(unmerged, node_time).link
    link_flow = _shares_of(walk.link_flow, problem.link_of_edge, edges.weight) * link_time
    if not edges.directed:
        link_flow *= 1 + (edges.source != edges.target)
    return Flow(
        problem.nodes.outward(walk.node_flow),
        node_time,
        link_flow,
        link_time,
        edges.nodes.labels,
        edges.source,
        edges.target,
        task.damping,
        task.markov_time,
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
