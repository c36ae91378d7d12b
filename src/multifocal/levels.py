"""A tree's modules, by their paths and at each level."""

from __future__ import annotations

import numpy as np

from multifocal.adapters.edge_list import Floats, Indices
from multifocal.core.tree import Tree, lineages, paths_of


def module_paths(tree: Tree) -> Indices:
    """Return a row for each module: the path to it, padded with -1."""
    return paths_of(Tree(np.arange(len(tree.parent), dtype=np.int32), tree.parent))


def as_tuples(paths: Indices) -> list[tuple[int, ...]]:
    """Take the padding off."""
    lengths = (paths >= 0).sum(axis=1).tolist()
    return [tuple(row[:length]) for row, length in zip(paths.tolist(), lengths, strict=True)]


def modules_at(tree: Tree, level: int) -> Indices:
    """Return each node's module at a level. A node on a shorter branch keeps its finest."""
    if level == -1 or (lineage := lineages(tree)).shape[1] <= level:
        return tree.module_of
    module = lineage[:, level - 1]
    shown = np.where(module >= 0, module, np.arange(len(module), dtype=np.int32))
    return shown.take(tree.module_of)


def numbered_by_flow(module_of: Indices, node_flow: Floats) -> Indices:
    """Renumber the modules that are in use from 0, by falling flow."""
    sizes = np.bincount(module_of)
    used = np.flatnonzero(sizes)
    flow = np.bincount(module_of, node_flow)[used]
    number = np.empty(len(sizes), np.int32)
    number[used[np.argsort(-flow, kind="stable")]] = np.arange(len(used))
    return number[module_of]
