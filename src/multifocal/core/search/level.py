"""The graph that the search works on: nodes at first, and then ever larger groups of them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import (
    accumulate,
    filled,
    float_vec,
    grouped,
    identity,
    index_array,
    zeros,
)
from multifocal.core.batches import batches
from multifocal.core.context import Context
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.symbols import Symbols
from multifocal.core.objective.terms import own_links, symbols_of

# A tally tells new neighbours by a flow of 0, so no link may carry exactly that.
LEAST_FLOW: Final = 1e-300


@final
class Level:
    """Units and the flow between them, as compressed sparse rows.

    When two sets of nodes join, their enter and their exit flow both fall by the flow between
    them, both directions added. So links need no direction: only each unit's totals have one.
    """

    def __init__(
        self,
        start: vec[i32],
        neighbor: vec[i32],
        flow: vec[float],
        enter: vec[float],
        exit: vec[float],
        content: vec[float],
        symbols: Symbols | None = None,
    ) -> None:
        self.size: i64 = len(content)
        self.start = start
        self.neighbor = neighbor
        self.flow = flow
        self.enter = enter
        self.exit = exit
        self.content = content  # the rate at which a unit uses its module's codebook
        self.symbols = symbols  # what flows through them is part of `enter` and `exit`

    def without_symbols(self) -> Level:
        return Level(self.start, self.neighbor, self.flow, self.enter, self.exit, self.content)

    def slowed(self, factor: float) -> Level:
        """With more content, which to a move is the same as that much less time."""
        content = self.content[:]
        for unit in range(self.size):
            content[unit] *= factor
        symbols = self.symbols
        if symbols is not None and factor != 1.0:
            symbols = symbols.with_use(factor)
        return Level(self.start, self.neighbor, self.flow, self.enter, self.exit, content, symbols)

    def links(self) -> i64:
        return len(self.neighbor) // 2

    def mean_time(self) -> float:
        """Of nodes: the flow along their links, for node flow that adds up to 1."""
        total = 0.0
        for rate in self.exit:
            total += rate
        return total

    def isolated(self) -> i64:
        count: i64 = 0
        for unit in range(self.size):
            count += i64(self.degree(unit) == 0)
        return count

    def degree(self, unit: i64) -> i64:
        return i64(self.start[unit + 1] - self.start[unit])


@final
class Tally:
    """Scratch space that adds up the flow from some units to each module."""

    def __init__(self, num_modules: i64) -> None:
        self.flow_to = zeros(num_modules)
        self.touched = filled(num_modules + 1, 0)
        self.count: i64 = 0

    def add_links(self, level: Level, unit: i64, module_of: vec[i32]) -> None:
        neighbor, flow, flow_to, touched = level.neighbor, level.flow, self.flow_to, self.touched
        count = self.count
        for link in range(i64(level.start[unit]), i64(level.start[unit + 1])):
            module = module_of[i64(neighbor[link])]
            so_far = flow_to[i64(module)]
            flow_to[i64(module)] = so_far + flow[link]
            # Always written and only sometimes kept, since a branch here is mispredicted often.
            touched[count] = module
            count += i64(so_far <= 0.0)
        self.count = count

    def add(self, module: i64, flow: float) -> None:
        if self.flow_to[module] <= 0.0:
            self.touched[self.count] = i32(module)
            self.count += 1
        self.flow_to[module] += flow + LEAST_FLOW

    def keep_strongest(self, most: i64, weakest: float) -> None:
        """Drop all but the `most` strongest, and those below a share of the strongest."""
        flow_to, touched = self.flow_to, self.touched
        kept: i64 = 0
        while kept < min(most, self.count):
            best = kept
            for position in range(kept + 1, self.count):
                if flow_to[i64(touched[position])] > flow_to[i64(touched[best])]:
                    best = position
            touched[kept], touched[best] = touched[best], touched[kept]
            if flow_to[i64(touched[kept])] <= weakest * flow_to[i64(touched[0])]:
                break
            kept += 1
        for position in range(kept, self.count):
            flow_to[i64(touched[position])] = 0.0
        self.count = kept

    def clear(self) -> None:
        for position in range(self.count):
            self.flow_to[i64(self.touched[position])] = 0.0
        self.count = 0


def node_level(whole_walk: Walk) -> Level:
    walk = own_links(whole_walk)
    size: i64 = walk.network.num_nodes
    start = filled(size + 1, 0)
    for batch in batches(walk.network, walk.link_flow):
        source, target = batch.source, batch.target
        for link in range(len(source)):
            if source[link] != target[link]:  # a self-loop never crosses a module's border
                start[i64(source[link]) + 1] += 1
                start[i64(target[link]) + 1] += 1
    accumulate(start)
    entries = i64(start[size])
    return filled_level(whole_walk, start, filled(entries, 0), zeros(entries))


def filled_level(
    whole_walk: Walk, start: vec[i32], neighbor: vec[i32], between: vec[float]
) -> Level:
    """The level of nodes, written into rows that have room for the flow's links."""
    walk = own_links(whole_walk)
    directed: bool = walk.network.directed
    exit = zeros(len(start) - 1)
    enter = zeros(len(exit)) if directed else exit
    directions = 1.0 if directed else 2.0
    free = start[:]
    for batch in batches(walk.network, walk.link_flow):
        source, target, link_flow = batch.source, batch.target, batch.value
        for link in range(len(source)):
            tail, head, rate = i64(source[link]), i64(target[link]), link_flow[link]
            if tail != head:
                exit[tail] += rate
                enter[head] += rate
                at_tail, at_head = i64(free[tail]), i64(free[head])
                free[tail], free[head] = i32(at_tail + 1), i32(at_head + 1)
                neighbor[at_tail], neighbor[at_head] = i32(head), i32(tail)
                between[at_tail] = between[at_head] = directions * rate + LEAST_FLOW
    if whole_walk.is_plain:
        return Level(start, neighbor, between, enter, exit, float_vec(walk.node_flow))
    symbols = symbols_of(whole_walk, index_array(identity(len(exit))), len(exit))
    more_enter, more_exit = symbols.enter_and_exit()
    for node in range(len(exit)):
        more_enter[node] += enter[node]
        more_exit[node] += exit[node]
    content = float_vec(walk.node_flow)
    return Level(start, neighbor, between, more_enter, more_exit, content, symbols)


