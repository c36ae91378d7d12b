"""The search's kernel: move units, one at a time, to the module that shortens the code most."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from multifocal.core.arrays import zeros
from multifocal.core.context import Context
from multifocal.core.objective.codebook import LEAST_GAIN, module_cost, safe_log
from multifocal.core.search.level import LEAST_FLOW, Level, Tally
from multifocal.core.search.modules import Modules
from multifocal.core.search.order import visiting_order
from multifocal.core.search.symbol_prices import SymbolPrices

# The shortcuts, none of which a thorough search takes. Each is a share of some flow.
WEAKEST_AGAINST_OWN: Final = 0.3  # a module this loosely tied to a unit isn't worth its logarithms
WEAKEST_AGAINST_RIVAL: Final = 0.5
LOOSE: Final = 0.6  # only a unit tied to its module by less than this may leave to be alone
FIRM: Final = 0.67  # a unit tied by more than this stays when modules merge
UNREST: Final = 0.1  # a unit is visited again once neighbours with this much have moved
LAST_SWEEP: Final = 0.1  # sweeps end when one adds less than this to their gain
SMALL_MODULE: Final = 2  # only its units keep looking for modules that no link leads to
MOST_SWEEPS: Final = 4
MOST_THOROUGH_SWEEPS: Final = 30


@final
class Mover:
    """`caution` adds that many nats to what a move must save for each unit of flow it encloses."""

    def __init__(self, modules: Modules, thorough: bool, caution: float = 0.0) -> None:
        self.modules = modules
        self.level = modules.level
        self.thorough = thorough
        self.caution = caution
        self.tally = Tally(len(modules.size))
        self.gain = 0.0
        symbols = modules.level.symbols
        self.prices = None if symbols is None else SymbolPrices(modules, symbols, thorough)
        # Symbols with a cost can make up for a loose tie.
        self.has_costs = self.prices is not None and self.prices.table.has_costs
        self.symbol_cost = zeros(0) if self.prices is None else self.prices.cost_after
        # The last unit's choice: the flow that ties it to that module, and the module's new cost.
        self.tie = 0.0
        self.joined_cost = 0.0

    def visit(self, unit: i64) -> bool:
        """Move a unit if that pays, and say whether it did."""
        module_of, tally = self.modules.module_of, self.tally
        own = i64(module_of[unit])
        tally.add_links(self.level, unit, module_of)
        to_own = tally.flow_to[own]
        tally.flow_to[own] = 0.0
        if self.prices is not None:
            return self.visit_with_symbols(unit, own, to_own, self.prices)
        best = self.best_other_module(unit, own, to_own)
        if best >= 0 and self.move_if_it_pays(unit, own, to_own, best, True):
            return True
        self.tie = to_own
        return False

    def visit_with_symbols(self, unit: i64, own: i64, linked: float, prices: SymbolPrices) -> bool:
        to_own, roughly = linked, prices.is_rough
        goes_on = prices.list_modules(unit, self.tally, linked)
        while goes_on:
            to_own = linked + prices.weigh(unit, self.tally, roughly)
            best = self.best_other_module(unit, own, to_own)
            goes_on = best >= 0 and self.move_if_it_pays(unit, own, to_own, best, not roughly)
            if goes_on and not roughly:
                prices.transfer(unit, own, best)
                return True
            if goes_on and self.modules.size[best] > 0:
                self.tally.add(best, prices.linked[best])
            roughly = False
        self.tie = to_own
        return False

    def index_price(self, parent: i64) -> float:
        """The slope of the index codebook's term, plogp(rate)."""
        return self.modules.index_log[parent] + 1.0 - self.caution

    def best_other_module(self, unit: i64, own: i64, to_own: float) -> i64:
        """The neighbouring or empty module that is cheapest to join, or -1. Clears the tally."""
        modules, level, hasty = self.modules, self.level, not (self.thorough or self.has_costs)
        flow_to, touched = self.tally.flow_to, self.tally.touched
        enter, exit, content = level.enter[unit], level.exit[unit], level.content[unit]
        parent = modules.parent[own]
        price = self.index_price(i64(parent))
        best: i64 = -1
        least, to_best, best_content = math.inf, 0.0, 0.0
        weakest = WEAKEST_AGAINST_OWN * to_own if hasty else 0.0
        for position in range(self.tally.count):
            module = i64(touched[position])
            between = flow_to[module]
            flow_to[module] = 0.0
            if between <= weakest or modules.parent[module] != parent:
                continue
            if hasty:
                if between <= 1.0001 * to_best and modules.content[module] >= best_content:
                    continue  # larger than the best, and no closer
                weakest = max(weakest, WEAKEST_AGAINST_RIVAL * between)
            cost = module_cost(
                modules.enter[module] + enter - between,
                modules.exit[module] + exit - between,
                modules.content[module] + content,
            )
            if self.has_costs:
                cost += self.symbol_cost[module]
            change = cost - modules.cost[module] - price * between
            if change < least:
                best, least, to_best = module, change, between
                best_content, self.joined_cost = modules.content[module], cost
        self.tally.count = 0
        may_leave = modules.size[own] > 1 and modules.num_vacant > 0
        if may_leave and not (hasty and to_own >= LOOSE * (enter + exit)):
            vacant = i64(modules.vacant[modules.num_vacant - 1])
            cost = module_cost(enter, exit, content)
            if self.has_costs:
                cost += self.symbol_cost[vacant]
            if cost < least:
                best, to_best, self.joined_cost = vacant, 0.0, cost
        self.tie = to_best
        return best

    def move_if_it_pays(self, unit: i64, old: i64, to_old: float, new: i64, commit: bool) -> bool:
        """Say whether a move pays, and with `commit` make it."""
        modules, level = self.modules, self.level
        enter, exit, content = level.enter[unit], level.exit[unit], level.content[unit]
        left_enter = left_exit = left_content = left_cost = 0.0
        needed = -LEAST_GAIN  # between codes of equal length, the one with fewer modules wins
        if modules.size[old] > 1:
            left_enter = modules.enter[old] - enter + to_old
            left_exit = modules.exit[old] - exit + to_old
            left_content = modules.content[old] - content
            left_cost = module_cost(left_enter, left_exit, left_content)
            if self.has_costs:
                left_cost += self.symbol_cost[old]
            needed = 2.0 * LEAST_GAIN
        parent, enclosed = i64(modules.parent[old]), self.tie - to_old
        gain = modules.cost[old] - left_cost + modules.cost[new] - self.joined_cost
        # The index codebook's term is convex, so its slope can only overstate the gain.
        if gain + self.index_price(parent) * enclosed < needed:
            return False
        rate = modules.index_rate[parent] - enclosed
        rate_log = safe_log(rate)
        gain += modules.index_rate[parent] * modules.index_log[parent] - rate * rate_log
        gain -= self.caution * enclosed
        if gain < needed or not commit:
            return gain >= needed

        self.gain += gain
        modules.index_rate[parent], modules.index_log[parent] = rate, rate_log
        modules.enter[old], modules.exit[old] = left_enter, left_exit
        modules.content[old], modules.cost[old] = left_content, left_cost
        modules.enter[new] = modules.enter[new] + enter - self.tie
        modules.exit[new] = modules.exit[new] + exit - self.tie
        modules.content[new] += content
        modules.cost[new] = self.joined_cost
        modules.transfer(unit, old, new)
        return True


