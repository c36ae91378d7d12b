"""One layer of modules over a level's units, and what a unit's move would do to the codelength."""

import math
from typing import final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, identity, renumber, take, zeros
from multifocal.core.codebook import module_cost, plogp
from multifocal.core.level import Level


@final
class Modules:
    """A partition of units, with running totals for each module.

    Every module lies in a parent, whose index codebook names it. A flat partition has one parent,
    the root. Units only move between modules of the same parent.
    """

    def __init__(self, level: Level, module_of: vec[i32], capacity: i64) -> None:
        self.level = level
        self.module_of = module_of
        self.size = filled(capacity, 0)
        for module in module_of:
            self.size[i64(module)] += 1
        self.enter = zeros(capacity)
        self.exit = zeros(capacity)
        self.content = zeros(capacity)
        self.cost = zeros(capacity)
        self.parent = filled(capacity, 0)
        self.index_rate = zeros(0)  # for each parent: how often its codebook is used
        self.index_log = zeros(0)
        self.vacant = filled(capacity, 0)
        self.num_vacant: i64 = 0
        for unused in range(capacity - 1, -1, -1):
            if self.size[unused] == 0:
                self.vacate(unused)

    def count(self) -> i64:
        return len(self.size) - self.num_vacant

    def vacate(self, module: i64) -> None:
        self.vacant[self.num_vacant] = i32(module)
        self.num_vacant += 1

    def set_totals(self, module: i64, enter: float, exit: float, content: float) -> None:
        self.enter[module] = enter
        self.exit[module] = exit
        self.content[module] = content
        self.cost[module] = module_cost(enter, exit, content)

    def take_logs(self) -> None:
        self.index_log = vec[float]([math.log(max(rate, 1e-300)) for rate in self.index_rate])

    def total_cost(self) -> float:
        """The terms of the map equation that depend on this layer."""
        total = 0.0
        for cost in self.cost:
            total += cost
        for rate in self.index_rate:
            total += plogp(rate)
        return total

    def parent_of_units(self) -> vec[i32]:
        return take(self.parent, self.module_of)

    def carried_to(self, level: Level, module_of: vec[i32]) -> "Modules":
        """The same modules, as made of a finer or coarser level's units. Renumbers `module_of`."""
        old = renumber(module_of, len(self.size))
        carried = Modules(level, module_of, min(level.size, 2 * len(old) + 8))
        carried.index_rate, carried.index_log = self.index_rate[:], self.index_log[:]
        for module in range(len(old)):
            was = i64(old[module])
            carried.enter[module] = self.enter[was]
            carried.exit[module] = self.exit[was]
            carried.content[module] = self.content[was]
            carried.cost[module] = self.cost[was]
            carried.parent[module] = self.parent[was]
        return carried


def singletons(level: Level, parent_of: vec[i32], base_rate: vec[float]) -> Modules:
    """Each unit in a module of its own. `base_rate` is each parent's use for anything else."""
    modules = Modules(level, identity(level.size), level.size)
    modules.parent = parent_of[:]
    modules.index_rate = base_rate[:]
    for unit in range(level.size):
        modules.set_totals(unit, level.enter[unit], level.exit[unit], level.content[unit])
        modules.index_rate[i64(parent_of[unit])] += level.enter[unit]
    modules.take_logs()
    return modules


def partition(
    level: Level, labels: vec[i32], bound: i64, parent_of: vec[i32], base_rate: vec[float]
) -> Modules:
    """The modules that labels below `bound` give."""
    module_of = labels[:]
    count = len(renumber(module_of, bound))
    modules = Modules(level, module_of, min(level.size, 2 * count + 8))
    neighbor, flow = level.neighbor, level.flow
    for unit in range(level.size):
        module = i64(module_of[unit])
        inside = 0.0
        for link in range(i64(level.start[unit]), i64(level.start[unit + 1])):
            inside += flow[link] * float(i64(i64(module_of[i64(neighbor[link])]) == module))
        modules.enter[module] += level.enter[unit] - 0.5 * inside
        modules.exit[module] += level.exit[unit] - 0.5 * inside
        modules.content[module] += level.content[unit]
        modules.parent[module] = parent_of[unit]
    modules.index_rate = base_rate[:]
    for module in range(count):
        enter = modules.enter[module]
        modules.set_totals(module, enter, modules.exit[module], modules.content[module])
        modules.index_rate[i64(modules.parent[module])] += enter
    modules.take_logs()
    return modules
