"""Random walks that follow the same flow as the map equation."""

import random
from collections.abc import Hashable
from functools import cache
from typing import Any, TypedDict, Unpack

from scipy import sparse

from multifocal.adapters.edge_list import Graph
from multifocal.checks import whole_number
from multifocal.core.flow.walk import Walk
from multifocal.options import Seed, Weight, checked_model, checked_seed
from multifocal.problem.problem import Problem
from multifocal.problem.reading import read_problem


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
    problem = read_walkable(G, options)
    network, links = problem.network, flow_matrix(problem.walk)

    @cache
    def out_links(node: int) -> tuple[Any, Any]:
        row = slice(links.indptr[node], links.indptr[node + 1])
        return links.indices[row].tolist(), links.data[row].cumsum().tolist()

    if start is None:
        (node,) = dice.choices(range(network.num_nodes), problem.walk.node_flow.tolist())
    else:
        (node,) = problem.nodes.numbers_of([start], "start").tolist()
        if not out_links(node)[0] and not network.directed:
            raise ValueError(f"a walk can't start at {start!r}, which has no links")

    jumps, walk = problem.walk.jumps, [node]
    landing_totals = None if jumps is None else jumps.landing.cumsum().tolist()
    while len(walk) < num_steps:
        node = walk[-1]
        if dice.random() < (0.0 if jumps is None else jumps.chance[node]):
            (node,) = dice.choices(range(network.num_nodes), cum_weights=landing_totals)
        targets, running_total = out_links(node)
        walk += dice.choices(targets, cum_weights=running_total)
    return problem.nodes.labels_of(walk)


def read_walkable(G: Graph, options: WalkOptions) -> Problem:
    """Read a graph that can be walked on."""
    for name in options:
        if name not in WalkOptions.__annotations__:
            raise TypeError(
                f"a walk takes one recorded step at a time, and has no option {name!r}. "
                f"Its options are: {', '.join(WalkOptions.__annotations__)}"
            )
    problem = read_problem(G, checked_model(options))
    if problem.states is not None:
        raise ValueError("a walk has one codeword for each node, and takes no layers or states")
    if problem.network.num_links == 0:
        raise ValueError("the graph has no links to walk along")
    return problem


def flow_matrix(flow: Walk) -> Any:
    """The flow from each row's node to each column's, with no zeros stored."""
    network = flow.network
    ends, shape = (network.source, network.target), (network.num_nodes, network.num_nodes)
    matrix = sparse.csr_array((flow.link_flow, ends), shape=shape, copy=True)
    if not network.directed:
        matrix = matrix.maximum(matrix.T).tocsr()
    matrix.eliminate_zeros()
    return matrix
