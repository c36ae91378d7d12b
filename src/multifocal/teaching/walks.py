"""Random walks that follow the same flow as the map equation."""

import random
from collections.abc import Hashable
from itertools import accumulate
from typing import TypedDict, Unpack

import numpy as np

from multifocal.adapters.edge_list import Graph, Weight
from multifocal.core.flow import Flow
from multifocal.options import Seed, checked_seed, whole_number
from multifocal.prepared import Prepared, prepare

#: For each node, where its links lead and the flow along them.
OutLinks = list[dict[int, float]]


class WalkOptions(TypedDict, total=False):
    """The options of the model that a plain walk has: it takes one step at a time."""

    weight: Weight
    directed: bool | None
    self_loops: bool
    teleportation_probability: float


def random_walk(
    G: Graph,
    num_steps: int,
    *,
    start: Hashable | None = None,
    seed: Seed = 0,
    **options: Unpack[WalkOptions],
) -> list[Hashable]:
    """Walk along links that are drawn in proportion to their weights.

    On a directed graph, the walker jumps to a random link with ``teleportation_probability``, and
    whenever it is stuck. It then visits each node at the rate that `multifocal.flow` gives.

    Parameters
    ----------
    G : graph
    num_steps : int
        The number of visits, the first included.
    start : node, optional
        The first node. By default it is drawn by flow.
    seed : int, random.Random, numpy.random.Generator or None
    **options
        ``weight``, ``directed``, ``self_loops`` and ``teleportation_probability``, as in
        `multifocal.community_vmt`.

    Returns
    -------
    list of nodes

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> mf.teaching.random_walk(nx.Graph([("ping", "pong")]), 3, start="ping")
    ['ping', 'pong', 'ping']
    """
    num_steps = whole_number("num_steps", num_steps)
    dice = random.Random(checked_seed(seed))
    prepared = prepare_walk(G, options)
    network, links = prepared.network, out_links(prepared.walk)
    if start is None:
        (node,) = dice.choices(range(network.num_nodes), prepared.walk.node_flow.tolist())
    else:
        (node,) = prepared.core_nodes(prepared.positions_of([start], "start")).tolist()
        if not links[node] and not network.directed:
            raise ValueError(f"a walk can't start at {start!r}, which has no links")

    steps = [(list(flows), list(accumulate(flows.values()))) for flows in links]
    jumps = (network.target.tolist(), network.weight.cumsum().tolist())
    jump_probability = prepared.model.teleportation_probability if network.directed else 0.0
    walk = [node]
    while len(walk) < num_steps:
        jump = not links[walk[-1]] or dice.random() < jump_probability
        targets, running_total = jumps if jump else steps[walk[-1]]
        walk += dice.choices(targets, cum_weights=running_total)
    places = prepared.to_core_order(np.arange(network.num_nodes))[walk]
    return [prepared.labels[place] for place in places.tolist()]


def prepare_walk(G: Graph, options: WalkOptions) -> Prepared:
    """Read a graph that can be walked on."""
    for name in options:
        if name not in WalkOptions.__annotations__:
            raise TypeError(
                f"a walk takes one recorded step at a time, and has no option {name!r}. "
                f"Its options are: {', '.join(WalkOptions.__annotations__)}"
            )
    prepared = prepare(G, **options)
    if prepared.network.num_links == 0:
        raise ValueError("the graph has no links to walk along")
    return prepared


def out_links(flow: Flow) -> OutLinks:
    """List each node's links that carry flow. An undirected link is listed at both its ends."""
    network = flow.network
    links: OutLinks = [{} for _ in range(network.num_nodes)]
    ends = zip(network.source.tolist(), network.target.tolist(), strict=True)
    for (source, target), link_flow in zip(ends, flow.link_flow.tolist(), strict=True):
        if link_flow > 0:
            links[source][target] = link_flow
            if not network.directed:
                links[target][source] = link_flow
    return links
