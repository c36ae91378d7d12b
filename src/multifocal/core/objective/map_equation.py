"""The hierarchical map equation: the bits per step that a tree of codebooks needs."""

import math
from typing import NamedTuple

from multifocal.core.arrays import Floats, Indices, float_vec
from multifocal.core.batches import sum_by
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.codebook import module_costs, plogp, sum_plogp
from multifocal.core.objective.crossings import enter_and_exit
from multifocal.core.tree import Tree, lineages, subtree_sums


class ModuleFlows(NamedTuple):
    """For each module: its nodes' flow, and the link flow that crosses into and out of it."""

    flow: Floats
    enter: Floats
    exit: Floats


def module_flows(walk: Walk, tree: Tree) -> ModuleFlows:
    own = sum_by(tree.module_of, walk.node_flow, len(tree.parent))
    return ModuleFlows(subtree_sums(lineages(tree), own), *enter_and_exit(walk, tree))


def codelength(walk: Walk, tree: Tree) -> float:
    """L = Σ plogp(use) - Σ plogp(exit) - Σ plogp(enter) - Σ plogp(node flow), in bits."""
    count = len(tree.parent)
    enter, exit = enter_and_exit(walk, tree)
    entering_children = sum_by(tree.parent + 1, enter, count + 1)
    content = sum_by(tree.module_of, walk.node_flow, count) + entering_children[1:]
    nats = module_costs(float_vec(enter), float_vec(exit), float_vec(content))
    nats += plogp(entering_children[0])
    return max(0.0, nats / math.log(2) + one_level_codelength(walk))


def one_level_codelength(walk: Walk) -> float:
    """The entropy of the node flow: the codelength with no modules."""
    return max(0.0, -sum_plogp(float_vec(walk.node_flow)) / math.log(2))


def components_codelength(walk: Walk, component_of: Indices) -> float:
    """The codelength with one module for each connected component, which no link leaves."""
    component_flow = float_vec(sum_by(component_of, walk.node_flow, int(component_of.max()) + 1))
    return one_level_codelength(walk) + sum_plogp(component_flow) / math.log(2)


def savings_of(bits: float, one_level: float) -> float:
    """The fraction of the one-level codelength that a solution saves."""
    return 1 - bits / one_level if one_level > 0 else 0.0
