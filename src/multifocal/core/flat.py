"""The search for one layer of modules."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, identity, renumber, take, zeros
from multifocal.core.context import Context
from multifocal.core.knobs import K
from multifocal.core.level import Level, contract
from multifocal.core.modules import Modules, singletons
from multifocal.core.moves import gather_singletons, move_units


def merge(modules: Modules, context: Context, sweeps: i64) -> Modules:
    """Move units, then whole modules as the units of a coarser level, then the units again."""
    move_units(modules, context, sweeps)
    level = modules.level
    if modules.count() == level.size:
        return modules
    part_of = modules.module_of[:]
    module_of_part = renumber(part_of, len(modules.size))
    coarse = modules.carried_to(contract(level, part_of, len(module_of_part), context), module_of_part)
    coarse = merge(coarse, context, i64(K[1]))
    modules = coarse.carried_to(level, take(coarse.module_of, part_of))
    move_units(modules, context, i64(K[2]))
    return modules


def split_and_move(modules: Modules, context: Context) -> Modules:
    """Cut the modules into pieces, and move those. This undoes early merges."""
    level = modules.level
    base = zeros(len(modules.size))
    for module in range(len(base)):
        base[module] = max(0.0, modules.index_rate[i64(modules.parent[module])])
    pieces = singletons(level, modules.module_of, base)
    gather_singletons(pieces, context)
    if pieces.count() == level.size:
        return merge(modules, context, i64(K[7]))
    piece_of = pieces.module_of
    module_of_piece = take(pieces.parent, renumber(piece_of, level.size))
    coarse = modules.carried_to(contract(level, piece_of, len(module_of_piece), context), module_of_piece)
    move_units(coarse, context, i64(K[7]))
    coarse = split_and_move(coarse, context)
    modules = coarse.carried_to(level, take(coarse.module_of, piece_of))
    move_units(modules, context, i64(K[2]))
    return modules


def improve(modules: Modules, context: Context) -> Modules:
    modules = merge(modules, context, i64(K[1]))
    for _ in range(i64(K[3])):
        modules = split_and_move(modules, context)
    return modules
