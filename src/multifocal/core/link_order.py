"""Edges sorted by their ends, in linear time."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import Indices, accumulate, filled, index_array, index_vec


def sorted_ends(
    num_nodes: i64, source: Indices, target: Indices, directed: bool
) -> tuple[Indices, Indices, Indices]:
    """The ends in order of source and then target, and the edge at each place.

    Where undirected, the lower end is the source. Parallel edges keep their order.
    """
    tail, head = index_vec(source), index_vec(target)
    if not directed:
        for edge in range(len(tail)):
            one, other = tail[edge], head[edge]
            tail[edge], head[edge] = min(one, other), max(one, other)
    next_from, next_to = _first_places(tail, num_nodes), _first_places(head, num_nodes)

    # Two counting sorts. Both read in order, and the second writes over the first one's input.
    tail_by_head, edge_by_head = filled(len(tail), 0), filled(len(tail), 0)
    for edge in range(len(tail)):
        place = _claim(next_to, i64(head[edge]))
        tail_by_head[place], edge_by_head[place] = tail[edge], i32(edge)
    order = tail
    start: i64 = 0
    for node in range(num_nodes):
        for position in range(start, i64(next_to[node])):
            place = _claim(next_from, i64(tail_by_head[position]))
            head[place], order[place] = i32(node), edge_by_head[position]
        start = i64(next_to[node])

    tail, start = tail_by_head, 0
    for node in range(num_nodes):
        for position in range(start, i64(next_from[node])):
            tail[position] = i32(node)
        start = i64(next_from[node])
    return index_array(tail), index_array(head), index_array(order)


def _first_places(nodes: vec[i32], num_nodes: i64) -> vec[i32]:
    first = filled(num_nodes + 1, 0)
    for node in nodes:
        first[i64(node) + 1] += 1
    accumulate(first)
    return first


def _claim(next_place: vec[i32], node: i64) -> i64:
    place = next_place[node]
    next_place[node] = place + 1
    return i64(place)
