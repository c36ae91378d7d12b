"""The flow across the borders of a tree's modules."""

from mypy_extensions import i64

from multifocal.core.arrays import Floats, float_array, index_vec, zeros
from multifocal.core.batches import batches
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.terms import own_links, symbols_of
from multifocal.core.tree import Tree, lineages


def enter_and_exit(walk: Walk, tree: Tree) -> tuple[Floats, Floats]:
    enter, exit = _along_links(own_links(walk), tree)
    if walk.jump_flow is None and walk.relaxing is None:
        return enter, exit
    enter, exit, count = enter.copy(), exit.copy(), len(tree.parent)
    bottom = symbols_of(walk, tree.module_of, count)
    for module_at_depth in lineages(tree).T:
        # The branches that end sooner are gathered in one more part.
        parts = bottom.contracted(index_vec(module_at_depth % (count + 1)), count + 1)
        entering, leaving = parts.enter_and_exit()
        enter += float_array(entering)[:count]
        exit += float_array(leaving)[:count]
    return enter, exit


def _along_links(walk: Walk, tree: Tree) -> tuple[Floats, Floats]:
    network = walk.network
    module_of, parent = index_vec(tree.module_of), index_vec(tree.parent)
    enter, exit = zeros(len(parent)), zeros(len(parent))
    for batch in batches(network, walk.link_flow):
        source, target, link_flow = batch.source, batch.target, batch.value
        for link in range(len(source)):
            left, entered = i64(module_of[i64(source[link])]), i64(module_of[i64(target[link])])
            while left != entered:  # parents come first, so the later one isn't the other's
                if left > entered:
                    exit[left] += link_flow[link]
                    left = i64(parent[left])
                else:
                    enter[entered] += link_flow[link]
                    entered = i64(parent[entered])
    if network.directed:
        return float_array(enter), float_array(exit)
    both_ways = float_array(enter) + float_array(exit)
    return both_ways, both_ways
