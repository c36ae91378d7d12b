"""A tree of modules that a search can change, with running totals for each module."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, float_vec, index_array, index_vec, take, zeros
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.codebook import LEAST_MODULE_GAIN, dissolving_gain, module_cost
from multifocal.core.objective.crossings import enter_and_exit
from multifocal.core.objective.symbols import Symbols
from multifocal.core.search.symbol_table import tree_table
from multifocal.core.tree import Tree

ROOT: Final = 0


@final
class Hierarchy:
    """The root's children are the connected components. A module without children is gone.

    What the lowest modules hold is kept outside, as each unit's `home`, and so is what they pay
    for their symbols.
    """

    def __init__(self) -> None:
        self.parent = filled(1, -1)
        self.num_children = filled(1, 0)
        self.enter = zeros(1)
        self.exit = zeros(1)
        self.content = zeros(1)
        self.cost = zeros(1)

    def add(self, parent: i64, enter: float, exit: float) -> i64:
        """A new, empty module."""
        self.parent = append(self.parent, i32(parent))
        self.num_children = append(self.num_children, i32(0))
        self.enter = append(self.enter, enter)
        self.exit = append(self.exit, exit)
        self.content = append(self.content, 0.0)
        self.cost = append(self.cost, 0.0)
        self.adopt(parent, enter)
        return len(self.parent) - 1

    def adopt(self, module: i64, content: float) -> None:
        self.num_children[module] += 1
        self.content[module] += content

    def disown(self, module: i64, content: float) -> None:
        self.num_children[module] -= 1
        self.content[module] -= content

    def update_cost(self, module: i64) -> None:
        self.cost[module] = module_cost(self.enter[module], self.exit[module], self.content[module])

    def use(self, module: i64) -> float:
        return self.exit[module] + self.content[module]

    def lowest(self, home: vec[i32]) -> vec[i32]:
        """1 for each module that holds units and nothing else, and 0 for the others."""
        flags = filled(len(self.parent), 0)
        for module in home:
            flags[i64(module)] += 1
        for index in range(1, len(flags)):
            flags[index] = i32(i64(flags[index] > 0 and flags[index] == self.num_children[index]))
        flags[ROOT] = 0
        return flags


def hierarchy_of(walk: Walk, start: Tree, home: vec[i32]) -> Hierarchy:
    """The root takes the number 0, so all modules' numbers are one higher, as in `home`."""
    enter_array, exit_array = enter_and_exit(walk, start)
    parent, node_flow = index_vec(start.parent), float_vec(walk.node_flow)
    enter, exit = float_vec(enter_array), float_vec(exit_array)
    tree = Hierarchy()
    for module in range(len(parent)):
        tree.add(i64(parent[module]) + 1, enter[module], exit[module])
    for node in range(len(home)):
        tree.adopt(i64(home[node]), node_flow[node])
    for module in range(len(tree.parent)):
        tree.update_cost(module)
    return tree


def pruned(tree: Hierarchy, home: vec[i32], symbols: Symbols | None) -> Tree:
    """The finished tree, without the modules that don't pay. This spoils `tree`."""
    order = _parents_first(tree, home)
    node_flow = zeros(len(tree.parent))
    as_leaf = (
        zeros(len(node_flow)) if symbols is None else tree_table(symbols, home, tree.parent).costs()
    )
    is_leaf = _collapse(tree, order, home, node_flow, as_leaf)
    # Any one component can hand its modules to the root for free. Let it be the one that matters.
    main: i64 = ROOT
    node_flow[ROOT] = 0.0
    for entry in order:  # a parent has its children's flow, and comes first
        if not is_leaf[i64(entry)] and node_flow[i64(entry)] > node_flow[main]:
            main = i64(entry)
    if main != ROOT:
        tree.content[ROOT], tree.num_children[main] = tree.content[main], 0
    while _dissolve(tree, order, is_leaf):
        pass
    parent = vec[i32]()
    number = filled(len(tree.parent), -1)  # of a module or, if it is gone, its nearest ancestor
    for entry in order:
        module = i64(entry)
        number[module] = number[i64(tree.parent[module])]
        if tree.num_children[module] > 0:
            parent = append(parent, number[module])
            number[module] = i32(len(parent) - 1)
    return Tree(index_array(take(number, home)), index_array(parent))


def _parents_first(tree: Hierarchy, home: vec[i32]) -> vec[i32]:
    """The modules that hold anything, each after its parent."""
    listed = filled(len(tree.parent), 0)
    listed[ROOT] = 1
    order = vec[i32]()
    for module in home:
        while not listed[i64(module)]:
            highest = module
            while not listed[i64(tree.parent[i64(highest)])]:
                highest = tree.parent[i64(highest)]
            listed[i64(highest)] = 1
            order = append(order, highest)
    return order


def _collapse(
    tree: Hierarchy, order: vec[i32], home: vec[i32], node_flow: vec[float], symbol_cost: vec[float]
) -> vec[i32]:
    """Empty each module whose submodules don't pay. Flags those that hold no modules now.

    Adds up each module's `node_flow` on the way. A module pays `symbol_cost` only as a leaf.
    """
    count: i64 = len(tree.parent)
    cost_below, is_leaf = zeros(count), filled(count, 0)
    for entry in home:
        is_leaf[i64(entry)], node_flow[i64(entry)] = 1, tree.content[i64(entry)]
    for position in range(len(order) - 1, -1, -1):
        module = i64(order[position])
        cost = tree.cost[module] + cost_below[module]
        if not is_leaf[module]:
            as_leaf = module_cost(tree.enter[module], tree.exit[module], node_flow[module])
            if as_leaf + symbol_cost[module] < cost + LEAST_MODULE_GAIN:
                is_leaf[module], tree.content[module] = 1, node_flow[module]
                cost = tree.cost[module] = as_leaf
        if is_leaf[module]:
            cost += symbol_cost[module]
        node_flow[i64(tree.parent[module])] += node_flow[module]
        cost_below[i64(tree.parent[module])] += cost
    for entry in order:
        if is_leaf[i64(tree.parent[i64(entry)])]:
            is_leaf[i64(entry)], tree.num_children[i64(entry)] = 1, 0
    return is_leaf


def _dissolve(tree: Hierarchy, order: vec[i32], is_leaf: vec[i32]) -> bool:
    """Hand the submodules of each module that doesn't pay to its parent. Says if there was one."""
    changed = False
    for position in range(len(order) - 1, -1, -1):
        module = i64(order[position])
        if is_leaf[module] or tree.num_children[module] == 0:
            continue
        parent = i64(tree.parent[module])
        while parent != ROOT and tree.num_children[parent] == 0:
            parent = i64(tree.parent[parent])
        enter, content = tree.enter[module], tree.content[module]
        if (
            dissolving_gain(tree.cost[module], enter, content, tree.use(parent))
            > -LEAST_MODULE_GAIN
        ):
            tree.content[parent] += content - enter
            tree.update_cost(parent)
            tree.num_children[module] = 0
            changed = True
    return changed
