"""A solution at one of its levels, as the package's other parts see it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from multifocal.core.arrays import Indices
from multifocal.core.flow.markov_time import Times, local_times
from multifocal.core.objective.map_equation import one_level_codelength, savings_of
from multifocal.core.search.task import Task
from multifocal.core.tree import Tree
from multifocal.problem.problem import Problem
from multifocal.results.levels import module_paths, modules_at, numbered_by_flow


@dataclass(frozen=True, eq=False)
class Found:
    """A solution and how it was found. Its modules are numbered by depth and falling flow."""

    problem: Problem
    tree: Tree
    codelength: float
    task: Task
    level: int

    @cached_property
    def community(self) -> Indices:
        """Each node's community at this level."""
        modules = modules_at(self.tree, self.level)
        if self.level == 1 or self.depth <= 1:  # the top modules come first, by falling flow
            return modules
        return numbered_by_flow(modules, self.problem.walk.node_flow)

    @cached_property
    def count(self) -> int:
        return int(self.community.max(initial=-1)) + 1

    @cached_property
    def module_paths(self) -> Indices:
        """A row for each module: the path to it, padded with -1."""
        return module_paths(self.tree)

    @property
    def depth(self) -> int:
        return int(self.module_paths.shape[1]) if len(self.tree.parent) else 0

    @cached_property
    def one_level_codelength(self) -> float:
        return one_level_codelength(self.problem.walk)

    @property
    def savings(self) -> float:
        return savings_of(self.codelength, self.one_level_codelength)

    @cached_property
    def times(self) -> Times:
        return local_times(self.problem.walk, self.task.damping, self.task.markov_time)
