"""A solution: nodes in modules, and modules in modules."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multifocal.core.arrays import Floats, Indices, Integers
from multifocal.core.batches import sum_by

#: The most levels of modules that users may bring. Work on a tree grows with its depth.
MAX_DEPTH = 100


@dataclass(frozen=True, eq=False)
class Tree:
    """Each node's finest module, and each module's parent: -1 at the top.

    Parents come before their children. A module holds only nodes or only modules.
    """

    module_of: Indices
    parent: Indices


def flat_tree(labels: NDArray[Any]) -> Tree:
    distinct, module_of = np.unique(labels, return_inverse=True)
    return Tree(module_of.astype(np.int32), np.full(len(distinct), -1, dtype=np.int32))


def tree_from_paths(paths: Integers) -> Tree:
    """From a row for each node: its modules from the top down, padded with -1."""
    module_of = np.full(len(paths), -1, dtype=np.int64)
    parent = np.zeros(0, dtype=np.int64)
    for step in paths.T:
        deeper = step >= 0
        width = int(step.max(initial=0)) + 1
        keys, child = np.unique(module_of[deeper] * width + step[deeper], return_inverse=True)
        module_of[deeper] = len(parent) + child
        parent = np.concatenate([parent, keys // width])
    if (module_of < 0).any() or np.isin(module_of, parent).any():
        raise ValueError("A module holds both nodes and modules; it must hold only one kind.")
    return Tree(module_of.astype(np.int32), parent.astype(np.int32))


def lineages(tree: Tree) -> Indices:
    """A row for each module: the modules from the top down to itself, padded with -1."""
    modules = np.arange(len(tree.parent), dtype=np.int32)
    upward = [modules]
    parent = np.append(tree.parent, np.int32(-1))
    while (above := parent[upward[-1]]).max(initial=-1) >= 0:
        upward.append(above)
    if len(upward) == 1:
        return modules[:, None]
    ancestors = np.stack(upward, axis=1)
    steps_up = np.count_nonzero(ancestors >= 0, axis=1)[:, None] - 1 - np.arange(len(upward))
    # Past a module's own depth the steps are negative, and wrap around into the padding.
    return np.take_along_axis(ancestors, steps_up, axis=1)


def paths_of(tree: Tree) -> Indices:
    """A row for each node, as `tree_from_paths` takes them. Siblings are numbered from 0."""
    order = np.argsort(tree.parent, kind="stable")
    parents = tree.parent[order]
    rank = np.full(len(order) + 1, -1, dtype=np.int32)
    rank[order] = np.arange(len(order)) - np.searchsorted(parents, parents)
    return rank[lineages(tree)].take(tree.module_of, axis=0)


def inside_components(tree: Tree, component_of: Indices) -> Tree:
    """The tree below a new top layer of components, with any module that spans them cut."""
    component = np.zeros(len(tree.parent), dtype=np.int32)
    component[tree.module_of] = component_of
    if (tree.parent >= 0).any() or (component.take(tree.module_of) != component_of).any():
        return tree_from_paths(np.column_stack([component_of, paths_of(tree)]))
    top = np.full(component_of.max() + 1, -1, dtype=np.int32)
    return Tree(tree.module_of + len(top), np.concatenate([top, component]))


def subtree_sums(lineage: Indices, own: Floats) -> Floats:
    """For each module, the sum of `own` over itself and all modules inside it."""
    values = np.repeat(own, lineage.shape[1])
    return sum_by(lineage.ravel() + 1, values, len(own) + 1)[1:]


def ordered_by_flow(tree: Tree, node_flow: Floats) -> Tree:
    """The same tree with its modules numbered by depth, then falling flow, then first node."""
    count = len(tree.parent)
    lineage = lineages(tree)
    flow = subtree_sums(lineage, sum_by(tree.module_of, node_flow, count))
    first_node = np.full(count + 1, len(node_flow))
    np.minimum.at(first_node, tree.module_of, np.arange(len(node_flow)))
    np.minimum.at(first_node, lineage.ravel(), np.repeat(first_node[:-1], lineage.shape[1]))
    depth = np.count_nonzero(lineage >= 0, axis=1)
    # Single precision, so that rounding errors don't decide between modules of equal flow.
    order = np.lexsort((first_node[:-1], -flow.astype(np.float32), depth))
    number = np.full(count + 1, -1, dtype=np.int32)
    number[order] = np.arange(count)
    return Tree(number.take(tree.module_of), number[tree.parent[order]])
