"""The search's kernel: move units, one at a time, to the module that shortens the code most."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import zeros
from multifocal.core.codebook import LEAST_GAIN, module_cost, plogp
from multifocal.core.context import Context
from multifocal.core.knobs import K
from multifocal.core.level import Tally
from multifocal.core.modules import Modules


@final
class Mover:
    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self.level = modules.level
        self.tally = Tally(len(modules.size))
        self.gain = 0.0
        self.attachment = 0.0  # the flow between the last visited unit and its module
        self.prune = K[5]
        self.prune2 = K[9]
        self.dom = K[10]
        self.alone = K[11]

    def visit(self, unit: i64) -> bool:
        modules, level, tally = self.modules, self.level, self.tally
        flow_to, touched = tally.flow_to, tally.touched
        own = i64(modules.module_of[unit])
        tally.add_links(level, unit, modules.module_of)
        count = tally.count
        tally.count = 0
        to_own = flow_to[own]
        flow_to[own] = 0.0
        self.attachment = to_own
        parent = modules.parent[own]
        enter, exit, content = level.enter[unit], level.exit[unit], level.content[unit]
        index_price = modules.index_log[i64(parent)] + 1.0

        best: i64 = -1
        least, to_best, best_cost, best_content = math.inf, 0.0, 0.0, 0.0
        floor = self.prune * to_own
        for position in range(count):
            module = i64(touched[position])
            between = flow_to[module]
            flow_to[module] = 0.0
            if between <= floor or modules.parent[module] != parent:
                continue
            if between <= to_best * self.dom and modules.content[module] >= best_content:
                continue
            floor = max(floor, self.prune2 * between)
            cost = module_cost(
                modules.enter[module] + enter - between,
                modules.exit[module] + exit - between,
                modules.content[module] + content,
            )
            change = cost - modules.cost[module] - index_price * between
            if change < least:
                best, least, to_best, best_cost = module, change, between, cost
                best_content = modules.content[module]
        has_company = modules.size[own] > 1
        if has_company and to_own < self.alone * (enter + exit) and modules.num_vacant > 0:
            cost = module_cost(enter, exit, content)
            if cost < least:
                best = i64(modules.vacant[modules.num_vacant - 1])
                least, to_best, best_cost = cost, 0.0, cost
        if best < 0:
            return False

        left_enter = left_exit = left_content = left_cost = 0.0
        if has_company:
            left_enter = modules.enter[own] - enter + to_own
            left_exit = modules.exit[own] - exit + to_own
            left_content = modules.content[own] - content
            left_cost = module_cost(left_enter, left_exit, left_content)
        gain = modules.cost[own] - left_cost + modules.cost[best] - best_cost
        # The index codebook's term is convex, so its tangent can only overstate the gain.
        if gain + index_price * (to_best - to_own) < LEAST_GAIN:
            return False
        rate = modules.index_rate[i64(parent)]
        new_rate = rate + to_own - to_best
        new_log = math.log(max(new_rate, 1e-300))
        gain += rate * (index_price - 1.0) - new_rate * new_log
        if gain < LEAST_GAIN:
            return False

        self.gain += gain
        self.attachment = to_best
        modules.index_rate[i64(parent)], modules.index_log[i64(parent)] = new_rate, new_log
        modules.enter[own], modules.exit[own] = left_enter, left_exit
        modules.content[own], modules.cost[own] = left_content, left_cost
        modules.enter[best] = modules.enter[best] + enter - to_best
        modules.exit[best] = modules.exit[best] + exit - to_best
        modules.content[best] += content
        modules.cost[best] = best_cost
        modules.module_of[unit] = i32(best)
        if modules.size[best] == 0:
            modules.num_vacant -= 1
            modules.parent[best] = parent
        modules.size[best] += 1
        modules.size[own] -= 1
        if not has_company:
            modules.vacate(own)
        return True


def move_units(modules: Modules, context: Context, max_sweeps: i64, patience: vec[float]) -> float:
    level, module_of = modules.level, modules.module_of
    neighbor, flow = level.neighbor, level.flow
    mover = Mover(modules)
    order = level.visiting_order(context)
    due = order[:]
    theta, firm = K[0], K[12]
    for sweep in range(max_sweeps):
        before = mover.gain
        count: i64 = 0
        for candidate in order:
            due[count] = candidate
            count += i64(patience[i64(candidate)] <= 0.0)
        for position in range(count):
            unit = i64(due[position])
            context.worked(level.degree(unit) + 8)
            if mover.visit(unit):
                new = module_of[unit]
                for link in range(i64(level.start[unit]), i64(level.start[unit + 1])):
                    other = i64(neighbor[link])
                    patience[other] -= flow[link] * float(i64(module_of[other] != new))
            total = level.enter[unit] + level.exit[unit]
            patience[unit] = theta * total + max(1e-301, mover.attachment - firm * total)
        if mover.gain - before <= K[8] * mover.gain + K[13]:
            break
    for unit in range(level.size):
        patience[unit] -= theta * (level.enter[unit] + level.exit[unit]) * 1.0000001 + 1e-300
    return mover.gain


def gather_singletons(modules: Modules, context: Context) -> None:
    mover = Mover(modules)
    for unit in modules.level.visiting_order(context):
        if modules.size[i64(modules.module_of[i64(unit)])] == 1:
            context.worked(modules.level.degree(i64(unit)) + 8)
            mover.visit(i64(unit))
