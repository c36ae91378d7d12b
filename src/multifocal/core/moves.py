"""The search's kernel: move units, one at a time, to the module that shortens the code most."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, identity, zeros
from multifocal.core.codebook import module_cost, plogp
from multifocal.core.context import Context
from multifocal.core.knobs import K
from multifocal.core.level import Level, Tally
from multifocal.core.modules import Modules

LEAST_GAIN: Final = 1e-14


@final
class Mover:
    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self.tally = Tally(len(modules.size))
        self.gain = 0.0
        self.prune = K[5]

    def best_module(self, unit: i64) -> i64:
        modules, level, tally = self.modules, self.modules.level, self.tally
        own = i64(modules.module_of[unit])
        parent = modules.parent[own]
        enter, exit, content = level.enter[unit], level.exit[unit], level.content[unit]
        to_own = tally.flow_to[own]
        index_price = math.log(modules.index_rate[i64(parent)] + 1e-300) + 1.0
        best, least = own, modules.cost[own] + index_price * (enter - to_own)
        if modules.size[own] > 1:
            least -= module_cost(
                modules.enter[own] - enter + to_own,
                modules.exit[own] - exit + to_own,
                modules.content[own] - content,
            )
            if modules.num_vacant > 0 and to_own < 0.5 * (enter + exit):
                alone = module_cost(enter, exit, content) + index_price * enter
                if alone < least:
                    best, least = i64(modules.vacant[modules.num_vacant - 1]), alone
        floor = self.prune * to_own
        for position in range(tally.count):
            module = i64(tally.touched[position])
            between = tally.flow_to[module]
            if between < floor or module == own or modules.parent[module] != parent:
                continue
            joined = module_cost(
                modules.enter[module] + enter - between,
                modules.exit[module] + exit - between,
                modules.content[module] + content,
            )
            cost = joined - modules.cost[module] + index_price * (enter - between)
            if cost < least:
                best, least = module, cost
        return best

    def try_move(self, unit: i64, new: i64) -> bool:
        modules, level = self.modules, self.modules.level
        old = i64(modules.module_of[unit])
        parent = i64(modules.parent[old])
        enter, exit, content = level.enter[unit], level.exit[unit], level.content[unit]
        to_old, to_new = self.tally.flow_to[old], self.tally.flow_to[new]
        old_enter = old_exit = old_content = old_cost = 0.0
        if modules.size[old] > 1:
            old_enter = modules.enter[old] - enter + to_old
            old_exit = modules.exit[old] - exit + to_old
            old_content = modules.content[old] - content
            old_cost = module_cost(old_enter, old_exit, old_content)
        new_enter = modules.enter[new] + enter - to_new
        new_exit = modules.exit[new] + exit - to_new
        new_content = modules.content[new] + content
        new_cost = module_cost(new_enter, new_exit, new_content)
        rate = modules.index_rate[parent]
        new_rate = rate + to_old - to_new
        gain = modules.cost[old] + modules.cost[new] - old_cost - new_cost
        gain += plogp(rate) - plogp(new_rate)
        if gain < LEAST_GAIN:
            return False
        self.gain += gain
        modules.index_rate[parent] = new_rate
        modules.enter[old], modules.exit[old] = old_enter, old_exit
        modules.content[old], modules.cost[old] = old_content, old_cost
        modules.enter[new], modules.exit[new] = new_enter, new_exit
        modules.content[new], modules.cost[new] = new_content, new_cost
        modules.module_of[unit] = i32(new)
        if modules.size[new] == 0:
            modules.num_vacant -= 1
            modules.parent[new] = i32(parent)
        modules.size[new] += 1
        modules.size[old] -= 1
        if modules.size[old] == 0:
            modules.vacate(old)
        return True

    def visit(self, unit: i64) -> bool:
        modules, tally = self.modules, self.tally
        own = i64(modules.module_of[unit])
        tally.add_links(modules.level, unit, modules.module_of)
        moved = False
        if tally.count > i64(tally.flow_to[own] > 0.0):
            best = self.best_module(unit)
            moved = best != own and self.try_move(unit, best)
        tally.clear()
        return moved


def visiting_order(level: Level, context: Context) -> vec[i32]:
    block = i64(K[6])
    blocks = identity((level.size + block - 1) // block)
    context.shuffle(blocks, 0, len(blocks))
    order = filled(level.size, 0)
    count: i64 = 0
    for index in blocks:
        first = count
        for unit in range(i64(index) * block, min(level.size, (i64(index) + 1) * block)):
            order[count] = i32(unit)
            count += 1
        context.shuffle(order, first, count)
    return order


def move_units(modules: Modules, context: Context, max_sweeps: i64) -> float:
    level, module_of = modules.level, modules.module_of
    neighbor, flow = level.neighbor, level.flow
    mover = Mover(modules)
    order = visiting_order(level, context)
    patience = zeros(level.size)
    theta = K[0]
    for sweep in range(max_sweeps):
        before = mover.gain
        for position in range(level.size):
            unit = i64(order[position])
            if patience[unit] > 0.0:
                continue
            patience[unit] = theta * (level.enter[unit] + level.exit[unit]) + 1e-301
            context.worked(level.degree(unit) + 8)
            if mover.visit(unit):
                new = module_of[unit]
                for link in range(i64(level.start[unit]), i64(level.start[unit + 1])):
                    other = i64(neighbor[link])
                    patience[other] -= flow[link] * float(i64(module_of[other] != new))
        if mover.gain - before <= K[8]:
            break
    return mover.gain


def gather_singletons(modules: Modules, context: Context) -> None:
    mover = Mover(modules)
    for unit in visiting_order(modules.level, context):
        if modules.size[i64(modules.module_of[i64(unit)])] == 1:
            context.worked(modules.level.degree(i64(unit)) + 8)
            mover.visit(i64(unit))
