"""Write Infomap's .tree, .ftree and .clu."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from multifocal.adapters.known_attributes import IDS_KEY, LAYER, PHYSICAL
from multifocal.core.arrays import Indices
from multifocal.core.batches import sum_by
from multifocal.core.network import link_keys
from multifocal.core.search.task import score
from multifocal.core.tree import flat_tree
from multifocal.formats.infomap.header import (
    LAYER_LINE,
    NO_NAME,
    ORDER_LINE,
    PHYSICAL_LINE,
    STATE_LINE,
    STATE_NAMES_LINE,
    TEXT_LABELS_LINE,
    VERTEX_IDS_LINE,
    header,
)
from multifocal.formats.infomap.outline import Outline
from multifocal.formats.node_ids import node_ids, order_checksum, spelled
from multifocal.formats.states import Groups, groups_of
from multifocal.formats.text.names import escaped
from multifocal.problem.problem import Problem
from multifocal.results.communities import Communities


class _Leaves:
    """A file's rows: the nodes or the states, or else each physical node in each of its modules."""

    def __init__(self, problem: Problem, module_of: Indices, states: bool) -> None:
        groups, given = groups_of(problem), problem.edges.nodes
        # The ids are in the graph's order, which may be what gives them.
        in_layers = problem.edges.kind == "layers"
        file_ids = None if in_layers else problem.attributes.column(IDS_KEY, given.labels)
        numbering = node_ids(given.labels, file_ids)
        #: For each node: its leaf. For each leaf: one of its nodes.
        self.leaf_of = self.node = np.arange(len(given), dtype=np.int32)
        #: For each node: its name, and its id in each column.
        self.names: Sequence[Any] = problem.nodes.names
        self.ids = {"state_id" if groups else "node_id": problem.nodes.listed_inward(numbering.ids)}
        #: What a file without names must say, where its ids depend on the order of the nodes.
        self.order: list[str] = []
        if numbering.by_order or given.names is not None:
            self.order.append(ORDER_LINE + order_checksum(given.names_or_labels))
        if given.names is not None and numbering.ids == list(range(len(given))):
            self.order.append(VERTEX_IDS_LINE)
        self.comments: list[str] = []
        if groups:
            self._add_groups(groups, module_of, states)
        self.module = module_of[self.node]
        self.flow = sum_by(self.leaf_of, problem.walk.node_flow, len(self.node))

    def _add_groups(self, groups: dict[str, Groups], module_of: Indices, states: bool) -> None:
        nodes, layers = groups[PHYSICAL], groups.get(LAYER)
        numbering = nodes.numbering()
        self.ids["node_id"] = nodes.spread(numbering.ids)
        self.comments += ["# higher order", STATE_LINE if states else PHYSICAL_LINE]
        if layers or not states:  # such a file is read by its physical nodes
            self.order = [ORDER_LINE + order_checksum(nodes.labels)] * numbering.by_order
        if states and not layers and self.order:
            self.comments.append(STATE_NAMES_LINE)  # nothing else tells which state is which
        else:
            self.names = nodes.spread(nodes.labels)
        if not states:
            del self.ids["state_id"]
            keys = link_keys(nodes.places, module_of)
            _, first, leaf_of = np.unique(keys, return_index=True, return_inverse=True)
            self.node, self.leaf_of = first.astype(np.int32), leaf_of.astype(np.int32)
        elif layers:
            self.ids["layer_id"] = layers.spread(ids := layers.numbering().ids)
            for id_, label in zip(ids, layers.labels, strict=True):
                if id_ != label:
                    self.comments.append(f"{LAYER_LINE}{id_} {_quoted(label)}")

    def spelled_ids(self, columns: Sequence[str]) -> Sequence[Any]:
        """Return each node's ids in some columns, each after a space."""
        rows = zip(*(self.ids[column] for column in columns), strict=True)
        return list(map((" %d" * len(columns)).__mod__, rows)) or [""] * len(self.leaf_of)


def clu_lines(result: Communities, states: bool) -> Iterator[str]:
    """Spell the result's level."""
    found, bits = result.found, result.codelength
    if result.depth > 1:
        bits = score(found.problem.walk, found.task, flat_tree(found.community)).codelength
    leaves = _Leaves(found.problem, found.community, states)
    yield from header(result, 1, len(result), bits)
    yield from leaves.comments
    yield from leaves.order
    yield f"# module level {result.level}"
    first, *others = leaves.ids
    yield " ".join(["#", first, "module flow", *others])
    ids, more = leaves.ids[first], leaves.spelled_ids(others)
    order = np.lexsort((found.problem.nodes.places_of(leaves.node), -leaves.flow, leaves.module))
    columns = leaves.node, leaves.module + 1, leaves.flow
    for node, module, flow in zip(*(c[order].tolist() for c in columns), strict=True):
        yield f"{ids[node]} {module} {flow:.12g}{more[node]}"


def tree_lines(result: Communities, states: bool, with_links: bool = False) -> Iterator[str]:
    """Spell the whole tree, and for an .ftree the links between each module's children."""
    found = result.found
    leaves = _Leaves(found.problem, found.tree.module_of, states)
    outline = Outline(found.tree, leaves.module, leaves.flow)
    top_modules = int((found.tree.parent < 0).sum())
    yield from header(result, result.depth, top_modules, result.codelength)
    yield from leaves.comments
    names, ids = leaves.names, leaves.spelled_ids(list(leaves.ids))
    if all(isinstance(name, str) for name in names):
        yield TEXT_LABELS_LINE
    yield " ".join(["# path flow name", *leaves.ids])
    columns = leaves.module, outline.leaf_place, leaves.flow, leaves.node
    for module, place, flow, node in zip(
        *(c[outline.leaves].tolist() for c in columns), strict=True
    ):
        yield f"{outline.path_texts[module]}:{place} {flow:.12g} {_quoted(names[node])}{ids[node]}"
    if with_links:
        yield from outline.link_lines(found.task.scaled(found.problem.walk), leaves.leaf_of)


def _quoted(label: Any) -> str:
    name = escaped(spelled(label))
    return '"&#32;"' if name == NO_NAME else f'"{name or NO_NAME}"'
