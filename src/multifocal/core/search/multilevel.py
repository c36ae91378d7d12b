"""The search for a tree: each layer in turn, from the bottom up, is searched as a flat one."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, renumber, zeros
from multifocal.core.context import Context
from multifocal.core.objective.codebook import LEAST_MODULE_GAIN, dissolving_gain, plogp
from multifocal.core.search.flat import merge
from multifocal.core.search.hierarchy import ROOT, Hierarchy
from multifocal.core.search.level import Level, contract
from multifocal.core.search.modules import Modules, singletons_in
from multifocal.core.search.relocation import relocate


def refine_above(
    tree: Hierarchy, level: Level, home: vec[i32], context: Context, inside: bool
) -> float:
    """Make each lowest module one unit, and search for the layers above. Returns the gain."""
    lowest = tree.lowest(home)
    count: i64 = len(lowest)
    part_of = home[:]
    for unit in range(level.size):
        if not lowest[i64(home[unit])]:  # beside deeper branches: it waits for them
            part_of[unit] = i32(count + unit)
    origin = renumber(part_of, count + level.size)
    coarse = contract(level, part_of, len(origin), context)
    coarse.content = coarse.enter  # a module uses its parent's codebook when it is entered
    if coarse.symbols is not None:
        coarse.symbols = coarse.symbols.with_use(0.0) if coarse.symbols.carry_flow() else None
    if coarse.links() == 0 and (coarse.symbols is None or coarse.size in (1, level.size)):
        return 0.0
    coarse_home = filled(coarse.size, 0)
    for part in range(coarse.size):
        was = i64(origin[part])
        coarse_home[part] = tree.parent[was] if was < count else home[was - count]

    gain = regroup(tree, coarse, coarse_home, context, are_nodes=False, inside=inside)
    gain += relocate(tree, coarse, coarse_home, context)
    gain += refine_above(tree, coarse, coarse_home, context, False)

    for part in range(coarse.size):
        was = i64(origin[part])
        if was < count:
            tree.parent[was] = coarse_home[part]
        else:
            home[was - count] = coarse_home[part]
    return gain


def regroup(
    tree: Hierarchy, level: Level, home: vec[i32], context: Context, are_nodes: bool, inside: bool
) -> float:
    """Search afresh for a lowest layer in each group of units, and keep it where it is better.

    A group is a lowest module's parent or, to add a layer `inside`, that module itself.
    Returns the gain.
    """
    replaced = filled(len(tree.parent), 0) if inside else tree.lowest(home)
    group_of = home[:]
    for unit in range(level.size):
        module = i64(home[unit])
        if i64(tree.parent[module]) == ROOT:  # components always stay
            replaced[module] = 0
        if replaced[module]:
            group_of[unit] = tree.parent[module]
    groups = renumber(group_of, len(replaced))

    # How often each group's codebook is used for what stays, and what the present layer costs.
    base_rate, gain = zeros(len(groups)), zeros(len(groups))
    for group in range(len(groups)):
        base_rate[group] = tree.use(i64(groups[group]))
        gain[group] = plogp(base_rate[group])
    symbol_cost = zeros(len(replaced))
    if level.symbols is not None:
        symbol_cost = level.symbols.contracted(home, len(replaced)).cost
    counted = filled(len(replaced), 0)
    for unit in range(level.size):
        group, module = i64(group_of[unit]), i64(home[unit])
        gain[group] += symbol_cost[module]
        symbol_cost[module] = 0.0
        if not replaced[module]:
            base_rate[group] -= level.content[unit]
        elif not counted[module]:
            counted[module] = 1
            base_rate[group] -= tree.enter[module]
            gain[group] += tree.cost[module]

    layer = merge(singletons_in(level, group_of, base_rate), context)
    dissolved = filled(len(layer.size), 0) if are_nodes else _dissolve(layer)
    for group in range(len(groups)):
        gain[group] -= plogp(layer.index_rate[group])
    for module in range(len(layer.size)):
        if layer.size[module] > 0 and not dissolved[module]:
            gain[i64(layer.parent[module])] -= layer.cost[module]
    _install(tree, home, layer, dissolved, groups, gain)
    total = 0.0
    for saved in gain:
        total += max(0.0, saved)
    return total


def _dissolve(layer: Modules) -> vec[i32]:
    """Flag the modules whose units are better off directly in the parent's codebook."""
    dissolved = filled(len(layer.size), 0)
    for module in range(len(layer.size)):
        if layer.size[module] > 0:
            parent = i64(layer.parent[module])
            enter, content = layer.enter[module], layer.content[module]
            rate = layer.index_rate[parent]
            if dissolving_gain(layer.cost[module], enter, content, rate) > -LEAST_MODULE_GAIN:
                dissolved[module] = 1
                layer.index_rate[parent] = rate - enter + content
    return dissolved


def _install(
    tree: Hierarchy,
    home: vec[i32],
    layer: Modules,
    dissolved: vec[i32],
    groups: vec[i32],
    gain: vec[float],
) -> None:
    """Put the layer's modules into the tree, in each group that gains by it."""
    new_home = filled(len(layer.size), -1)
    for unit in range(len(home)):
        module = i64(layer.module_of[unit])
        group = i64(layer.parent[module])
        if gain[group] < LEAST_MODULE_GAIN:
            continue
        old, parent = i64(home[unit]), i64(groups[group])
        tree.disown(old, layer.level.content[unit])
        if old != parent and tree.num_children[old] == 0:
            tree.disown(parent, tree.enter[old])
        if dissolved[module]:
            new_home[module] = i32(parent)
        elif new_home[module] < 0:
            new_home[module] = i32(tree.add(parent, layer.enter[module], layer.exit[module]))
        home[unit] = new_home[module]
        tree.adopt(i64(home[unit]), layer.level.content[unit])
    for entry in groups:
        tree.update_cost(i64(entry))
    for entry in new_home:
        if entry >= 0:
            tree.update_cost(i64(entry))
