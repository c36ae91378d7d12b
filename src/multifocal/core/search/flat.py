"""The search for one layer of modules: units move at one level after another, and back."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import bound_of, filled, renumber, take, zeros
from multifocal.core.context import Context
from multifocal.core.objective.codebook import LEAST_MODULE_GAIN, dissolving_gain, plogp
from multifocal.core.search.level import Level, contract
from multifocal.core.search.modules import Modules, partition, singletons, singletons_in
from multifocal.core.search.moves import gather_singletons, move_all_units, move_units, stir

ANNEALING_STEP: Final = 1.6


def merge(modules: Modules, context: Context) -> Modules:
    """Move units, then whole modules as the units of a coarser level, then the units again."""
    return _merge(modules, context, zeros(modules.level.size))


def _merge(modules: Modules, context: Context, patience: vec[float]) -> Modules:
    level = modules.level
    move_units(modules, context, patience)
    if modules.count() == level.size:
        return modules
    part_of = modules.module_of[:]
    module_of_part = renumber(part_of, len(modules.size))
    part_patience = zeros(len(module_of_part))
    for unit in range(level.size):
        if not context.thorough and modules.size[i64(modules.module_of[unit])] == 1:
            part_patience[i64(part_of[unit])] = patience[unit]  # it has just had the same choices
    coarse = _merge(_on_parts(modules, part_of, module_of_part, context), context, part_patience)
    for unit in range(level.size):
        if context.thorough or coarse.size[i64(coarse.module_of[i64(part_of[unit])])] > 1:
            stir(patience, level, unit)
    return settled(coarse, level, part_of, context, patience)


def anneal_and_merge(level: Level, mean_time: float, context: Context) -> Modules:
    """Merge from singletons, at a mean time that rises from 1 with each level.

    At long times, the first large module would draw in all that it touches.
    """
    first, patience = singletons(level.slowed(max(1.0, mean_time))), zeros(level.size)
    move_units(first, context, patience)
    part_of = first.module_of
    parts = contract(level, part_of, len(renumber(part_of, level.size)), context)
    if mean_time > ANNEALING_STEP:
        coarse = anneal_and_merge(parts, mean_time / ANNEALING_STEP, context)
    else:
        coarse = merge(singletons(parts), context)
    for unit in range(level.size):
        stir(patience, level, unit)
    return settled(coarse, level, part_of, context, patience)


def settled(
    coarse: Modules, level: Level, part_of: vec[i32], context: Context, patience: vec[float]
) -> Modules:
    """Return from parts to their units, and move those that are out of patience."""
    modules = coarse.on_units(level, part_of)
    move_units(modules, context, patience)
    return modules


def split_and_move(modules: Modules, context: Context) -> Modules:
    """Join units into ever larger pieces within their modules, and move the pieces of each size.

    This undoes early merges: a piece can leave a module that no single unit would leave.
    """
    level = modules.level
    index_rate = zeros(len(modules.size))
    for module in range(len(index_rate)):
        index_rate[module] = modules.index_rate[i64(modules.parent[module])]
    pieces = singletons_in(level, modules.module_of, index_rate)
    gather_singletons(pieces, context)
    if 10 * pieces.count() >= 9 * level.size:
        return merge(modules, context)
    piece_of = pieces.module_of
    module_of_piece = take(pieces.parent, renumber(piece_of, level.size))
    coarse = _on_parts(modules, piece_of, module_of_piece, context)
    move_all_units(coarse, context)
    return settled(split_and_move(coarse, context), level, piece_of, context, zeros(level.size))


def shake(modules: Modules, context: Context) -> Modules:
    """Put some units alone or with a neighbour, at random, and merge again. Keeps the better."""
    level, labels = modules.level, modules.module_of[:]
    unused: i64 = len(modules.size)
    share = context.below(4)
    for unit in range(level.size):
        if level.degree(unit) > 0 and context.below(4) <= share:
            link = i64(level.start[unit]) + context.below(level.degree(unit))
            alone = context.below(2) == 0
            labels[unit] = i32(unused + unit) if alone else labels[i64(level.neighbor[link])]
    shaken = merge(partition(level, labels, unused + level.size), context)
    return shaken if shaken.total_cost() < modules.total_cost() - LEAST_MODULE_GAIN else modules


def _on_parts(
    modules: Modules, part_of: vec[i32], module_of_part: vec[i32], context: Context
) -> Modules:
    parts = contract(modules.level, part_of, len(module_of_part), context)
    return modules.carried_to(parts, module_of_part)


def collapse_components(modules: Modules, component_of: vec[i32]) -> vec[i32]:
    """Labels in which each component whose modules don't pay is one module."""
    module_of, count = modules.module_of, bound_of(component_of)
    content, enter, cost = zeros(count), zeros(count), zeros(count)
    one_module, counted = filled(count, 0), filled(len(modules.size), 0)
    for unit in range(len(module_of)):
        module, whole = i64(module_of[unit]), i64(component_of[unit])
        if not counted[module]:
            counted[module], one_module[whole] = 1, i32(module)
            content[whole] += modules.content[module]
            enter[whole] += modules.enter[module]
            cost[whole] += modules.cost[module]
    symbols = modules.level.symbols
    whole_cost = zeros(count) if symbols is None else symbols.contracted(component_of, count).cost
    rate = modules.index_rate[0]
    for whole in range(count):
        saved = dissolving_gain(cost[whole], enter[whole], 0.0, rate)
        if saved > plogp(content[whole]) + whole_cost[whole] - LEAST_MODULE_GAIN:
            rate -= enter[whole]
        else:
            one_module[whole] = -1
    labels = module_of[:]
    for unit in range(len(labels)):
        if one_module[i64(component_of[unit])] >= 0:
            labels[unit] = one_module[i64(component_of[unit])]
    return labels