def contract(level: Level, part_of: vec[i32], size: i64, context: Context) -> Level:
    """The level whose units are the parts, which are numbered from 0 to `size`."""
    members, first = grouped(identity(level.size), part_of, size)
    start = filled(size + 1, 0)
    neighbor = vec[i32](capacity=len(level.neighbor))
    flow = vec[float](capacity=len(level.neighbor))
    enter, exit, content = zeros(size), zeros(size), zeros(size)
    tally = Tally(size)
    for whole in range(size):
        for position in range(i64(first[whole]), i64(first[whole + 1])):
            unit = i64(members[position])
            tally.add_links(level, unit, part_of)
            enter[whole] += level.enter[unit]
            exit[whole] += level.exit[unit]
            content[whole] += level.content[unit]
        context.worked(tally.count + 8 * i64(first[whole + 1] - first[whole]))
        inside = 0.5 * tally.flow_to[whole]  # each link was met at both its ends
        enter[whole] -= inside
        exit[whole] -= inside
        for position in range(tally.count):
            other = i64(tally.touched[position])
            if other != whole:
                neighbor = append(neighbor, i32(other))
                flow = append(flow, tally.flow_to[other])
        tally.clear()
        start[whole + 1] = i32(len(neighbor))
    symbols = level.symbols
    if symbols is not None:
        symbols = joined_symbols(symbols, part_of, size, enter, exit)
    return Level(start, neighbor, flow, enter, exit, content, symbols)


def joined_symbols(
    symbols: Symbols, part_of: vec[i32], size: i64, enter: vec[float], exit: vec[float]
) -> Symbols:
    """The parts' symbols. What flows through them within a part is taken off `enter` and `exit`."""
    parts = symbols.contracted(part_of, size)
    enclosed = parts.inside[:]
    for unit in range(len(part_of)):
        enclosed[i64(part_of[unit])] -= symbols.inside[unit]
    for whole in range(size):
        enter[whole] -= enclosed[whole]
        exit[whole] -= enclosed[whole]
    return parts
