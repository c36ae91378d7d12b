"""Connected components, and the connected pieces of modules."""

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import (
    bound_of,
    filled,
    identity,
    index_array,
    index_vec,
    leader_of,
    of_parts,
    renumber,
)
from multifocal.core.context import Context
from multifocal.core.objective.symbols import APART
from multifocal.core.search.level import Level, contract
from multifocal.core.tree import Tree, lineages, tree_from_paths


def components(level: Level) -> vec[i32]:
    """Each unit's connected component, numbered from 0. Symbols may join units as links do."""
    piece_of, symbols = connected_pieces(level, filled(level.size, 0)), level.symbols
    if symbols is None:
        return piece_of
    count = bound_of(piece_of)
    leader = identity(count + len(symbols.tie))
    for unit in range(level.size):
        for entry in range(i64(symbols.start[unit]), i64(symbols.start[unit + 1])):
            symbol = i64(symbols.symbol[entry])
            if symbols.tie[symbol] != APART:
                joined = leader_of(leader, count + symbol)
                leader[joined] = i32(leader_of(leader, i64(piece_of[unit])))
    for unit in range(level.size):
        piece_of[unit] = i32(leader_of(leader, i64(piece_of[unit])))
    renumber(piece_of, len(leader))
    return piece_of


def connected_pieces(level: Level, group_of: vec[i32]) -> vec[i32]:
    """Cut each group into the pieces that its own links connect, numbered by first appearance."""
    start, neighbor = level.start, level.neighbor
    unreached = filled(bound_of(group_of), 0)
    for unit in range(level.size):
        unreached[i64(group_of[unit])] += i32(i64(level.degree(unit) > 0))
    # A unit's group until it is reached, and from then on the complement of its piece's number.
    state, queue = group_of[:], filled(level.size, 0)
    piece: i32 = -1
    for seed in range(level.size):
        group = state[seed]
        if group < 0:
            continue
        state[seed], queue[0] = piece, i32(seed)
        done: i64 = 0
        found: i64 = 1
        left = i64(unreached[i64(group)])
        while done < found and found < left:  # in a dense group, few links reach all
            unit = i64(queue[done])
            done += 1
            for link in range(i64(start[unit]), i64(start[unit + 1])):
                other = neighbor[link]
                if state[i64(other)] == group:
                    state[i64(other)], queue[found] = piece, other
                    found += 1
        piece -= 1
        if level.degree(seed) > 0:
            unreached[i64(group)] -= i32(found)
    for unit in range(level.size):
        state[unit] = -1 - state[unit]
    return state


def connected_tree(level: Level, tree: Tree, context: Context) -> Tree:
    """Cut the modules at every depth into connected pieces. A tree without strays is returned."""
    module_of = index_vec(tree.module_of)
    piece_of = connected_pieces(level, module_of)
    count = bound_of(piece_of)
    pieces = contract(level, piece_of, count, context)
    lineage = lineages(tree)[index_array(of_parts(module_of, piece_of, count))]
    paths = [index_array(connected_pieces(pieces, index_vec(step + 1))) for step in lineage.T]
    cut = tree_from_paths(np.where(lineage < 0, -1, np.column_stack(paths)))
    if len(cut.parent) == len(tree.parent):
        return tree
    return Tree(cut.module_of[index_array(piece_of)], cut.parent)
