"""The symbols' part in a move within one layer of modules."""

from typing import Final, final

from mypy_extensions import i64

from multifocal.core.arrays import zeros
from multifocal.core.objective.symbols import Symbols
from multifocal.core.search.level import Tally
from multifocal.core.search.modules import Modules
from multifocal.core.search.shortlist import Shortlist
from multifocal.core.search.symbol_table import flat_table

FIRMLY_LINKED: Final = 0.5  # of a unit's flow


@final
class SymbolPrices:
    """What a unit's symbols add to the flow between it and each module, and to their costs."""

    def __init__(self, modules: Modules, symbols: Symbols, thorough: bool) -> None:
        self.modules = modules
        self.table = flat_table(symbols, modules.module_of, len(modules.size))
        self.shortlist = Shortlist(self.table, thorough)
        #: Whether modules are ranked by rough prices, so that only the best needs its exact one.
        self.is_rough: bool = not (thorough or self.table.is_dense) and symbols.carry_flow()
        self.cost = self.table.costs()
        # For the last unit and each priced module, its own too: their links, and the cost after.
        self.linked = zeros(len(modules.size))
        self.cost_after = zeros(len(modules.size))

    def list_modules(self, unit: i64, tally: Tally, to_own: float) -> bool:
        """Narrow a tally of links to the modules to price. Says if the unit may move at all."""
        modules, level = self.modules, self.modules.level
        self.shortlist.narrow(unit, tally, to_own, modules.module_of, modules.parent)
        is_firm = to_own > FIRMLY_LINKED * (level.enter[unit] + level.exit[unit])
        return tally.count > 0 or not (is_firm and self.shortlist.weakest > 0.0)

    def weigh(self, unit: i64, tally: Tally, roughly: bool) -> float:
        """Complete the tally of links. Returns the further flow to the unit's own module."""
        modules, table = self.modules, self.table
        own = i64(modules.module_of[unit])
        for position in range(tally.count):
            module = i64(tally.touched[position])
            if module != own:
                self.linked[module] = tally.flow_to[module]
                tally.flow_to[module] += table.price(unit, module, 1.0, roughly)
                self.cost_after[module] = self.cost[module] + table.change
        if modules.num_vacant > 0:
            self.cost_after[i64(modules.vacant[modules.num_vacant - 1])] = table.symbols.cost[unit]
        if modules.size[own] == 1:
            self.cost_after[own] = 0.0
            return 0.0
        to_own = table.price(unit, own, -1.0, roughly)
        self.cost_after[own] = self.cost[own] + table.change
        return to_own

    def transfer(self, unit: i64, old: i64, new: i64) -> None:
        self.table.add(unit, old, -1.0)
        self.table.add(unit, new, 1.0)
        self.cost[old], self.cost[new] = self.cost_after[old], self.cost_after[new]
