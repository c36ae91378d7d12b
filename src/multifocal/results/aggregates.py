"""What the nodes and links of a community come to, for tables, maps and files alike."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from multifocal.core.arrays import Floats, Indices, Integers, Mask
from multifocal.core.flow.walk import Walk

#: The weight of a node without flow, so that it counts where no other does.
TRACE = 1e-100


def most_visited(community: Integers, node_flow: Floats) -> Indices:
    """Return each community's most visited node: the first, where several are."""
    most = np.zeros(community.max(initial=-1) + 1)
    np.maximum.at(most, community, node_flow)
    leaders = np.flatnonzero(node_flow == most[community])
    return leaders[np.unique(community[leaders], return_index=True)[1]].astype(np.int32)


def top_nodes(
    community: Integers, node_flow: Floats, shown: Mask, most: int, count: int
) -> list[list[int]]:
    """Return the `most` most visited of the `shown` nodes, in the first `count` communities."""
    nodes = np.flatnonzero(shown & (community < count))
    nodes = nodes[np.lexsort((-node_flow[nodes], community[nodes]))]
    bounds = np.searchsorted(community[nodes], np.arange(count + 1))
    ends = np.minimum(bounds[1:], bounds[:-1] + most)
    listed = nodes.tolist()
    return [listed[start:end] for start, end in zip(bounds.tolist(), ends.tolist(), strict=False)]


def main_category(community: Integers, category: Integers, node_flow: Floats) -> Integers:
    """Return the category that has most of each community's flow. -1 stands for none."""
    known = category >= 0
    cells = np.maximum(node_flow[known], TRACE), (community[known], category[known])
    shape = community.max(initial=-1) + 1, category.max(initial=0) + 1
    flow = sparse.csr_array(cells, shape=shape).tocoo()
    return heaviest(flow.row, flow.col, flow.data, shape[0])


def heaviest(group: Integers, item: Integers, weight: Floats, count: int) -> Integers:
    """Return each group's heaviest item: the lowest of several, and -1 if it has none."""
    # Single precision, so that rounding errors don't decide between equals.
    order = np.lexsort((item, -np.log(weight).astype(np.float32), group))
    groups, first = np.unique(group[order], return_index=True)
    found = np.full(count, -1)
    found[groups] = item[order[first]]
    return found


def whole_link_flow(walk: Walk) -> Floats:
    """Return each link's flow, with both directions of an undirected link added."""
    network = walk.network
    if network.directed:
        return walk.link_flow
    return np.where(network.source == network.target, walk.link_flow, 2 * walk.link_flow)


def flow_between(
    source: Integers, target: Integers, flow: NDArray[Any], count: int, directed: bool
) -> sparse.coo_array:
    """Add up the links between `count` groups, given the groups of their ends, in sorted order."""
    between = np.flatnonzero(source != target)
    source, target = source[between], target[between]
    if not directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    return sparse.csr_array((flow[between], (source, target)), shape=(count, count)).tocoo()
