"""Links for compiled loops, a few at a time: NumPy's arrays can only reach a vec as a copy."""

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32

from multifocal.core.arrays import FloatArray, float_vec, index_vec
from multifocal.core.network import Network

LINKS_PER_BATCH: Final = 8192


@final
class Batch:
    def __init__(self, source: vec[i32], target: vec[i32], value: vec[float]) -> None:
        self.source = source
        self.target = target
        self.value = value


def batches(network: Network, values: FloatArray) -> Iterator[Batch]:
    for first in range(0, network.num_links, LINKS_PER_BATCH):
        links = slice(first, first + LINKS_PER_BATCH)
        source, target = index_vec(network.source[links]), index_vec(network.target[links])
        yield Batch(source, target, float_vec(values[links]))
