"""Moves across a tree: a unit may join a neighbour's module on any branch."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, zeros
from multifocal.core.context import Context
from multifocal.core.objective.codebook import LEAST_GAIN, module_cost
from multifocal.core.search.hierarchy import ROOT, Hierarchy
from multifocal.core.search.level import Level, Tally
from multifocal.core.search.moves import WEAKEST_AGAINST_OWN
from multifocal.core.search.order import visiting_order
from multifocal.core.search.shortlist import Shortlist
from multifocal.core.search.symbol_table import tree_table

MOST_SWEEPS: Final = 2


@final
class Relocator:
    """A move changes every module on the way up from the old and the new home, until they meet."""

    def __init__(self, tree: Hierarchy, level: Level, home: vec[i32], thorough: bool) -> None:
        self.weakest = 0.0 if thorough else WEAKEST_AGAINST_OWN
        self.tree = tree
        self.level = level
        self.home = home
        self.tally = Tally(len(tree.parent))
        self.flow_inside = zeros(len(tree.parent))  # between the unit and a module's whole subtree
        self.last_below = filled(len(tree.parent), -1)
        self.stamp: i32 = 0
        self.gain = 0.0
        symbols = level.symbols
        self.table = None if symbols is None else tree_table(symbols, home, tree.parent)
        self.shortlist = None if self.table is None else Shortlist(self.table, thorough)
        self.no_parents = filled(0, 0)
        self.listed = Tally(0 if symbols is None else len(tree.parent))

    def visit(self, unit: i64) -> bool:
        """Move a unit if that pays, and say whether it did."""
        return self.best_gain(unit, -1, LEAST_GAIN, True) > LEAST_GAIN

    def best_gain(self, unit: i64, within: i64, least: float, commit: bool) -> float:
        """The gain of a unit's best move, or `least` if none beats that.

        Unless `within` is -1, the unit must stay inside that module.
        """
        tally, linked, own = self.tally, self.tally, i64(self.home[unit])
        tally.add_links(self.level, unit, self.home)
        strongest = 0.0
        for position in range(tally.count):
            module = i64(tally.touched[position])
            if module != own:
                strongest = max(strongest, tally.flow_to[module])
        best, most, weakest = own, least, 3.0 * self.weakest * strongest
        if self.shortlist is not None:
            linked, weakest = self.listed, 0.0
            linked.add_links(self.level, unit, self.home)
            self.shortlist.narrow(unit, linked, tally.flow_to[own], self.home, self.no_parents)
            strongest = math.inf if linked.count > 0 else 0.0
        if strongest > self.weakest * tally.flow_to[own]:
            self.spread(1.0)
            for position in range(linked.count):
                module = i64(linked.touched[position])
                if module == own or linked.flow_to[module] <= weakest:
                    continue
                if within < 0 or self.common_ancestor(own, module) == within:
                    gain = self.move(unit, module, False)
                    if gain > most:
                        best, most = module, gain
            if commit and best != own:
                self.gain += self.move(unit, best, True)
            self.spread(0.0)
        linked.clear()
        tally.clear()
        return most

    def spread(self, keep: float) -> None:
        """Add the tallied flows up the tree or, with `keep` 0, clear them again."""
        parent, tally, flow_inside = self.tree.parent, self.tally, self.flow_inside
        for position in range(tally.count):
            module = i64(tally.touched[position])
            between = tally.flow_to[module]
            while module != ROOT:
                flow_inside[module] = keep * (flow_inside[module] + between)
                module = i64(parent[module])

    def common_ancestor(self, one: i64, other: i64) -> i64:
        self.stamp += 1
        while one >= 0:
            self.last_below[one] = self.stamp
            one = i64(self.tree.parent[one])
        while self.last_below[other] != self.stamp:
            other = i64(self.tree.parent[other])
        return other

    def move(self, unit: i64, new: i64, commit: bool) -> float:
        """The gain of a move, which is only made with `commit`."""
        tree, level, table = self.tree, self.level, self.table
        old = i64(self.home[unit])
        top = self.common_ancestor(old, new)
        gain, top_content = 0.0, tree.content[top]
        for side in range(2):
            module, sign = (new, 1.0) if side else (old, -1.0)
            passed_up = sign * level.content[unit]
            lowest = module
            while module != top:
                between = self.flow_inside[module]
                if table is not None:
                    between += table.price(unit, module, sign)
                    if module == lowest:
                        gain -= table.change
                    if commit:
                        table.add(unit, module, sign)
                more_enter = sign * (level.enter[unit] - between)
                enter = tree.enter[module] + more_enter
                exit = tree.exit[module] + sign * (level.exit[unit] - between)
                content = tree.content[module] + passed_up
                cost = module_cost(enter, exit, content)
                gain += tree.cost[module] - cost
                if commit:
                    tree.enter[module], tree.exit[module] = enter, exit
                    tree.content[module], tree.cost[module] = content, cost
                module, passed_up = i64(tree.parent[module]), more_enter
            top_content += passed_up
        top_cost = module_cost(tree.enter[top], tree.exit[top], top_content)
        gain += tree.cost[top] - top_cost
        if commit:
            tree.content[top], tree.cost[top] = top_content, top_cost
            self.home[unit] = i32(new)
            tree.num_children[new] += 1
            tree.num_children[old] -= 1
            while tree.num_children[old] == 0:
                old = i64(tree.parent[old])
                tree.num_children[old] -= 1
        return gain


def relocate(tree: Hierarchy, level: Level, home: vec[i32], context: Context) -> float:
    """Visit every unit, and then the neighbours of those that moved. Returns the gain."""
    relocator = Relocator(tree, level, home, context.thorough)
    order = visiting_order(level, context)
    settled = filled(level.size, 0)
    for _ in range(MOST_SWEEPS):
        before = relocator.gain
        for entry in order:
            unit = i64(entry)
            if settled[unit]:
                continue
            settled[unit] = 1
            context.worked(level.degree(unit) + 8)
            if relocator.visit(unit):
                for link in range(i64(level.start[unit]), i64(level.start[unit + 1])):
                    other = i64(level.neighbor[link])
                    if home[other] != home[unit]:
                        settled[other] = 0
        if relocator.gain == before:
            break
    return relocator.gain
