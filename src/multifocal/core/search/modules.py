"""One layer of modules over a level's units, with the running totals that moves need."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, identity, renumber, take, zeros
from multifocal.core.objective.codebook import module_cost, safe_log, sum_plogp
from multifocal.core.search.level import Level, joined_symbols


@final
class Modules:
    """A partition of units.

    Every module lies in a parent, whose index codebook names it. A flat partition has one parent,
    the root. Units only move between modules of the same parent.
    """

    def __init__(self, level: Level, module_of: vec[i32], count: i64) -> None:
        """Modules numbered below `count`, none of them empty, whose totals are still to be set."""
        capacity = min(level.size, 2 * count + 8)
        self.level = level
        self.module_of = module_of
        self.size = filled(capacity, 0)
        self.enter = zeros(capacity)
        self.exit = zeros(capacity)
        self.content = zeros(capacity)
        self.cost = zeros(capacity)
        self.parent = filled(capacity, 0)
        self.index_rate = zeros(0)  # for each parent: how often its codebook is used
        self.index_log = zeros(0)
        self.vacant = filled(capacity, 0)
        self.num_vacant = capacity - count
        for module in module_of:
            self.size[i64(module)] += 1
        for position in range(self.num_vacant):
            self.vacant[position] = i32(capacity - 1 - position)

    def count(self) -> i64:
        return len(self.size) - self.num_vacant

    def total_cost(self) -> float:
        """The terms of the map equation that depend on this layer."""
        total = sum_plogp(self.index_rate)
        for cost in self.cost:
            total += cost
        return total

    def transfer(self, unit: i64, old: i64, new: i64) -> None:
        """Record a move. An empty `new` is the last vacant module."""
        self.module_of[unit] = i32(new)
        if self.size[new] == 0:
            self.num_vacant -= 1
            self.parent[new] = self.parent[old]
        self.size[new] += 1
        self.size[old] -= 1
        if self.size[old] == 0:
            self.vacant[self.num_vacant] = i32(old)
            self.num_vacant += 1

    def complete(self, base_rate: vec[float]) -> None:
        """Derive the index rates from the modules' flows, and add what these cost."""
        self.index_rate, self.index_log = base_rate[:], base_rate[:]
        for module in range(self.count()):
            enter = self.enter[module]
            self.cost[module] += module_cost(enter, self.exit[module], self.content[module])
            self.index_rate[i64(self.parent[module])] += enter
        for parent in range(len(base_rate)):
            self.index_log[parent] = safe_log(self.index_rate[parent])

    def on_units(self, level: Level, part_of: vec[i32]) -> Modules:
        """The same modules, as made of the finer units whose parts are our own units."""
        return self.carried_to(level, take(self.module_of, part_of))

    def carried_to(self, level: Level, module_of: vec[i32]) -> Modules:
        """The same modules, as made of a finer or coarser level's units. Renumbers `module_of`."""
        old = renumber(module_of, len(self.size))
        carried = Modules(level, module_of, len(old))
        carried.index_rate, carried.index_log = self.index_rate[:], self.index_log[:]
        for module in range(len(old)):
            was = i64(old[module])
            carried.enter[module] = self.enter[was]
            carried.exit[module] = self.exit[was]
            carried.content[module] = self.content[was]
            carried.cost[module] = self.cost[was]
            carried.parent[module] = self.parent[was]
        return carried


def singletons_in(level: Level, parent_of: vec[i32], base_rate: vec[float]) -> Modules:
    """Each unit in a module of its own. `base_rate` is each parent's use for anything else."""
    modules = Modules(level, identity(level.size), level.size)
    modules.enter, modules.exit, modules.content = level.enter[:], level.exit[:], level.content[:]
    modules.parent = parent_of[:]
    if level.symbols is not None:
        modules.cost = level.symbols.cost[:]
    modules.complete(base_rate)
    return modules


def singletons(level: Level) -> Modules:
    return singletons_in(level, filled(level.size, 0), zeros(1))


def partition(level: Level, labels: vec[i32], bound: i64) -> Modules:
    """The flat partition that labels below `bound` give."""
    module_of = labels[:]
    modules = Modules(level, module_of, len(renumber(module_of, bound)))
    neighbor, flow = level.neighbor, level.flow
    for unit in range(level.size):
        module = i64(module_of[unit])
        inside = 0.0
        for link in range(i64(level.start[unit]), i64(level.start[unit + 1])):
            inside += flow[link] * float(i64(i64(module_of[i64(neighbor[link])]) == module))
        modules.enter[module] += level.enter[unit] - 0.5 * inside
        modules.exit[module] += level.exit[unit] - 0.5 * inside
        modules.content[module] += level.content[unit]
    if level.symbols is not None:
        count = len(modules.size)
        modules.cost = joined_symbols(
            level.symbols, module_of, count, modules.enter, modules.exit
        ).cost
    modules.complete(zeros(1))
    return modules
