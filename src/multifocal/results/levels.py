"""A tree's modules, by their paths and at each level."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

import numpy as np

from multifocal.core.arrays import Floats, Indices
from multifocal.core.tree import Tree, lineages, paths_of

_WRITTEN_PATH = re.compile(r"\d+(:\d+)*")


def module_paths(tree: Tree) -> Indices:
    """Return a row for each module: the path to it, padded with -1."""
    return paths_of(Tree(np.arange(len(tree.parent), dtype=np.int32), tree.parent))


def as_tuples(paths: Indices) -> list[tuple[int, ...]]:
    """Take the padding off."""
    lengths = (paths >= 0).sum(axis=1).tolist()
    return [tuple(row[:length]) for row, length in zip(paths.tolist(), lengths, strict=True)]


def written_paths(paths: Indices) -> list[str]:
    """Spell paths as they are written to a graph, such as ``"0:2:1"``."""
    if paths.shape[1] == 1:
        return list(map(str, paths[:, 0].tolist()))
    return [":".join(map(str, path)) for path in as_tuples(paths)]


def are_written_paths(values: Collection[Any]) -> bool:
    """Tell whether these are all paths as we write them, such as ``"0:2:1"``."""
    return all(isinstance(value, str) for value in values) and all(
        map(_WRITTEN_PATH.fullmatch, set(values))
    )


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
