"""The terms of the map equation beyond links and nodes, all in one form.

A set of nodes holds three amounts of each *symbol*, which add up over its nodes:

- `use`, for which a bottom module pays `weight * plogp(use)`. A physical node is a symbol of weight
  -1, as its states share a codeword. Metadata is a symbol for each category, and one for all.
- `sent` and `received`: the flow from S to T gains `sent[S] * received[T]`. Jumps are one such
  symbol, and each port through which the walker changes layer is another.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, float_array, float_vec, grouped, identity, zeros
from multifocal.core.objective.codebook import plogp

#: What a symbol does to nodes that no link joins: nothing; it lets flow pass between them; or it
#: also draws them into one module.
APART: Final = 0
JOINS: Final = 1
DRAWS: Final = 2


@final
class Symbols:
    """Each unit's amounts of the symbols that it holds, as compressed sparse rows."""

    def __init__(self, weight: vec[float], tie: vec[i32], start: vec[i32]) -> None:
        self.weight = weight
        self.tie = tie
        self.start = start
        self.symbol = vec[i32]()
        self.use = vec[float]()
        self.sent = vec[float]()
        self.received = vec[float]()
        # For each unit: what it pays as a bottom module, and the flow that stays inside it.
        self.cost = zeros(0)
        self.inside = zeros(0)

    def size(self) -> i64:
        return len(self.start) - 1

    def has_metadata(self) -> bool:
        """Only its symbol for all categories has a positive weight."""
        return bool((float_array(self.weight) > 0).any())

    def carry_flow(self) -> bool:
        return bool(float_array(self.sent).any())

    def contracted(self, part_of: vec[i32], size: i64) -> Symbols:
        """The symbols of the parts, in which each is listed once."""
        members, first = grouped(identity(self.size()), part_of, size)
        parts = Symbols(self.weight, self.tie, filled(size + 1, 0))
        most: i64 = min(len(self.symbol), size * len(self.weight))
        symbols, use = vec[i32](capacity=most), vec[float](capacity=most)
        sent, received = vec[float](capacity=most), vec[float](capacity=most)
        cost, inside, place = zeros(size), zeros(size), filled(len(self.weight), -1)
        for whole in range(size):
            begin: i64 = len(symbols)
            for position in range(i64(first[whole]), i64(first[whole + 1])):
                unit = i64(members[position])
                for entry in range(i64(self.start[unit]), i64(self.start[unit + 1])):
                    symbol = self.symbol[entry]
                    at = i64(place[i64(symbol)])
                    if at >= begin:
                        use[at] += self.use[entry]
                        sent[at] += self.sent[entry]
                        received[at] += self.received[entry]
                    else:
                        place[i64(symbol)] = i32(len(symbols))
                        symbols, use = append(symbols, symbol), append(use, self.use[entry])
                        sent = append(sent, self.sent[entry])
                        received = append(received, self.received[entry])
            for at in range(begin, len(symbols)):
                cost[whole] += self.weight[i64(symbols[at])] * plogp(use[at])
                inside[whole] += sent[at] * received[at]
            parts.start[whole + 1] = i32(len(symbols))
        parts.symbol, parts.use, parts.sent, parts.received = symbols, use, sent, received
        parts.cost, parts.inside = cost, inside
        return parts

    def with_use(self, factor: float) -> Symbols:
        """With each use multiplied. Above the bottom modules, the factor is 0."""
        scaled = Symbols(self.weight if factor else zeros(len(self.weight)), self.tie, self.start)
        scaled.symbol, scaled.sent, scaled.received = self.symbol, self.sent, self.received
        scaled.use = float_vec(float_array(self.use) * factor)
        return scaled.contracted(identity(self.size()), self.size())

    def enter_and_exit(self) -> tuple[vec[float], vec[float]]:
        """The flow between each unit and all the others."""
        all_sent, all_received = zeros(len(self.weight)), zeros(len(self.weight))
        for entry in range(len(self.symbol)):
            all_sent[i64(self.symbol[entry])] += self.sent[entry]
            all_received[i64(self.symbol[entry])] += self.received[entry]
        enter, exit = zeros(self.size()), zeros(self.size())
        for unit in range(self.size()):
            for entry in range(i64(self.start[unit]), i64(self.start[unit + 1])):
                symbol, sent, received = (
                    i64(self.symbol[entry]),
                    self.sent[entry],
                    self.received[entry],
                )
                enter[unit] += received * max(0.0, all_sent[symbol] - sent)
                exit[unit] += sent * max(0.0, all_received[symbol] - received)
        return enter, exit
