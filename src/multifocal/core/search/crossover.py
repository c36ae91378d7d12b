"""The better half of each of two flat partitions."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, identity, leader_of, zeros
from multifocal.core.objective.codebook import LEAST_GAIN, plogp
from multifocal.core.search.modules import Modules


def crossover(one: Modules, other: Modules) -> vec[i32]:
    """Labels from `one`, but from `other` in each region where its modules cost less.

    A region is a smallest set of units that is made of whole modules in both partitions. Regions
    only meet in the index codebook.
    """
    offset: i64 = len(one.size)
    leader = identity(offset + len(other.size))
    for unit in range(len(one.module_of)):
        region = leader_of(leader, i64(one.module_of[unit]))
        leader[leader_of(leader, offset + i64(other.module_of[unit]))] = i32(region)
    saved, more_enter = zeros(len(leader)), zeros(len(leader))
    for module in range(len(leader)):
        region = leader_of(leader, module)
        if module < offset:
            saved[region] += one.cost[module]
            more_enter[region] -= one.enter[module]
        else:
            saved[region] -= other.cost[module - offset]
            more_enter[region] += other.enter[module - offset]

    taken, rate = filled(len(leader), 0), one.index_rate[0]
    for region in range(len(leader)):
        if i64(leader[region]) == region and saved[region] != 0.0:
            new_rate = rate + more_enter[region]
            if saved[region] + plogp(rate) - plogp(new_rate) > LEAST_GAIN:
                taken[region], rate = 1, new_rate
    labels = one.module_of[:]
    for unit in range(len(labels)):
        if taken[leader_of(leader, i64(labels[unit]))]:
            labels[unit] = i32(offset) + other.module_of[unit]
    return labels
