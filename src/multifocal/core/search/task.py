"""What a search is asked, and what it answers."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from multifocal.core.flow.markov_time import time_scaled
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.map_equation import codelength
from multifocal.core.tree import Tree


class Reasons(NamedTuple):
    """How a task came by its damping and its time."""

    #: "chance" is the automatic choice for a network in which no structure was found.
    damping: Literal["given", "auto", "chance"] = "given"
    #: "default" is the automatic choice where no scale stands out.
    markov_time: Literal["given", "auto", "default", "count"] = "given"


@dataclass(frozen=True)
class Task:
    """What to search for. An infinite damping is constant Markov time."""

    damping: float
    markov_time: float
    hierarchical: bool
    min_size: int = 1
    reasons: Reasons = field(default=Reasons(), compare=False)

    def scaled(self, walk: Walk) -> Walk:
        return time_scaled(walk, self.damping, self.markov_time)


@dataclass(frozen=True, eq=False)
class Solution:
    tree: Tree
    codelength: float


def score(walk: Walk, task: Task, tree: Tree) -> Solution:
    """A given tree, with the codelength that it has at a task's time."""
    return Solution(tree, codelength(task.scaled(walk), tree))
