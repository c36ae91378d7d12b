"""The better half of each of two flat partitions."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import identity, zeros
from multifocal.core.modules import Modules


def crossover(one: Modules, other: Modules) -> vec[i32]:
    """Labels from `one`, but from `other` in each region where its modules cost less.

    A region is a smallest set of units that is made of whole modules in both partitions. Regions
    only meet in the index codebook, whose term is priced by its tangent.
    """
    offset: i64 = len(one.size)
    leader = identity(offset + len(other.size))
    for unit in range(len(one.module_of)):
        region = _region(leader, i64(one.module_of[unit]))
        leader[_region(leader, offset + i64(other.module_of[unit]))] = i32(region)
    index_price = one.index_log[0] + 1.0
    gain = zeros(len(leader))
    for module in range(offset):
        gain[_region(leader, module)] += one.cost[module] + index_price * one.enter[module]
    for module in range(len(other.size)):
        cost = other.cost[module] + index_price * other.enter[module]
        gain[_region(leader, offset + module)] -= cost
    labels = one.module_of[:]
    for unit in range(len(labels)):
        if gain[_region(leader, i64(labels[unit]))] > 0.0:
            labels[unit] = i32(offset) + other.module_of[unit]
    return labels


def _region(leader: vec[i32], module: i64) -> i64:
    while i64(leader[module]) != module:
        leader[module] = leader[i64(leader[module])]
        module = i64(leader[module])
    return module
