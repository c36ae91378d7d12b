"""Flat solutions at ever longer times, each from the last, at almost no cost."""

from typing import final

from mypy_extensions import i64

from multifocal.core.arrays import Indices, identity, index_array, index_vec, renumber
from multifocal.core.context import Context
from multifocal.core.search.flat import merge
from multifocal.core.search.level import Level, contract
from multifocal.core.search.modules import partition
from multifocal.core.tree import Tree


@final
class Ascent:
    """Moves and merges the modules of a first solution, and never looks at their nodes again."""

    def __init__(self, nodes: Level, start: Tree, context: Context) -> None:
        count: i64 = len(start.parent)
        self.level = contract(nodes, index_vec(start.module_of), count, context)
        self.module_of = identity(count)
        self.context = context

    def lengthen(self, factor: float) -> Indices:
        """Multiply the time. Returns the module that each of the first ones now lies in."""
        self.level = self.level.slowed(1.0 / factor)
        modules = merge(partition(self.level, self.module_of, self.level.size), self.context)
        self.module_of = modules.module_of[:]
        renumber(self.module_of, len(modules.size))
        return index_array(self.module_of)
