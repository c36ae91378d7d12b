"""From a solution to the result that its user gets."""

from __future__ import annotations

from multifocal.core.search.task import Solution, Task, score
from multifocal.core.tree import Tree, ordered_by_flow
from multifocal.problem.problem import Problem
from multifocal.results.communities import Communities
from multifocal.results.found import Found


def result_of(problem: Problem, solution: Solution, task: Task, level: int = -1) -> Communities:
    """Number a solution's modules by flow, and wrap it."""
    tree = ordered_by_flow(solution.tree, problem.walk.node_flow)
    return wrapped(Found(problem, tree, solution.codelength, task, level))


def scored(problem: Problem, tree: Tree, task: Task, level: int = -1) -> Communities:
    """Return a given tree as the result of a task, with the codelength that it has there."""
    return result_of(problem, score(problem.walk, task, tree), task, level)


def wrapped(found: Found) -> Communities:
    """Make the kind of result that the graph's library expects."""
    if found.problem.edges.kind == "igraph":
        from multifocal.results.igraph_result import IgraphCommunities

        return IgraphCommunities(found)
    return Communities(found)
