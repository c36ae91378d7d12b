"""Random walks that follow the same flow as the map equation."""

import random
from collections.abc import Hashable
from functools import cache
from typing import Any, TypedDict, Unpack

from scipy import sparse

from multifocal.adapters.edge_list import Graph, Weight
from multifocal.core.flow import Flow
from multifocal.options import Seed, checked_seed, whole_number
from multifocal.prepared import Prepared, prepare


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
    network, links = prepared.network, flow_matrix(prepared.walk)

    @cache
    def out_links(node: int) -> tuple[Any, Any]:
        row = slice(links.indptr[node], links.indptr[node + 1])
        return links.indices[row].tolist(), links.data[row].cumsum().tolist()

    if start is None:
        (node,) = dice.choices(range(network.num_nodes), prepared.walk.node_flow.tolist())
    else:
        (node,) = prepared.core_nodes(prepared.positions_of([start], "start")).tolist()
        if not out_links(node)[0] and not network.directed:
            raise ValueError(f"a walk can't start at {start!r}, which has no links")

    all_links = network.target, network.weight.cumsum()
    jump_probability = prepared.model.teleportation_probability if network.directed else 0.0
    walk = [node]
    while len(walk) < num_steps:
        targets, running_total = out_links(walk[-1])
        if not targets or dice.random() < jump_probability:
            targets, running_total = all_links
        walk += dice.choices(targets, cum_weights=running_total)
    return prepared.labels_at(prepared.places[walk])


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


def flow_matrix(flow: Flow) -> Any:
    """The flow from each row's node to each column's, with no zeros stored."""
    network = flow.network
    ends, shape = (network.source, network.target), (network.num_nodes, network.num_nodes)
    matrix = sparse.csr_array((flow.link_flow, ends), shape=shape, copy=True)
    if not network.directed:
        matrix = matrix.maximum(matrix.T).tocsr()
    matrix.eliminate_zeros()
    return matrix
