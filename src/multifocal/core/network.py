"""A network as arrays: merged links in one canonical order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multifocal.core.arrays import Floats, Indices, Integers, Mask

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
    if not directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    source = np.ascontiguousarray(source, dtype=np.int32)
    target = np.ascontiguousarray(target, dtype=np.int32)
    edge = np.arange(num_edges, dtype=np.int32)

    kept = None if self_loops else source != target
    if weight is not None and not weight.all():
        kept = weight > 0 if kept is None else kept & (weight > 0)
    if kept is not None:
        source, target, edge = source[kept], target[kept], edge[kept]
        weight = None if weight is None else weight[kept]
    if weight is None or not len(weight) or weight.min() == weight.max():
        weight = None
    else:
        weight = weight / weight.max()  # so that no sum overflows

    order, is_first = _link_order(source, target, weight)
    if order is not None:
        source, target, edge = source[order], target[order], edge[order]
        weight = None if weight is None else weight[order]
    if weight is None:
        weight = np.broadcast_to(1.0, len(source))
    if order is None and kept is None:
        return Network(num_nodes, source, target, weight, directed, is_feature), edge

    link_of_edge = np.full(num_edges, -1, dtype=np.int32)
    link_of_edge[edge] = np.cumsum(is_first, dtype=np.int32) - 1
    if not is_first.all():
        first = np.flatnonzero(is_first)
        source, target, weight = source[first], target[first], np.add.reduceat(weight, first)
    return Network(num_nodes, source, target, weight, directed, is_feature), link_of_edge


def link_keys(source: Indices, target: Indices) -> NDArray[np.int64]:
    """One number for each link, which sorts by source and then by target."""
    keys = source.astype(np.int64)
    keys <<= 32
    keys |= target
    return keys


def _link_order(
    source: Indices, target: Indices, weight: Floats | None
) -> tuple[NDArray[np.intp] | None, Mask]:
    """The order that sorts the edges (None if they are sorted links), and where links begin."""
    key = link_keys(source, target)
    is_first = np.ones(len(key), dtype=np.bool_)
    if (key[1:] > key[:-1]).all():
        return None, is_first
    order = np.argsort(key)
    sorted_key = key[order]
    np.not_equal(sorted_key[1:], sorted_key[:-1], out=is_first[1:])
    if weight is not None and not is_first.all():
        # Rounding depends on the order of a sum, so parallel edges are added lightest first.
        is_parallel = ~is_first
        is_parallel[:-1] |= ~is_first[1:]
        parallel = order[is_parallel]
        order[is_parallel] = parallel[np.lexsort((weight[parallel], key[parallel]))]
    return order, is_first
