"""The symbols' part in a move within one layer of modules."""

from typing import Final, final

from mypy_extensions import i64

from multifocal.core.arrays import zeros
from multifocal.core.objective.symbols import Symbols
from multifocal.core.search.level import Tally
from multifocal.core.search.modules import Modules
from multifocal.core.search.shortlist import Shortlist
from multifocal.core.search.symbol_table import flat_table

FIRMLY_LINKED: Final = 0.5


@final
class SymbolPrices:
    """What a unit's symbols add to the flow between it and each module, and to their costs."""

    def __init__(self, modules: Modules, symbols: Symbols, thorough: bool) -> None:
        self.table = flat_table(symbols, modules.module_of, len(modules.size))
        self.shortlist = Shortlist(self.table, thorough)
        self.cost = self.table.costs()
        #: Whether the last unit has no move that is worth pricing.
        self.stays = False
        #: For the last unit: each priced module's cost after a move, its own module's too.
        self.cost_after = zeros(len(modules.size))

    def weigh(self, unit: i64, modules: Modules, tally: Tally, linked_to_own: float) -> float:
        """Complete the tally of links. Returns the further flow to the unit's own module."""
        table, own = self.table, i64(modules.module_of[unit])
        self.shortlist.narrow(unit, tally, linked_to_own, modules.module_of, modules.parent)
        level = modules.level
        is_firm = linked_to_own > FIRMLY_LINKED * (level.enter[unit] + level.exit[unit])
        self.stays = tally.count == 0 and is_firm and self.shortlist.weakest > 0.0
        if self.stays:
            return 0.0
        for position in range(tally.count):
            module = i64(tally.touched[position])
            if module != own:
                tally.flow_to[module] += table.price(unit, module, 1.0)
                self.cost_after[module] = self.cost[module] + table.change
        if modules.num_vacant > 0:
            self.cost_after[i64(modules.vacant[modules.num_vacant - 1])] = table.symbols.cost[unit]
        if modules.size[own] == 1:
            self.cost_after[own] = 0.0
            return 0.0
        to_own = table.price(unit, own, -1.0)
        self.cost_after[own] = self.cost[own] + table.change
        return to_own

    def transfer(self, unit: i64, old: i64, new: i64) -> None:
        self.table.add(unit, old, -1.0)
        self.table.add(unit, new, 1.0)
        self.cost[old], self.cost[new] = self.cost_after[old], self.cost_after[new]
