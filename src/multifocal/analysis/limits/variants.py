"""Crosses between a planted partition and found ones.

A limit is where two nearly equal solutions change places, so it is only as exact as the search is
good at both. These crosses are the near misses that a search from scratch tends to overlook, such
as one clique that falls apart while its equals stay whole.
"""

from __future__ import annotations

import numpy as np

from multifocal.analysis.runs import connected
from multifocal.core.arrays import Floats
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.codebook import module_cost, plogp
from multifocal.core.objective.map_equation import ModuleFlows, module_flows
from multifocal.core.tree import Tree, flat_tree


class Variants:
    """Solutions that merge no planted communities, and solutions that split none."""

    def __init__(self, planted: Tree) -> None:
        self.planted = planted
        self.unmerged, self.unsplit = {b"": planted}, {b"": planted}

    def learn_from(self, found: Tree) -> None:
        for trees, tree in ((self.unmerged, self._cut(found)), (self.unsplit, self._joined(found))):
            trees[tree.module_of.tobytes()] = tree

    def partly_split(self, found: Tree, flow: Walk) -> Tree:
        """Split the planted communities as `found` does, but only where that pays."""
        return _mixed(self.planted, self._cut(found), flow, from_coarse=True)

    def partly_merged(self, found: Tree, flow: Walk) -> Tree:
        """Merge the planted communities as `found` does, but only where that pays."""
        return _mixed(self._joined(found), self.planted, flow, from_coarse=False)

    def _cut(self, found: Tree) -> Tree:
        count = len(self.planted.parent)
        return flat_tree(found.module_of.astype(np.int64) * count + self.planted.module_of)

    def _joined(self, found: Tree) -> Tree:
        planted, offset = self.planted.module_of, len(found.module_of)
        return flat_tree(connected(2 * offset, planted, offset + found.module_of)[planted])


def _mixed(coarse: Tree, fine: Tree, flow: Walk, from_coarse: bool) -> Tree:
    """Start from one of two nested partitions, and take over the other's parts that pay."""
    whole, pieces = module_flows(flow, coarse), module_flows(flow, fine)
    owner = np.empty(len(fine.parent), np.int32)
    owner[fine.module_of] = coarse.module_of
    sign, index = (1, whole.enter.sum()) if from_coarse else (-1, pieces.enter.sum())
    own_cost = sign * (np.bincount(owner, _costs(pieces)) - _costs(whole))
    entries = sign * (np.bincount(owner, pieces.enter) - whole.enter)
    is_whole = np.full(len(coarse.parent), from_coarse)
    # Each change alters what the index codebook charges for the next, so they are taken in turn.
    for module in np.argsort(np.abs(entries), kind="stable").tolist():
        if own_cost[module] + plogp(index + entries[module]) - plogp(index) < 0:
            index += entries[module]
            is_whole[module] = not from_coarse
    return flat_tree(np.where(is_whole[coarse.module_of], -1 - coarse.module_of, fine.module_of))


def _costs(modules: ModuleFlows) -> Floats:
    costs = map(module_cost, modules.enter.tolist(), modules.exit.tolist(), modules.flow.tolist())
    return np.fromiter(costs, np.float64)
