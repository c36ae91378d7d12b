"""Links a few at a time, so that the copies that loops and NumPy make of them stay in cache."""

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import Floats, Indices, float_array, float_vec, index_vec, zeros
from multifocal.core.network import Network

LINKS_PER_BATCH: Final = 8192


@final
class Batch:
    def __init__(self, source: vec[i32], target: vec[i32], value: vec[float]) -> None:
        self.source = source
        self.target = target
        self.value = value


def slices(length: int) -> Iterator[slice]:
    for first in range(0, length, LINKS_PER_BATCH):
        yield slice(first, first + LINKS_PER_BATCH)


def batches(network: Network, values: Floats) -> Iterator[Batch]:
    for links in slices(network.num_links):
        source, target = index_vec(network.source[links]), index_vec(network.target[links])
        yield Batch(source, target, float_vec(values[links]))


def sum_by(index: Indices, values: Floats, length: int) -> Floats:
    """As `np.bincount`, which would first copy all of `index` to 64 bits."""
    sums = zeros(length)
    for part in slices(len(index)):
        bins, addends = index_vec(index[part]), float_vec(values[part])
        for position in range(len(bins)):
            sums[i64(bins[position])] += addends[position]
    return float_array(sums)
