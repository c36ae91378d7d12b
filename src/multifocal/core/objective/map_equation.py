"""The hierarchical map equation: the bits per step that a tree of codebooks needs."""

import math
from typing import NamedTuple

import numpy as np
from mypy_extensions import i64

from multifocal.core.arrays import Floats, Indices, float_array, float_vec
from multifocal.core.batches import sum_by
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.codebook import module_costs, plogp, sum_plogp
from multifocal.core.objective.crossings import enter_and_exit
from multifocal.core.objective.terms import symbols_of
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
    count: i64 = len(tree.parent)
    enter, exit = enter_and_exit(walk, tree)
    entering_children = sum_by(tree.parent + 1, enter, count + 1)
    content = sum_by(tree.module_of, walk.node_flow, count) + entering_children[1:]
    nats = module_costs(float_vec(enter), float_vec(exit), float_vec(content))
    nats += plogp(entering_children[0])
    return max(0.0, (nats + _node_terms(walk, tree.module_of, count)) / math.log(2))


def one_level_codelength(walk: Walk) -> float:
    """The codelength with no modules: for a plain walk, the entropy of the node flow."""
    return max(0.0, _node_terms(walk, np.zeros(len(walk.node_flow), np.int32), 1) / math.log(2))


def components_codelength(walk: Walk, component_of: Indices) -> float:
    """The codelength with one module for each connected component, which no link leaves."""
    count = int(component_of.max()) + 1
    nats = sum_plogp(float_vec(sum_by(component_of, walk.node_flow, count)))
    return (nats + _node_terms(walk, component_of, count)) / math.log(2)


def _node_terms(walk: Walk, module_of: Indices, count: int) -> float:
    """The nodes' own codewords and their metadata, in nats."""
    nats = 0.0 if walk.rules.physical is not None else -sum_plogp(float_vec(walk.node_flow))
    if walk.rules.physical is walk.rules.metadata is None:
        return nats
    return nats + float(float_array(symbols_of(walk, module_of, count, flows=False).cost).sum())


def savings_of(bits: float, one_level: float) -> float:
    """The fraction of the one-level codelength that a solution saves."""
    return 1 - bits / one_level if one_level > 0 else 0.0
