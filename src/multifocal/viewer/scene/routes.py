"""Links that follow their edges' geometry, as streets do."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from multifocal.core.arrays import Floats, Indices, Integers, Mask
from multifocal.problem.geometry import Lines
from multifocal.problem.problem import Problem

#: In pixels. A line that ends further from its nodes is in other coordinates than they are.
NEAR = 8
#: In pixels: the way of a self-loop that has no geometry.
_TURN = np.linspace(0, 2 * np.pi, 13)
_RING = 3 * np.column_stack([np.sin(_TURN), 1 - np.cos(_TURN)])


@dataclass(frozen=True, eq=False)
class Routes:
    """A line for each way between two nodes. The two directions of a street share one."""

    lines: Lines
    #: Two rows: the link that runs along each line, and the one against it. Where there is only
    #: one, it stands in both.
    link: Indices
    #: Two rows: how much of those links' flow takes this line, rather than a parallel one.
    share: Floats
    #: Two rows: the nodes at which each line starts and ends.
    ends: Indices
    #: The point at which each line's longest stretch starts, where an arrowhead has room.
    longest: Integers

    def totals(self, of_links: Floats) -> Floats:
        """Turn a flow or a width for each link into one for each line."""
        totals: Floats = (self.share * of_links[self.link]).sum(axis=0)
        return totals

    def nearer_ends(self) -> Indices:
        """The node that each point belongs to."""
        line, rank = _places(self.lines.sizes)
        nodes: Indices = self.ends[(2 * rank >= self.lines.sizes[line]).astype(np.intp), line]
        return nodes


def routes_of(problem: Problem, position: Floats, unit: Floats) -> Routes | None:
    """Return None unless the edges have lines that lead from node to node at these positions."""
    if (given := problem.geometry) is None:
        return None
    edges = np.flatnonzero(problem.link_of_edge >= 0)
    link = problem.link_of_edge[edges]
    source, target = (
        problem.nodes.numbers_at(places)[edges]
        for places in (problem.edges.source, problem.edges.target)
    )
    starts, sizes, points = given.starts[edges], given.sizes[edges], given.points
    if not (has_line := sizes >= 2).any():
        return None
    tips = points[np.where(has_line, [starts, starts + sizes - 1], 0)]
    along, against = (
        np.abs((tips - position[np.stack(nodes)]) / unit).max(axis=(0, 2))
        for nodes in ((source, target), (target, source))
    )
    fits = has_line & (np.minimum(along, against) < NEAR)
    if 2 * fits.sum() < has_line.sum():
        return None

    sizes = np.where(fits, sizes, 2)
    rings = np.flatnonzero(~fits & (source == target))
    starts = np.where(fits, starts, 0)
    starts[rings], sizes[rings] = len(points) + len(_RING) * np.arange(len(rings)), len(_RING)
    points = np.vstack([points, *(position[source[rings], None] + _RING * unit)])
    ends = np.sort([source, target], axis=0)
    lines = _picked(points, starts, sizes, fits & ((against < along) != (source > target)))
    lines.points[lines.starts], lines.points[lines.starts + sizes - 1] = position[ends]

    weight = problem.edges.weight[edges]
    is_against = (source > target) & problem.network.directed
    return _merged(lines, ends, link, weight / np.bincount(link, weight)[link], is_against, unit)


def _merged(
    lines: Lines, ends: Indices, link: Indices, share: Floats, is_against: Mask, unit: Floats
) -> Routes:
    """Join the edges that take the same way, or the one on top would hide the others' width."""
    middle = np.add.reduceat(lines.points - lines.points[0], lines.starts) / unit
    ways = np.column_stack([*ends, lines.sizes, (100 * middle).round()])
    _, first, way = np.unique(ways, axis=0, return_index=True, return_inverse=True)
    place = is_against.astype(np.intp), way.ravel()
    links, shares = np.stack([link[first]] * 2), np.zeros((2, len(first)))
    links[place] = link
    np.add.at(shares, place, share)

    lines = _picked(
        lines.points, lines.starts[first], lines.sizes[first], np.zeros(len(first), bool)
    )
    length = np.hypot(*(np.diff(lines.points, axis=0, append=0) / unit).T)
    length[lines.starts + lines.sizes - 1] = -1
    longest = np.lexsort((-length, _places(lines.sizes)[0]))[lines.starts]
    return Routes(lines, links, shares, ends[:, first], longest)


def _picked(points: Floats, starts: Integers, sizes: Integers, backwards: Mask) -> Lines:
    line, rank = _places(sizes)
    rank = np.where(backwards[line], sizes[line] - 1 - rank, rank)
    return Lines(points[starts[line] + rank], sizes)


def _places(sizes: Integers) -> tuple[Integers, Integers]:
    """Each point's line, and its place in that line."""
    line = np.repeat(np.arange(len(sizes)), sizes)
    return line, np.arange(len(line)) - (np.cumsum(sizes) - sizes)[line]
