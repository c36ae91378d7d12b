"""The search, from a finished flow to a tree.

A *unit* is a node, or a group of nodes that moves as one. A *level* is the graph of such units.
Jumps, states, layers and metadata are *symbols* that units hold (`objective/symbols.py`).
The one basic step (`moves.py`) takes a unit to the neighbouring module that shortens the code most.

1. `sketch` moves the nodes, from modules of their own into small, safe parts.
2. `flat` makes the parts units, merges them level by level (`flat.py`), and moves the nodes again.
3. `multilevel` stacks layers above a solution and searches inside its modules (`multilevel.py`).
4. `recombined` takes the better regions of two solutions, and moves the pieces that they agree on.
"""

import math
from typing import Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import (
    Indices,
    filled,
    index_array,
    index_vec,
    intersection,
    of_parts,
    renumber,
    zeros,
)
from multifocal.core.context import Context
from multifocal.core.flow.walk import Walk
from multifocal.core.search.connection import components, connected_pieces, connected_tree
from multifocal.core.search.crossover import crossover
from multifocal.core.search.flat import (
    anneal_and_merge,
    collapse_components,
    merge,
    settled,
    shake,
    split_and_move,
)
from multifocal.core.search.hierarchy import hierarchy_of, pruned
from multifocal.core.search.level import contract, filled_level, node_level
from multifocal.core.search.modules import Modules, partition, singletons
from multifocal.core.search.moves import move_all_units, move_units, stir
from multifocal.core.search.multilevel import refine_above, regroup
from multifocal.core.search.relocation import relocate
from multifocal.core.tree import Tree, inside_components

# The index codebook is dearest at the start, so early merges look better than they end up being.
CAUTION_PER_LOG_NODES: Final = 0.4
MOST_CAUTION: Final = 4.0
SMALL_PART: Final = 2.8  # nodes, on average
SLIGHT_GAIN: Final = 0.005  # nats
GREAT_GAIN: Final = 0.1


@final
class Sketch:
    """The nodes' parts, and each node's patience with its own (see `move_units`)."""

    def __init__(self, part_of: vec[i32], patience: vec[float], isolated: i64) -> None:
        self.part_of = part_of
        self.count: i64 = len(renumber(part_of, 2 * len(part_of)))
        self.patience = patience
        # As on roads and grids. Most is then left to the merges, and those overshoot.
        linked, parts = len(part_of) - isolated, self.count - isolated
        self.has_small_parts = float(linked) < SMALL_PART * float(parts)


