"""A network as arrays: merged links in one canonical order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multifocal.core.arrays import Floats, Indices, Integers, Mask
from multifocal.core.link_order import sorted_ends

# Indices have 32 bits. A link is listed at both its ends, and a tree numbers nodes and modules.
MAX_NODES = 500_000_000
MAX_LINKS = 1_000_000_000


@dataclass(frozen=True, eq=False)
class Network:
    """Links sorted by source and then target, with source <= target where undirected.

    Weights are relative: the heaviest edge that went into a link weighs 1.
    """

    num_nodes: int
    source: Indices
    target: Indices
    weight: Floats
    directed: bool
    is_feature: Mask | None = None

    @property
    def num_links(self) -> int:
        return len(self.source)


def check_size(num_nodes: int, num_edges: int) -> None:
    if num_nodes > MAX_NODES or num_edges > MAX_LINKS:
        raise ValueError(
            f"The network has {num_nodes:,} nodes and {num_edges:,} links. multifocal's 32-bit "
            f"indices allow {MAX_NODES:,} nodes and {MAX_LINKS:,} links."
        )


def merge_edges(
    num_nodes: int,
    source: Integers,
    target: Integers,
    weight: Floats | None,
    directed: bool,
    self_loops: bool = True,
    is_feature: Mask | None = None,
) -> tuple[Network, Indices]:
    """Merge parallel edges and drop those of weight 0.

    Returns the network and each edge's link, -1 for a dropped edge. The network is the same to
    the last bit whatever the order of the edges.
    """
    num_edges = len(source)
    check_size(num_nodes, num_edges)
    source = np.ascontiguousarray(source, dtype=np.int32)
    target = np.ascontiguousarray(target, dtype=np.int32)
    kept = None if self_loops else source != target
    if weight is not None and not weight.all():
        kept = weight > 0 if kept is None else kept & (weight > 0)
    if kept is not None:
        source, target = source[kept], target[kept]
        weight = None if weight is None else weight[kept]
    if weight is None or not len(weight) or weight.min() == weight.max():
        weight = None
    else:
        weight = weight / weight.max()  # so that no sum overflows

    if _are_links(source, target, directed):
        link_of_edge = np.arange(len(source), dtype=np.int32)
    else:
        source, target, weight, link_of_edge = _merged(num_nodes, source, target, weight, directed)
    if weight is None:
        weight = np.broadcast_to(1.0, len(source))
    if kept is not None:
        link_of_kept, link_of_edge = link_of_edge, np.full(num_edges, -1, dtype=np.int32)
        link_of_edge[kept] = link_of_kept
    return Network(num_nodes, source, target, weight, directed, is_feature), link_of_edge


def link_keys(source: Indices, target: Indices) -> NDArray[np.int64]:
    """One number for each link, which sorts by source and then by target."""
    keys = source.astype(np.int64)
    keys <<= 32
    keys |= target
    return keys


def _are_links(source: Indices, target: Indices, directed: bool) -> bool:
    """Whether the edges are distinct and in a network's order already."""
    if (source[1:] < source[:-1]).any() or (not directed and (source > target).any()):
        return False
    return bool(((source[1:] > source[:-1]) | (target[1:] > target[:-1])).all())


def _merged(
    num_nodes: int, source: Indices, target: Indices, weight: Floats | None, directed: bool
) -> tuple[Indices, Indices, Floats | None, Indices]:
    """The links' ends and weights, and each edge's link."""
    source, target, order = sorted_ends(num_nodes, source, target, directed)
    is_first = np.ones(len(order), dtype=np.bool_)
    is_first[1:] = (source[1:] != source[:-1]) | (target[1:] != target[:-1])
    weight = None if weight is None else weight[order]
    link_of_edge = np.empty_like(order)
    if is_first.all():
        link_of_edge[order] = np.arange(len(order), dtype=np.int32)
        return source, target, weight, link_of_edge
    link = np.cumsum(is_first, dtype=np.int32) - 1
    link_of_edge[order] = link
    if weight is None:
        weight = np.broadcast_to(1.0, len(order))
    else:
        # Rounding depends on the order of a sum, so three or more are added lightest first.
        many = np.flatnonzero((np.bincount(link) > 2)[link])
        weight[many] = weight[many[np.lexsort((weight[many], link[many]))]]
    first = np.flatnonzero(is_first)
    return source[first], target[first], np.add.reduceat(weight, first), link_of_edge
