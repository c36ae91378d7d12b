"""Write Infomap's .tree, .ftree and .clu."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.ends import distinct_ids
from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.core.arrays import Floats, Integers
from multifocal.core.objective.map_equation import module_flows
from multifocal.core.search.task import score
from multifocal.core.tree import flat_tree, lineages
from multifocal.formats.node_ids import NodeIds, node_ids, order_checksum, spelled
from multifocal.formats.partition_rows import FORMAT_VERSION, Rows
from multifocal.formats.text.names import escaped
from multifocal.problem.problem import Problem
from multifocal.results.aggregates import flow_between, whole_link_flow
from multifocal.results.communities import Communities
from multifocal.results.levels import module_paths

VERSION_LINE = "# multifocal format "
ORDER_LINE = "# node order "
#: Network Navigator fails on a name that is empty.
NO_NAME = " "
TEXT_LABELS_LINE = "# labels are text"
VERTEX_IDS_LINE = "# ids are places in that order, from 0"


def is_of_first_release(rows: Rows) -> bool:
    """Tell whether 0.1.0 wrote a file. It had no `NO_NAME`, and no `VERTEX_IDS_LINE`."""
    return any(comment.startswith(VERSION_LINE) for comment in rows.comments[:1])


def clu_lines(result: Communities) -> Iterator[str]:
    """Spell the result's level."""
    found, nodes = result.found, result.columns.nodes
    bits = result.codelength
    if result.depth > 1:
        bits = score(found.problem.walk, found.task, flat_tree(found.community)).codelength
    numbering = _numbering(found.problem)
    yield from _header(result, 1, len(result), bits)
    if numbering.by_order or nodes.names is not None:
        yield ORDER_LINE + order_checksum(nodes.names_or_labels)
    if nodes.names is not None and numbering.ids == list(range(len(nodes))):
        yield VERTEX_IDS_LINE
    yield f"# module level {result.level}"
    yield "# node_id module flow"
    community, flow = result.columns.community, result.columns.flow
    order = np.lexsort((-flow, community))
    rows = zip(order.tolist(), (community[order] + 1).tolist(), flow[order].tolist(), strict=True)
    for node, module, node_flow in rows:
        yield f"{numbering.ids[node]} {module} {node_flow:.12g}"


def tree_lines(result: Communities) -> Iterator[str]:
    """Spell the whole tree."""
    return _Outline(result).node_lines()


def ftree_lines(result: Communities) -> Iterator[str]:
    """Spell the whole tree, and the links between each module's children."""
    outline = _Outline(result)
    yield from outline.node_lines()
    yield from outline.link_lines()


def _numbering(problem: Problem) -> NodeIds:
    """The ids are in the graph's order, which may be what gives them."""
    labels = problem.edges.nodes.labels
    return node_ids(labels, problem.attributes.column(IDS_KEY, labels))


def _header(result: Communities, depth: int, top_modules: int, bits: float) -> Iterator[str]:
    problem = result.found.problem
    model, edges, one_level = problem.model, problem.edges, result.one_level_codelength
    # Infomap's parser takes the first two lines for a version and a command line.
    yield f"# v{FORMAT_VERSION}.0.0 of multifocal's format"
    yield f"{VERSION_LINE}{FORMAT_VERSION}, encoding: utf-8"
    yield f"# partitioned into {depth + 1} levels with {top_modules} top modules"
    yield f"# codelength {bits!r} bits"
    yield f"# relative codelength savings {100 * (1 - bits / one_level) if one_level else 0:g}%"
    yield f"# flow model {'directed' if edges.directed else 'undirected'}"
    if edges.directed:
        yield f"# teleportation probability {model['teleportation_probability']!r}"
    yield f"# markov time {result.markov_time!r}"
    if math.isinf(result.damping):
        yield "# variable markov time off"
    else:
        yield f"# variable markov time with damping {result.damping!r}"
    yield f"# weights {escaped(edges.weighted_by or 'none')}"
    yield f"# self-links {'kept' if model['self_loops'] else 'dropped'}"
    if edges.is_feature is not None:
        yield f"# bipartite with {edges.is_feature.sum()} features"


class _Outline:
    """A tree in which each node and module has a place among its siblings, from 1 by flow."""

    def __init__(self, result: Communities) -> None:
        self.result = result
        self.problem = result.found.problem
        self.tree = tree = result.found.tree
        self.paths = module_paths(tree) + 1
        self.path_texts = [":".join(map(str, filter(None, row))) for row in self.paths.tolist()]
        #: The modules depth first, and the nodes in the order of their modules.
        self.modules = np.lexsort(self.paths.T[::-1])
        visit = np.argsort(self.modules).take(tree.module_of)
        self.nodes = np.lexsort((-self.problem.walk.node_flow, visit))
        visits = visit[self.nodes]
        self.node_place = np.empty(len(visits), np.int64)
        self.node_place[self.nodes] = np.arange(len(visits)) - np.searchsorted(visits, visits) + 1

    def node_lines(self) -> Iterator[str]:
        result, problem, nodes = self.result, self.problem, self.nodes
        top_modules = int((self.tree.parent < 0).sum())
        yield from _header(result, result.depth, top_modules, result.codelength)
        names, ids = problem.nodes.names, problem.nodes.listed_inward(_numbering(problem).ids)
        if all(isinstance(name, str) for name in names):
            yield TEXT_LABELS_LINE
        yield "# path flow name node_id"
        columns = self.tree.module_of, self.node_place, problem.walk.node_flow
        for module, place, flow, node in zip(
            *(c[nodes].tolist() for c in columns), nodes.tolist(), strict=True
        ):
            name = escaped(spelled(names[node]))
            name = "&#32;" if name == NO_NAME else name or NO_NAME
            yield f'{self.path_texts[module]}:{place} {flow:.12g} "{name}" {ids[node]}'

    def link_lines(self) -> Iterator[str]:
        tree, directed = self.tree, self.problem.network.directed
        scaled = self.result.found.task.scaled(self.problem.walk)
        _, enter, exit = module_flows(scaled, tree)
        # From here on the root is 0, and module m is m + 1.
        slots = len(tree.parent) + 1
        children = np.bincount(np.append(tree.parent, tree.module_of) + 1, minlength=slots)
        within, source, target = self._as_siblings()
        first_child = np.cumsum(children) - children
        branches = first_child[within] + source - 1, first_child[within] + target - 1
        links = flow_between(*branches, whole_link_flow(scaled), max(children.sum(), 1), directed)
        parent = np.arange(slots).repeat(children).take(links.row)
        before = first_child[parent] - 1
        rows = _link_rows(links.row - before, links.col - before, links.data)
        sizes = np.bincount(parent, minlength=slots)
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

    def _as_siblings(self) -> tuple[Integers, Integers, Integers]:
        """For each link: the smallest module that holds both ends, and their branches' places."""
        network, tree = self.problem.network, self.tree
        left, entered = tree.module_of[network.source], tree.module_of[network.target]
        within = left.astype(np.int64) + 1
        source, target = self.node_place[network.source], self.node_place[network.target]
        # From the bottom up, so that the highest level at which the ends part has the last word.
        for modules, places in zip(lineages(tree).T[::-1], self.paths.T[::-1], strict=True):
            apart = np.flatnonzero(modules[left] != modules[entered])
            within[apart] = tree.parent[modules[left[apart]]] + 1
            source[apart], target[apart] = places[left[apart]], places[entered[apart]]
        return within, source, target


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