def move_units(
    modules: Modules, context: Context, patience: vec[float], caution: float = 0.0
) -> float:
    """Sweep over the units that are out of patience, until little is gained. Returns the gain.

    A unit's patience is the flow to neighbours that may move before it is visited again.
    """
    level, module_of = modules.level, modules.module_of
    start, neighbor, flow = level.start, level.neighbor, level.flow
    mover = Mover(modules, context.thorough, caution)
    unrest, firm, last_sweep = (0.0, 2.0, 0.0) if context.thorough else (UNREST, FIRM, LAST_SWEEP)
    order = visiting_order(level, context)
    due = order[:]
    small: i64 = level.size if context.thorough else SMALL_MODULE
    is_drawn = mover.prices is not None and mover.prices.shortlist.draws_strongly()
    for _ in range(i64(MOST_THOROUGH_SWEEPS if context.thorough else MOST_SWEEPS)):
        before = mover.gain
        num_due: i64 = 0
        for entry in order:
            due[num_due] = entry
            num_due += i64(patience[i64(entry)] <= 0.0)
        for position in range(num_due):
            unit = i64(due[position])
            first, last = i64(start[unit]), i64(start[unit + 1])
            context.worked(last - first + 8)
            if mover.visit(unit):
                new = module_of[unit]
                for link in range(first, last):
                    other = i64(neighbor[link])
                    patience[other] -= flow[link] * float(i64(module_of[other] != new))
            total = level.enter[unit] + level.exit[unit]
            patience[unit] = unrest * total + max(0.5 * LEAST_FLOW, mover.tie - firm * total)
            if is_drawn and i64(modules.size[i64(module_of[unit])]) <= small:
                patience[unit] = 0.0  # no link tells it when the modules that draw it change
        if mover.gain - before <= last_sweep * mover.gain:
            break
    return mover.gain


def stir(patience: vec[float], level: Level, unit: i64) -> None:
    """After its module has changed much, leave a unit patient only if it is firmly tied."""
    patience[unit] -= UNREST * (level.enter[unit] + level.exit[unit]) + LEAST_FLOW


def move_all_units(modules: Modules, context: Context) -> float:
    return move_units(modules, context, zeros(modules.level.size))


def gather_singletons(modules: Modules, context: Context) -> None:
    """One sweep in which only units that are still alone may move."""
    mover = Mover(modules, context.thorough)
    for entry in visiting_order(modules.level, context):
        unit = i64(entry)
        if modules.size[i64(modules.module_of[unit])] == 1:
            context.worked(modules.level.degree(unit) + 8)
            mover.visit(unit)
