"""Which modules are worth pricing for a unit that holds symbols, as each takes many lookups."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import accumulate, filled
from multifocal.core.context import Context, no_tick
from multifocal.core.objective.symbols import DRAWS
from multifocal.core.search.level import Tally
from multifocal.core.search.symbol_table import SymbolTable

MOST_LINKED = 4
WEAKEST_LINKED = 0.3  # of the strongest
REVISIT = True
MOST_DRAWN = 2
HOLDERS_ASKED = 3
HOLDERS_ASKED_THOROUGHLY = 24


@final
class Shortlist:
    """The most closely linked modules, and those where others hold the unit's symbols.

    For each symbol that draws, a few of its holders vote for their module.
    """

    def __init__(self, table: SymbolTable, thorough: bool) -> None:
        self.symbols = symbols = table.symbols
        self.is_costly = table.has_costs or not table.is_dense
        self.thorough = thorough
        self.ml: i64 = MOST_LINKED
        self.wl = WEAKEST_LINKED
        self.md: i64 = MOST_DRAWN
        self.ha: i64 = HOLDERS_ASKED_THOROUGHLY if thorough else HOLDERS_ASKED
        self.revisit: bool = REVISIT and self.is_costly
        self.votes = Tally(table.num_modules)
        self.dice = Context(0, thorough, no_tick)
        self.first = filled(len(symbols.weight) + 1, 0)
        for entry in range(len(symbols.symbol)):
            self.first[i64(symbols.symbol[entry])] += i32(i64(self.draws(entry)))
        accumulate(self.first)
        self.holders = filled(i64(self.first[len(symbols.weight)]), 0)
        for unit in range(symbols.size()):
            for entry in range(i64(symbols.start[unit]), i64(symbols.start[unit + 1])):
                if self.draws(entry):
                    symbol = i64(symbols.symbol[entry])
                    self.first[symbol] -= 1
                    self.holders[i64(self.first[symbol])] = i32(unit)

    def draws(self, entry: i64) -> bool:
        return self.symbols.tie[i64(self.symbols.symbol[entry])] == DRAWS

    def narrow(self, unit: i64, linked: Tally, module_of: vec[i32], parent_of: vec[i32]) -> None:
        """Leave in `linked` the modules to price, other than the unit's own, with their links."""
        votes = self.votes
        # Jumps alone draw so weakly that any link outdoes them.
        if not (self.is_costly or self.thorough) and linked.count > 0:
            return
        self.vote(unit, module_of, parent_of)
        for position in range(votes.count):
            module = i64(votes.touched[position])
            votes.flow_to[module] = linked.flow_to[module]
        self.drop_foreign(linked, parent_of, i64(module_of[unit]))
        if self.is_costly and not self.thorough:
            linked.keep_strongest(self.ml, self.wl)
        for position in range(votes.count):
            module = i64(votes.touched[position])
            if linked.flow_to[module] <= 0.0:
                linked.add(module, votes.flow_to[module])
        votes.clear()

    def vote(self, unit: i64, module_of: vec[i32], parent_of: vec[i32]) -> None:
        """Leave the modules that draw a unit most in `votes`."""
        symbols, votes = self.symbols, self.votes
        asked = self.ha
        for entry in range(i64(symbols.start[unit]), i64(symbols.start[unit + 1])):
            if self.draws(entry):
                first = i64(self.first[i64(symbols.symbol[entry])])
                count = i64(self.first[i64(symbols.symbol[entry]) + 1]) - first
                for turn in range(min(count, asked)):
                    holder = self.holders[
                        first + (turn if count <= asked else self.dice.below(count))
                    ]
                    votes.add(i64(module_of[i64(holder)]), symbols.use[entry] + symbols.sent[entry])
        self.drop_foreign(votes, parent_of, i64(module_of[unit]))
        if not self.thorough:
            votes.keep_strongest(self.md, 0.0)

    def drop_foreign(self, tally: Tally, parent_of: vec[i32], own: i64) -> None:
        """Drop a unit's own module, and those of other parents if there are any."""
        kept: i64 = 0
        for position in range(tally.count):
            module = i64(tally.touched[position])
            if module == own or (len(parent_of) > 0 and parent_of[module] != parent_of[own]):
                tally.flow_to[module] = 0.0
            else:
                tally.touched[kept] = i32(module)
                kept += 1
        tally.count = kept
