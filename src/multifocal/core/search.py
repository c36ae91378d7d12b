"""One search, from finished flows to a tree."""

from collections.abc import Callable, Iterable

import numpy as np
from mypy_extensions import i64

from multifocal.core.arrays import filled, index_array, index_vec, zeros
from multifocal.core.context import Context
from multifocal.core.flat import improve
from multifocal.core.level import Level, components
from multifocal.core.modules import Modules, partition, singletons
from multifocal.core.tree import Tree, flat_tree


def search(levels: Iterable[Level], hierarchical: bool, initial: Tree | None, context: Context) -> Tree:
    labels = None if initial is None else index_vec(initial.module_of)
    for level in levels:
        root = filled(level.size, 0)
        modules = singletons(level, root, zeros(1)) if labels is None else partition(level, labels, level.size, root, zeros(1))
        modules = improve(modules, context)
        whole = partition(level, components(level), level.size, root, zeros(1))
        labels = (whole if whole.total_cost() <= modules.total_cost() + 1e-12 else modules).module_of
    assert labels is not None
    return flat_tree(index_array(labels))
