"""The search for a tree: each layer in turn, from the bottom up, is searched as a flat one."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, renumber, take, zeros
from multifocal.core.codebook import LEAST_GAIN, dissolving_gain, plogp
from multifocal.core.context import Context
from multifocal.core.flat import from_scratch
from multifocal.core.hierarchy import ROOT, Hierarchy
from multifocal.core.knobs import K
from multifocal.core.level import Level, contract
from multifocal.core.modules import Modules
from multifocal.core.relocation import relocate


def refine_above(tree: Hierarchy, level: Level, home: vec[i32], context: Context, rounds: i64, deeper: i64) -> None:
    """Make each lowest module one unit, and search for the layers above those units."""
    lowest = tree.lowest(home)
    count: i64 = len(lowest)
    part_of = home[:]
    for unit in range(level.size):
        if not lowest[i64(home[unit])]:  # beside deeper branches: it waits for them
            part_of[unit] = i32(count + unit)
    origin = renumber(part_of, count + level.size)
    coarse = contract(level, part_of, len(origin), context)
    if len(coarse.neighbor) == 0:
        return
    coarse.content = coarse.enter  # a module uses its parent's codebook when it is entered
    coarse_home = filled(coarse.size, 0)
    for part in range(coarse.size):
        was = i64(origin[part])
        coarse_home[part] = tree.parent[was] if was < count else home[was - count]

    for turn in range(rounds):
        regroup(tree, coarse, coarse_home, context, False, i64(K[26]) if turn % 2 else 0)
        relocate(tree, coarse, coarse_home, context)
        refine_above(tree, coarse, coarse_home, context, deeper, deeper if K[27] > 0 else 1)
    if K[28] > 0:
        relocate(tree, coarse, coarse_home, context)

    for part in range(coarse.size):
        was = i64(origin[part])
        if was < count:
            tree.parent[was] = coarse_home[part]
        else:
            home[was - count] = coarse_home[part]


def regroup(
    tree: Hierarchy, level: Level, home: vec[i32], context: Context, are_nodes: bool, open_depth: i64
) -> None:
    """Search afresh for the lowest modules inside each of their parents, and keep what is better.

    A lowest module no deeper than `open_depth` stays, and is searched for submodules instead.
    """
    replaced = tree.lowest(home)
    for module in range(len(replaced)):
        if replaced[module] and _is_within(tree, module, max(1, open_depth)):
            replaced[module] = 0
    group_of = home[:]
    for unit in range(level.size):
        if replaced[i64(home[unit])]:
            group_of[unit] = tree.parent[i64(home[unit])]
    groups = renumber(group_of, len(replaced))

    # How often each group's codebook is used for what stays, and what the present layer costs.
    base_rate, old_cost = zeros(len(groups)), zeros(len(groups))
    for group in range(len(groups)):
        base_rate[group] = tree.use(i64(groups[group]))
        old_cost[group] = plogp(base_rate[group])
    for unit in range(level.size):
        group, module = i64(group_of[unit]), i64(home[unit])
        if replaced[module] == 0:
            base_rate[group] -= level.content[unit]
        elif replaced[module] == 1:
            replaced[module] = 2  # counted
            base_rate[group] -= tree.enter[module]
            old_cost[group] += tree.cost[module]

    layer = from_scratch(level, group_of, base_rate, context, are_nodes)
    dissolved = filled(len(layer.size), 0) if are_nodes else _dissolve(layer)
    gain = old_cost
    for group in range(len(groups)):
        gain[group] -= plogp(layer.index_rate[group])
    for module in range(len(layer.size)):
        if layer.size[module] > 0 and not dissolved[module]:
            gain[i64(layer.parent[module])] -= layer.cost[module]

    added = filled(len(layer.size), -1)
    for unit in range(level.size):
        if gain[i64(group_of[unit])] < LEAST_GAIN:
            continue
        old, parent = i64(home[unit]), i64(groups[i64(group_of[unit])])
        tree.disown(old, level.content[unit])
        if old != parent and tree.num_children[old] == 0:
            tree.disown(parent, tree.enter[old])
        module = i64(layer.module_of[unit])
        if added[module] < 0:
            added[module] = i32(parent)
            if not dissolved[module]:
                added[module] = i32(tree.add(parent, layer.enter[module], layer.exit[module]))
                tree.cost[i64(added[module])] = layer.cost[module]
        home[unit] = added[module]
        tree.adopt(i64(added[module]), level.content[unit])
    for entry in groups:
        tree.update_cost(i64(entry))


def _is_within(tree: Hierarchy, module: i64, depth: i64) -> bool:
    while depth > 0 and module != ROOT:
        module, depth = i64(tree.parent[module]), depth - 1
    return module == ROOT


def _dissolve(layer: Modules) -> vec[i32]:
    """Flag the modules whose units are better off directly in the parent's codebook."""
    dissolved = filled(len(layer.size), 0)
    for module in range(len(layer.size)):
        if layer.size[module] > 0:
            parent = i64(layer.parent[module])
            enter, content, rate = layer.enter[module], layer.content[module], layer.index_rate[parent]
            if dissolving_gain(layer.cost[module], enter, content, rate) > -LEAST_GAIN:
                dissolved[module] = 1
                layer.index_rate[parent] = rate - enter + content
    return dissolved
