"""What a search is asked, and what it answers."""

from dataclasses import dataclass

from multifocal.core.flow.markov_time import time_scaled
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.map_equation import codelength
from multifocal.core.tree import Tree


@dataclass(frozen=True)
class Task:
    """What to search for. An infinite damping is constant Markov time."""

    damping: float
    markov_time: float
    hierarchical: bool

    def scaled(self, walk: Walk) -> Walk:
        return time_scaled(walk, self.damping, self.markov_time)


@dataclass(frozen=True, eq=False)
class Solution:
    tree: Tree
    codelength: float


def score(walk: Walk, task: Task, tree: Tree) -> Solution:
    """A given tree, with the codelength that it has at a task's time."""
    return Solution(tree, codelength(task.scaled(walk), tree))
