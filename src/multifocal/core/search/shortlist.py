"""Which modules are worth pricing for a unit that holds symbols, as each takes many lookups."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import accumulate, filled
from multifocal.core.context import Context, no_tick
from multifocal.core.objective.symbols import DRAWS
from multifocal.core.search.level import Tally
from multifocal.core.search.symbol_table import SymbolTable

# The shortcuts, none of which a thorough search takes.
MOST_LINKED: Final = 4
WEAKEST_LINKED: Final = 0.3  # of the strongest
WEAKEST_TO_PRICE: Final = 0.3  # of the links to the unit's own module
MOST_DRAWN: Final = 2
HOLDERS_ASKED: Final = 3
HOLDERS_ASKED_THOROUGHLY: Final = 24


@final
class Shortlist:
    """The most closely linked modules, and those where others hold the unit's symbols.

    For each symbol that draws, a few of its holders vote for their module.
    """

    def __init__(self, table: SymbolTable, thorough: bool) -> None:
        self.symbols = symbols = table.symbols
        self.is_costly = table.has_costs or not table.is_dense
        self.thorough = thorough
        # Metadata can outweigh any link.
        self.weakest = 0.0 if thorough or symbols.has_metadata() else WEAKEST_TO_PRICE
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

    def draws_strongly(self) -> bool:
        return len(self.holders) > 0 and (self.is_costly or self.thorough)

    def draws(self, entry: i64) -> bool:
        return self.symbols.tie[i64(self.symbols.symbol[entry])] == DRAWS

    def narrow(
        self,
        unit: i64,
        linked: Tally,
        to_own: float,
        module_of: vec[i32],
        parent_of: vec[i32],
    ) -> None:
        """Leave in `linked` the modules to price, with the flow of their links to the unit."""
        votes, weakest = self.votes, self.weakest * to_own
        # Jumps alone draw so weakly that any link outdoes them.
        if not (self.is_costly or self.thorough) and linked.count > 0:
            return
        self.vote(unit, module_of, parent_of)
        for position in range(votes.count):
            module = i64(votes.touched[position])
            is_worth_it = votes.flow_to[module] + linked.flow_to[module] >= weakest
            votes.flow_to[module] = linked.flow_to[module] if is_worth_it else -1.0
        self.drop_foreign(linked, parent_of, i64(module_of[unit]), weakest)
        if self.is_costly and not self.thorough:
            linked.keep_strongest(MOST_LINKED, WEAKEST_LINKED)
        for position in range(votes.count):
            module = i64(votes.touched[position])
            if linked.flow_to[module] <= 0.0 and votes.flow_to[module] >= 0.0:
                linked.add(module, votes.flow_to[module])
        votes.clear()

    def vote(self, unit: i64, module_of: vec[i32], parent_of: vec[i32]) -> None:
        """Leave the modules that draw a unit most in `votes`."""
        symbols, votes, first, holders = self.symbols, self.votes, self.first, self.holders
        asked: i64 = HOLDERS_ASKED_THOROUGHLY if self.thorough else HOLDERS_ASKED
        for entry in range(i64(symbols.start[unit]), i64(symbols.start[unit + 1])):
            symbol = i64(symbols.symbol[entry])
            start = i64(first[symbol])
            count = i64(first[symbol + 1]) - start
            if count > 1:
                turns = min(count, asked)
                share = (symbols.use[entry] + symbols.sent[entry]) / float(turns)
                for turn in range(turns):
                    holder = holders[start + (turn if count <= asked else self.dice.below(count))]
                    votes.add(i64(module_of[i64(holder)]), share)
        self.drop_foreign(votes, parent_of, i64(module_of[unit]), 0.0)
        if not self.thorough:
            votes.keep_strongest(MOST_DRAWN, 0.0)

    def drop_foreign(self, tally: Tally, parent_of: vec[i32], own: i64, weakest: float) -> None:
        """Drop a unit's own module, weak ones, and those of other parents if there are any."""
        kept: i64 = 0
        for position in range(tally.count):
            module = i64(tally.touched[position])
            is_foreign = len(parent_of) > 0 and parent_of[module] != parent_of[own]
            if module == own or is_foreign or tally.flow_to[module] < weakest:
                tally.flow_to[module] = 0.0
            else:
                tally.touched[kept] = i32(module)
                kept += 1
        tally.count = kept
