"""Each module's amounts of the symbols, for pricing moves."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import scattered, zeros
from multifocal.core.objective.codebook import plogp
from multifocal.core.objective.symbols import Symbols

EMPTY: Final = -1
#: What is left where all has moved out.
RESIDUE: Final = 1e-18


@final
class SymbolTable:
    """A slot for each pair of a module and a symbol where those are few, and else a hash table.

    A slot holds three numbers: `use`, `sent` and `received`.
    """

    def __init__(self, symbols: Symbols, num_modules: i64) -> None:
        self.symbols = symbols
        self.num_modules = num_modules
        self.width: i64 = len(symbols.weight)
        self.has_costs = False
        for weight in symbols.weight:
            self.has_costs = self.has_costs or weight != 0.0
        self.is_dense = num_modules * self.width <= 4 * len(symbols.symbol) + 1024
        slots: i64 = 1024
        while slots < len(symbols.symbol):
            slots *= 2
        num_keys: i64 = 0 if self.is_dense else slots
        self.keys = vec[i64]([i64(EMPTY)] * num_keys)
        self.amounts = zeros(3 * (num_modules * self.width if self.is_dense else slots))
        self.num_keys: i64 = 0
        #: By how much the last unit that was priced would change the module's cost.
        self.change = 0.0

    def slot(self, module: i64, symbol: i64) -> i64:
        """Where the amounts are or, if there are none, an empty slot."""
        if self.is_dense:
            return module * self.width + symbol
        keys, key = self.keys, (module << 32) | symbol
        mask: i64 = len(keys) - 1
        slot = scattered(key) & mask
        while keys[slot] != key and keys[slot] != EMPTY:
            slot = (slot + 1) & mask
        return slot

    def add(self, unit: i64, module: i64, sign: float) -> None:
        symbols = self.symbols
        for entry in range(i64(symbols.start[unit]), i64(symbols.start[unit + 1])):
            at = 3 * self.claimed(module, i64(symbols.symbol[entry]))
            self.amounts[at] += sign * symbols.use[entry]
            self.amounts[at + 1] += sign * symbols.sent[entry]
            self.amounts[at + 2] += sign * symbols.received[entry]

    def price(self, unit: i64, module: i64, sign: float, roughly: bool = False) -> float:
        """Return the flow between a unit and the rest of a module, both directions added.

        The sign is 1 for a module that it would join, and -1 for one that it would leave.
        `roughly` takes the flow into the unit to equal that out of it, which saves most lookups.
        """
        symbols, amounts = self.symbols, self.amounts
        between = change = 0.0
        for entry in range(i64(symbols.start[unit]), i64(symbols.start[unit + 1])):
            sent, own = symbols.sent[entry], symbols.use[entry]
            if roughly and sent == 0.0 and own == 0.0:
                continue
            symbol = i64(symbols.symbol[entry])
            at = 3 * self.slot(module, symbol)
            use, out = amounts[at], sent * amounts[at + 2]
            between += out + (out if roughly else symbols.received[entry] * amounts[at + 1])
            # What a unit pays alone is known, so a symbol new to the module takes no logarithm.
            if self.has_costs and own > 0.0 and use > (RESIDUE if sign > 0.0 else own + RESIDUE):
                rest = use if sign > 0.0 else use - own
                change += symbols.weight[symbol] * (plogp(rest + own) - plogp(rest) - plogp(own))
        self.change = sign * (change + symbols.cost[unit])
        return max(0.0, between if sign > 0.0 else between - 2.0 * symbols.inside[unit])

    def costs(self) -> vec[float]:
        """What each module would pay for its symbols as a bottom module."""
        costs, weight = zeros(self.num_modules), self.symbols.weight
        for slot in range(len(self.amounts) // 3 if self.has_costs else 0):
            use = self.amounts[3 * slot]
            if use > RESIDUE:
                if self.is_dense:
                    costs[slot // self.width] += weight[slot % self.width] * plogp(use)
                else:
                    costs[self.keys[slot] >> 32] += weight[self.keys[slot] & 0xFFFFFFFF] * plogp(
                        use
                    )
        return costs

    def claimed(self, module: i64, symbol: i64) -> i64:
        slot = self.slot(module, symbol)
        if self.is_dense or self.keys[slot] != EMPTY:
            return slot
        if 5 * self.num_keys > 3 * len(self.keys):
            self.make_room()
            slot = self.slot(module, symbol)
        self.keys[slot] = (module << 32) | symbol
        self.num_keys += 1
        return slot

    def make_room(self) -> None:
        """Drop the slots that have been emptied, and grow if that isn't enough."""
        keys, amounts = self.keys, self.amounts
        live: i64 = 0
        for slot in range(len(keys)):
            at = 3 * slot
            if max(amounts[at], max(amounts[at + 1], amounts[at + 2])) <= RESIDUE:
                keys[slot] = EMPTY
            live += i64(keys[slot] != EMPTY)
        slots: i64 = len(keys) * (2 if 3 * live > len(keys) else 1)
        self.keys, self.amounts = vec[i64]([i64(EMPTY)] * slots), zeros(3 * slots)
        self.num_keys = live
        for slot in range(len(keys)):
            if keys[slot] != EMPTY:
                new = self.slot(keys[slot] >> 32, keys[slot] & 0xFFFFFFFF)
                self.keys[new] = keys[slot]
                for amount in range(3):
                    self.amounts[3 * new + amount] = amounts[3 * slot + amount]


def flat_table(symbols: Symbols, module_of: vec[i32], num_modules: i64) -> SymbolTable:
    table = SymbolTable(symbols, num_modules)
    for unit in range(len(module_of)):
        table.add(unit, i64(module_of[unit]), 1.0)
    return table


def tree_table(symbols: Symbols, home: vec[i32], parent: vec[i32]) -> SymbolTable:
    """Each module has the symbols of all that is below it. The root, 0, has none."""
    homes = symbols.contracted(home, len(parent))
    table = SymbolTable(symbols, len(parent))
    table.symbols = homes
    for lowest in range(len(parent)):
        module = lowest
        while module > 0 and homes.start[lowest] < homes.start[lowest + 1]:
            table.add(lowest, module, 1.0)
            module = i64(parent[module])
    table.symbols = symbols
    return table