@final
class Search:
    """The steps of a search on one flow at a time."""

    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.nodes = node_level(walk)
        self.found_components = filled(0, 0)
        # Jumps and shared codewords hold together what no link does.
        self.may_span: bool = walk.jump_flow is not None or walk.rules.physical is not None

    def take_walk(self, walk: Walk) -> None:
        """Go on to another flow over the same links, in the same memory."""
        self.walk = walk
        self.nodes = filled_level(walk, self.nodes.start, self.nodes.neighbor, self.nodes.flow)

    def sketch(self, context: Context, bold: bool = False) -> Sketch:
        """Parts for `flat` to start from, on this flow or another over the same links.

        A bold sketch also makes moves that don't pay, and so finds groups that pay only whole.
        """
        caution = min(MOST_CAUTION, CAUTION_PER_LOG_NODES * math.log(float(self.nodes.size)))
        if bold:
            caution = -float(1 << context.below(6))
        # Symbols matter little to small parts, and would cost the most here.
        nodes = self.nodes if context.thorough else self.nodes.without_symbols()
        modules, patience = singletons(nodes), zeros(nodes.size)
        move_units(modules, context, patience, caution)
        for node in range(self.nodes.size):
            stir(patience, nodes, node)
        return Sketch(modules.module_of, patience, self.nodes.isolated())

    def adopted(self, sketch: Sketch) -> Sketch:
        """For a sketch of another model on these nodes: with no node's place taken for granted."""
        return Sketch(sketch.part_of, zeros(self.nodes.size), self.nodes.isolated())

    def loosened(self, sketch: Sketch) -> Sketch:
        """For times shorter than the sketch's: without the parts that don't pay here."""
        parts = partition(self.nodes, sketch.part_of, sketch.count)
        part_of = crossover(parts, singletons(self.nodes))
        return Sketch(part_of, zeros(self.nodes.size), self.nodes.isolated())

    def flat(self, sketch: Sketch, context: Context, split: bool) -> Tree:
        """A two-level solution. To `split` its modules again takes half as long as the rest."""
        parts = contract(self.nodes, sketch.part_of, sketch.count, context)
        modules = anneal_and_merge(parts, self.nodes.mean_time(), context)
        if split:
            modules = split_and_move(modules.on_units(self.nodes, sketch.part_of), context)
        else:
            modules = settled(modules, self.nodes, sketch.part_of, context, sketch.patience[:])
        return self.finished(modules)

    def flat_from(self, start: Tree, context: Context) -> Tree:
        """No worse than the finest level of `start`, once that is cut between components."""
        labels = intersection(index_vec(start.module_of), self.component_of())
        modules = merge(partition(self.nodes, labels, self.nodes.size), context)
        return self.finished(split_and_move(modules, context))

    def recombined(self, best: Tree, other: Tree, context: Context) -> Tree:
        """A flat solution from two."""
        one, two = index_vec(best.module_of), index_vec(other.module_of)
        piece_of = intersection(one, two)
        count = len(renumber(piece_of, len(piece_of)))
        pieces = contract(self.nodes, piece_of, count, context)
        first = partition(pieces, of_parts(one, piece_of, count), count)
        second = split_and_move(partition(pieces, of_parts(two, piece_of, count), count), context)
        modules = partition(pieces, crossover(first, second), len(first.size) + len(second.size))
        move_all_units(modules, context)
        return self.finished(split_and_move(modules.on_units(self.nodes, piece_of), context))

    def shaken(self, start: Tree, context: Context, times: i64) -> Tree:
        """A flat solution no worse than `start`. It finds what takes several moves at once."""
        modules = partition(self.nodes, index_vec(start.module_of), len(start.parent))
        for _ in range(times):
            modules = shake(modules, context)
        return self.finished(modules)

    def multilevel(self, start: Tree, context: Context, rounds: i64) -> Tree:
        """A tree no worse than `start`, once that is cut between components.

        Rounds take turns, ending with the first kind: to look for submodules inside each finest
        module, and to search afresh for the finest modules inside their parents.
        """
        nodes = self.nodes
        start = inside_components(start, self.components())
        home = index_vec(start.module_of + 1)
        tree = hierarchy_of(self.walk, start, home)
        gain = refine_above(tree, nodes, home, context, False)
        if gain > GREAT_GAIN:  # many layers, each built without knowing of those above it
            refine_above(tree, nodes, home, context, False)
        for rounds_left in range(rounds, 0, -1):
            inside = rounds_left % 2 == 1
            gain += regroup(tree, nodes, home, context, are_nodes=True, inside=inside)
            if gain < SLIGHT_GAIN and rounds == 1:
                break  # the network has no hierarchy to refine
            refine_above(tree, nodes, home, context, not inside)
            relocate(tree, nodes, home, context)
        finished = pruned(tree, home, nodes.symbols)
        if self.may_span:
            return finished
        connected = connected_tree(nodes, finished, context)
        return finished if connected is finished else self.pruned(connected)

    def pruned(self, start: Tree) -> Tree:
        """Without the modules that don't pay."""
        start = inside_components(start, self.components())
        home = index_vec(start.module_of + 1)
        return pruned(hierarchy_of(self.walk, start, home), home, self.nodes.symbols)

    def components(self) -> Indices:
        return index_array(self.component_of())

    def component_of(self) -> vec[i32]:
        if len(self.found_components) == 0:
            self.found_components = components(self.nodes)
        return self.found_components

    def finished(self, modules: Modules) -> Tree:
        labels = collapse_components(modules, self.component_of())
        return _flat_tree(labels if self.may_span else connected_pieces(self.nodes, labels))


def _flat_tree(labels: vec[i32]) -> Tree:
    count = len(renumber(labels, len(labels)))
    return Tree(index_array(labels), np.full(count, -1, dtype=np.int32))
