"""Sums over the links that stay within the groups of a partition."""

from mypy_extensions import i64

from multifocal.core.arrays import Floats, Indices, float_array, index_vec, zeros
from multifocal.core.batches import batches
from multifocal.core.network import Network


def piece_sums(
    network: Network, weight: Floats, piece_of: Indices, whole_of_piece: Indices
) -> tuple[Floats, Floats, Floats]:
    """For each piece: the weight inside it, and that of links in its whole from it and to it."""
    piece, whole = index_vec(piece_of), index_vec(whole_of_piece)
    inside, leaving, arriving = zeros(len(whole)), zeros(len(whole)), zeros(len(whole))
    for batch in batches(network, weight):
        source, target, value = batch.source, batch.target, batch.value
        for link in range(len(source)):
            tail, head = i64(piece[i64(source[link])]), i64(piece[i64(target[link])])
            if tail == head:
                inside[tail] += value[link] * float(i64(source[link] != target[link]))
            elif whole[tail] == whole[head]:
                leaving[tail] += value[link]
                arriving[head] += value[link]
    own = float_array(inside)
    return own, own + float_array(leaving), own + float_array(arriving)
