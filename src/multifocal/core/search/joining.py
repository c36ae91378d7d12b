"""Joins that a user asks for, whether or not they pay."""

import math
from typing import final

import numpy as np
from mypy_extensions import i64

from multifocal.core.arrays import (
    Floats,
    Indices,
    filled,
    float_array,
    index_array,
    index_vec,
    zeros,
)
from multifocal.core.context import Context
from multifocal.core.flow.walk import Walk
from multifocal.core.search.hierarchy import hierarchy_of
from multifocal.core.search.level import Level, contract
from multifocal.core.search.relocation import Relocator
from multifocal.core.tree import Tree


@final
class Joiner:
    """Lets a tree's finest modules join neighbouring ones under their own parent.

    Every module that was connected then still is.
    """

    def __init__(self, walk: Walk, nodes: Level, start: Tree, context: Context) -> None:
        count: i64 = len(start.parent)
        # Each module is a unit, and those that hold modules are units without links.
        self.level = contract(nodes, index_vec(start.module_of), count, context)
        self.tree = hierarchy_of(walk, start, index_vec(start.module_of + 1))
        self.home = index_vec(np.arange(1, count + 1))
        self.has_grown = filled(count, 0)
        self.relocator = Relocator(self.tree, self.level, self.home, True)

    def cheapest_gain(self, module: i64, commit: bool) -> float:
        """What a module's best join saves: minus infinity if it has no neighbour."""
        parent = i64(self.tree.parent[i64(self.home[module])])
        return self.relocator.best_gain(module, parent, -math.inf, commit)

    def gains(self) -> Floats:
        gains = zeros(self.level.size)
        for module in range(self.level.size):
            gains[module] = self.cheapest_gain(module, False)
        return float_array(gains)

    def join(self, modules: Indices, most: i64) -> Indices:
        """Let up to `most` of these join in turn, unless one has joined them already.

        Returns the module that each one has become.
        """
        for module in index_vec(modules):
            if most > 0 and not self.has_grown[i64(module)]:
                most -= i64(self.cheapest_gain(i64(module), True) > -math.inf)
                self.has_grown[i64(self.home[i64(module)]) - 1] = 1
        return index_array(self.home) - 1
