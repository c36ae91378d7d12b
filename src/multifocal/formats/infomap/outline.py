"""A tree in the order of Infomap's files, and the links between siblings that an .ftree has."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from multifocal.adapters.ends import distinct_ids
from multifocal.core.arrays import Floats, Indices, Integers, float_array, index_array
from multifocal.core.flow.steps import as_arcs
from multifocal.core.flow.walk import Walk
from multifocal.core.objective.map_equation import module_flows
from multifocal.core.objective.terms import own_links, symbols_of
from multifocal.core.tree import Tree, lineages
from multifocal.formats.graph import MAX_EXPANDED
from multifocal.results.aggregates import flow_between, whole_link_flow
from multifocal.results.levels import module_paths

_Links = tuple[Integers, Integers, Floats]


class Outline:
    """A tree in which each leaf and module has a place among its siblings, from 1 by flow."""

    def __init__(self, tree: Tree, module_of: Indices, flow: Floats) -> None:
        self.tree, self.module_of = tree, module_of
        self.paths = module_paths(tree) + 1
        self.path_texts = [":".join(map(str, filter(None, row))) for row in self.paths.tolist()]
        #: The modules depth first, and the leaves in the order of their modules.
        self.modules = np.lexsort(self.paths.T[::-1])
        visit = np.argsort(self.modules).take(module_of)
        self.leaves = np.lexsort((-flow, visit))
        visits = visit[self.leaves]
        self.leaf_place = np.empty(len(visits), np.int64)
        self.leaf_place[self.leaves] = np.arange(len(visits)) - np.searchsorted(visits, visits) + 1

    def link_lines(self, walk: Walk, leaf_of: Indices) -> Iterator[str]:
        """Jumps count in what enters and exits a module, but are no links, as in Infomap."""
        _, enter, exit = module_flows(walk, self.tree)
        # From here on the root is 0, and module m is m + 1. Their children are numbered in a row.
        slots = len(self.tree.parent) + 1
        children = np.bincount(np.append(self.tree.parent, self.module_of) + 1, minlength=slots)
        before, parent = np.cumsum(children) - children - 1, np.arange(slots).repeat(children)
        branches = self._branches(before)
        directed = walk.network.directed or walk.relaxing is not None
        parts = [_along_links(walk, branches[:, leaf_of])]
        if walk.relaxing is not None:
            parts += _relaxed(walk, leaf_of, branches, parent)
        source, target, flow = map(np.concatenate, zip(*parts, strict=True))
        links = flow_between(source, target, flow, max(len(parent), 1), directed)
        within = parent[links.row]
        rows = _link_rows(links.row - before[within], links.col - before[within], links.data)
        sizes = np.bincount(within, minlength=slots)
        ends = np.cumsum(sizes)

        def section(slot: int, heading: str) -> str:
            cells = rows[ends[slot] - sizes[slot] : ends[slot]].ravel().tolist()
            return f"*Links {heading} {sizes[slot]} {children[slot]}" + "".join(cells)

        yield f"*Links {'directed' if directed else 'undirected'}"
        yield "#*Links path enterFlow exitFlow numEdges numChildren"
        yield section(0, "root 0 0")
        for module in self.modules.tolist():
            crossing = f"{enter[module]:.12g} {exit[module]:.12g}"
            yield section(module + 1, f"{self.path_texts[module]} {crossing}")

    def _branches(self, before: Integers) -> Integers:
        """A row for each depth: the child that holds or is each leaf, and -1 below the leaf."""
        lineage, module_of = lineages(self.tree), self.module_of
        above = np.where(lineage >= 0, before[self.tree.parent[lineage] + 1] + self.paths, -1)
        branches = np.vstack([above[module_of].T, np.full(len(module_of), -1)])
        depth = np.count_nonzero(branches >= 0, axis=0)
        branches[depth, np.arange(len(depth))] = before[module_of + 1] + self.leaf_place
        return branches


def _along_links(walk: Walk, branches: Integers) -> _Links:
    """Move each link up to the two siblings at which its ends part."""
    network, flow = walk.network, whole_link_flow(walk)
    if walk.relaxing is not None:
        own = own_links(walk)
        network, link_of_arc = as_arcs(own.network)
        flow = own.link_flow[link_of_arc]
    source, target = np.zeros((2, network.num_links), np.int64)
    for branch in branches[::-1]:  # the highest level has the last word
        left, entered = branch[network.source], branch[network.target]
        apart = left != entered
        source[apart], target[apart] = left[apart], entered[apart]
    return source, target, flow


def _relaxed(walk: Walk, leaf_of: Indices, branches: Integers, parent: Integers) -> list[_Links]:
    """The steps that may change layer. They are spelled out only between siblings."""
    ports = symbols_of(walk, leaf_of, branches.shape[1])
    leaf = np.arange(branches.shape[1]).repeat(np.diff(index_array(ports.start)))
    factors = []
    for branch in branches:
        held = np.flatnonzero(branch[leaf] >= 0)
        child = branch[leaf[held]]
        keys, key = distinct_ids(
            parent[child] * len(ports.weight) + index_array(ports.symbol)[held]
        )
        amounts = (float_array(each)[held] for each in (ports.sent, ports.received))
        sent, received = (csr_array((a, (key, child)), (len(keys), len(parent))) for a in amounts)
        sent.eliminate_zeros()
        received.eliminate_zeros()
        factors.append((sent, received))
    sizes = (np.diff(a.indptr).astype(np.int64) @ np.diff(b.indptr) for a, b in factors)
    if (count := sum(sizes)) > MAX_EXPANDED:
        raise ValueError(
            f"an .ftree of these layers would have up to {count:,} links, and the limit is "
            f"{MAX_EXPANDED:,}. Write a .tree, or try states=False."
        )
    products = ((sent.T @ received).tocoo() for sent, received in factors)
    return [(each.row, each.col, each.data) for each in products]


def _link_rows(source: Integers, target: Integers, flow: Floats) -> NDArray[np.object_]:
    """Return each link's line as three texts. Each distinct number is spelled only once."""
    columns = (
        ("\n%d", *distinct_ids(source)),
        (" %d", *distinct_ids(target)),
        (" %.12g", *np.unique(flow, return_inverse=True)),
    )
    return np.column_stack(
        [
            np.array([form % value for value in distinct.tolist()], object)[place]
            for form, distinct, place in columns
        ]
    )
