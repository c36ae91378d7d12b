"""The search for one layer of modules."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, identity, renumber, take, zeros
from multifocal.core.codebook import LEAST_GAIN, dissolving_gain, plogp
from multifocal.core.context import Context
from multifocal.core.knobs import K
from multifocal.core.level import Level, contract
from multifocal.core.modules import Modules, singletons
from multifocal.core.moves import gather_singletons, move_units


def merge(modules: Modules, context: Context, sweeps: i64, splits: i64) -> Modules:
    """Move units, then whole modules as the units of a coarser level, then the units again."""
    level = modules.level
    patience = zeros(level.size)
    move_units(modules, context, sweeps, patience)
    if modules.count() == level.size:
        return modules
    part_of = modules.module_of[:]
    module_of_part = renumber(part_of, len(modules.size))
    coarse = modules.carried_to(contract(level, part_of, len(module_of_part), context), module_of_part)
    coarse = merge(coarse, context, i64(K[4]), 0)
    for _ in range(splits):
        coarse = split_and_move(coarse, context)
    modules = coarse.carried_to(level, take(coarse.module_of, part_of))
    move_units(modules, context, i64(K[2]), patience)
    return modules


def split_and_move(modules: Modules, context: Context) -> Modules:
    """Cut the modules into pieces, and move those. This undoes early merges."""
    level = modules.level
    base = zeros(len(modules.size))
    for module in range(len(base)):
        base[module] = max(0.0, modules.index_rate[i64(modules.parent[module])])
    pieces = singletons(level, modules.module_of, base)
    gather_singletons(pieces, context)
    if float(pieces.count()) > (K[16] + 0.9) * float(level.size):
        return merge(modules, context, i64(K[7]), 0)
    piece_of = pieces.module_of
    module_of_piece = take(pieces.parent, renumber(piece_of, level.size))
    coarse = modules.carried_to(contract(level, piece_of, len(module_of_piece), context), module_of_piece)
    move_units(coarse, context, i64(K[7]), zeros(coarse.level.size))
    coarse = split_and_move(coarse, context)
    modules = coarse.carried_to(level, take(coarse.module_of, piece_of))
    move_units(modules, context, i64(K[2]), zeros(level.size))
    return modules


def improve(modules: Modules, context: Context) -> Modules:
    modules = merge(modules, context, i64(K[1]), i64(K[15]))
    for _ in range(i64(K[3])):
        modules = split_and_move(modules, context)
    return modules


def from_scratch(level: Level, parent_of: vec[i32], base_rate: vec[float], context: Context, are_nodes: bool) -> Modules:
    if are_nodes and K[24] > 0 and K[47] > 0:
        modules = annealed(level, parent_of, base_rate, context, i64(K[24]))
    else:
        modules = singletons(level, parent_of, base_rate)
    return merge(modules, context, i64(K[1]), i64(K[25] if are_nodes else K[29]))


def annealed(level: Level, parent_of: vec[i32], base_rate: vec[float], context: Context, mode: i64) -> Modules:
    content = level.content[:]
    if mode <= 2:
        for unit in range(level.size):
            content[unit] = max(content[unit], K[19] * level.enter[unit]) if content[unit] > 0.0 else 0.0
    else:
        a = b = 0.0
        for unit in range(level.size):
            a += level.enter[unit]
            b += content[unit]
        for unit in range(level.size):
            content[unit] *= max(1.0, K[19] * a / b)
    slow = Level(level.start, level.neighbor, level.flow, level.enter, level.exit, content)
    modules = singletons(slow, parent_of, base_rate)
    if mode % 2:
        move_units(modules, context, i64(K[18]), zeros(level.size))
    else:
        modules = merge(modules, context, i64(K[18]), 0)
    modules = modules.carried_to(level, modules.module_of)
    modules.content = zeros(len(modules.size))
    for unit in range(level.size):
        modules.content[i64(modules.module_of[unit])] += level.content[unit]
    for module in range(len(modules.size)):
        modules.set_totals(module, modules.enter[module], modules.exit[module], modules.content[module])
    return modules


def collapse_components(modules: Modules, component_of: vec[i32]) -> vec[i32]:
    """Labels in which each component whose modules don't pay is one module."""
    level, module_of = modules.level, modules.module_of
    count: i64 = 0
    for component in component_of:
        count = max(count, i64(component) + 1)
    content, enter, cost = zeros(count), zeros(count), zeros(count)
    one_module, counted = filled(count, 0), filled(len(modules.size), 0)
    for unit in range(level.size):
        module, whole = i64(module_of[unit]), i64(component_of[unit])
        if not counted[module]:
            counted[module], one_module[whole] = 1, i32(module)
            content[whole] += modules.content[module]
            enter[whole] += modules.enter[module]
            cost[whole] += modules.cost[module]
    rate = modules.index_rate[0]
    for whole in range(count):
        if dissolving_gain(cost[whole], enter[whole], 0.0, rate) > plogp(content[whole]) - LEAST_GAIN:
            rate -= enter[whole]
        else:
            one_module[whole] = -1
    labels = module_of[:]
    for unit in range(level.size):
        if one_module[i64(component_of[unit])] >= 0:
            labels[unit] = one_module[i64(component_of[unit])]
    return labels
