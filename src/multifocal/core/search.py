"""One search, from finished flows to a tree."""

from typing import final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, float_vec, index_array, index_vec, renumber, take, zeros
from multifocal.core.context import Context
from multifocal.core.crossings import enter_and_exit
from multifocal.core.flat import annealed, collapse_components, merge, split_and_move
from multifocal.core.flow import Flow
from multifocal.core.hierarchy import Hierarchy, hierarchy_of, pruned
from multifocal.core.knobs import K
from multifocal.core.level import Level, components, contract, node_level
from multifocal.core.modules import Modules, partition, singletons
from multifocal.core.moves import move_units
from multifocal.core.multilevel import refine_above, regroup
from multifocal.core.relocation import relocate
from multifocal.core.tree import Tree, paths_of, tree_from_paths


@final
class Search:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.level = node_level(flow)

    def sketch(self, context: Context) -> Tree:
        modules = singletons(self.level, filled(self.level.size, 0), zeros(1))
        if K[20] == 0:
            return _flat_tree(merge(modules, context, i64(K[18]), 0).module_of)
        move_units(modules, context, i64(K[18]), zeros(self.level.size))
        return _flat_tree(modules.module_of)

    def flat(self, start: Tree | None, context: Context, h: bool) -> Tree:
        level = self.level
        root = filled(level.size, 0)
        if start is not None:
            modules = partition(level, index_vec(start.module_of), len(start.parent), root, zeros(1))
        elif K[47] > 0 and K[20] >= 10:
            modules = annealed(level, root, zeros(1), context, i64(K[20] - 10))
        else:
            modules = singletons(level, root, zeros(1))
        if K[17] > 0 and K[47] > 0:
            move_units(modules, context, i64(K[17]), zeros(level.size))
            modules = split_and_move(modules, context)
        else:
            modules = merge(modules, context, i64(K[1]), 0 if h else i64(K[15]))
        for _ in range(i64(K[3])):
            modules = split_and_move(modules, context)
        if h:
            return _flat_tree(modules.module_of)
        return _flat_tree(collapse_components(modules, components(level)))

    def multilevel(self, start: Tree, context: Context) -> Tree:
        level = self.level
        start = _inside_components(start, index_array(components(level)))
        enter, exit = enter_and_exit(self.flow, start)
        home = index_vec(start.module_of)
        tree = hierarchy_of(index_vec(start.parent), float_vec(enter), float_vec(exit), home, level.content)
        refine_above(tree, level, home, context, i64(K[30]), i64(K[31]))
        for turn in range(i64(K[32])):
            if K[36] > 0:
                tree = pruned(tree, home, True)
            regroup(tree, level, home, context, True, i64(K[33]) if turn % 2 == 0 else i64(K[34]))
            if K[37] > 0:
                relocate(tree, level, home, context)
            refine_above(tree, level, home, context, i64(K[35]), i64(K[31]))
        if K[38] > 0:
            relocate(tree, level, home, context)
        tree = pruned(tree, home, False)
        return Tree(index_array(home) - 1, index_array(tree.parent)[1:] - 1)


def _flat_tree(labels: vec[i32]) -> Tree:
    count = len(renumber(labels, len(labels)))
    return Tree(index_array(labels), np.full(count, -1, dtype=np.int32))


def _inside_components(tree: Tree, component_of: np.ndarray) -> Tree:
    count = int(component_of.max()) + 1
    component = np.zeros(len(tree.parent), dtype=np.int32)
    component[tree.module_of] = component_of
    if (tree.parent < 0).all() and (component[tree.module_of] == component_of).all():
        return Tree(tree.module_of + count, np.concatenate([np.full(count, -1, np.int32), component]))
    return tree_from_paths(np.column_stack([component_of, paths_of(tree)]))
