"""Keep things apart: points in a disc, discs that overlap, and components on the page."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial import KDTree

from multifocal.core.arrays import Floats, Indices

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
PAGE_ASPECT = 1.5
BLOCK_ASPECT = 5
COMPONENT_GAP = 1.1


def sunflower(rank: NDArray[Any]) -> Floats:
    """Return the points of these ranks in a spiral that fills a disc, about 1 apart."""
    radius, angle = 0.6 * np.sqrt(rank + 0.5), GOLDEN_ANGLE * rank
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


class Contacts:
    """The pairs of discs that are near enough to touch. Strangers keep a wider berth."""

    def __init__(
        self, position: Floats, radius: Floats, community: Indices, berth: float = 1.0
    ) -> None:
        tree = KDTree(position, balanced_tree=False, compact_nodes=False)
        usual = float(np.quantile(radius, 0.9))
        reach = 2.2 * berth
        pairs = tree.query_pairs(reach * usual, output_type="ndarray")
        pairs = pairs[np.maximum(radius[pairs[:, 0]], radius[pairs[:, 1]]) <= usual]
        # The few large discs look around for themselves, so that the rest needn't look so far.
        large = np.flatnonzero(radius > usual)
        around = tree.query_ball_point(position[large], reach * radius[large], return_sorted=False)
        first = np.repeat(large, np.fromiter(map(len, around), np.intp, len(large)))
        second = np.fromiter(chain.from_iterable(around), np.intp, len(first))
        once = (radius[second] < radius[first]) | (
            (radius[second] == radius[first]) & (second < first)
        )
        self.first = np.concatenate([pairs[:, 0], first[once]])
        self.second = np.concatenate([pairs[:, 1], second[once]])
        one, other = radius[self.first], radius[self.second]
        strangers = community[self.first] != community[self.second]
        self.distance = one + other + strangers * (2 * (berth - 1)) * np.minimum(one, other)
        #: The part of a push that the first disc takes: the lighter one yields.
        self.share = other**2 / (one**2 + other**2)

    def push_apart(self, position: Floats) -> bool:
        """Move overlapping discs some way out of each other, in place. Say if there were any."""
        points = position.view(np.complex128)[:, 0]
        offset = points.take(self.first) - points.take(self.second)
        gap = np.abs(offset)
        close = np.flatnonzero(gap < self.distance)
        push = offset[close] * (self.distance[close] / np.maximum(gap[close], 1e-9) - 1)
        first, second, share = self.first[close], self.second[close], self.share[close]
        count = len(points)
        # Many pushes at once would overshoot.
        crowd = np.bincount(first, share, count) + np.bincount(second, 1 - share, count)
        damping = 1 / np.sqrt(np.maximum(crowd, 1))
        for axis, along in enumerate((push.real, push.imag)):
            taken = along * share
            moved = np.bincount(first, taken, count) + np.bincount(second, taken - along, count)
            position[:, axis] += moved * damping
        return bool((gap[close] < 0.97 * self.distance[close]).any())


def node_room(links: sparse.csr_array) -> Floats:
    """Return the radius that each node needs, where neighbours are about 1 apart."""
    strength = links.sum(axis=1).astype(np.float64)
    radius: Floats = 0.26 + 0.17 * np.sqrt(strength / strength.mean())
    return radius


def separate(position: Floats, radius: Floats, community: Indices, rounds: int) -> None:
    """Remove overlaps between discs, in place."""
    for _ in range(rounds):
        contacts = Contacts(position, radius, community)
        if not contacts.push_apart(position):
            return
        for _ in range(3):
            contacts.push_apart(position)


def packed(position: Floats, component: Indices) -> Floats:
    """Set the components' boxes side by side in columns, the tallest first."""
    count = int(component.max(initial=0)) + 1
    if count == 1:
        return position
    low, high = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    for axis in range(2):
        np.minimum.at(low[:, axis], component, position[:, axis])
        np.maximum.at(high[:, axis], component, position[:, axis])
    size = high - low + COMPONENT_GAP
    order = np.lexsort((-size[:, 0], -size[:, 1].round(6)))
    area, tallest = size.prod(axis=1), size[order[0], 1]
    column_height = np.sqrt(area.sum() / PAGE_ASPECT)
    if column_height < 1.3 * tallest:
        # One component fills the page, and the rest form a block beside it.
        rest = np.sqrt(BLOCK_ASPECT * (area.sum() - area[order[0]]))
        column_height = np.clip(rest, size[order[1], 1], tallest)
    corners = []
    left = top = column_width = 0.0
    for width, height in size[order].tolist():
        if top and top + height > column_height * 1.001:
            left, top, column_width = left + column_width, 0.0, 0.0
        corners.append((left, -top - height))
        top, column_width = top + height, max(column_width, width)
    shift = np.empty((count, 2))
    shift[order] = corners
    moved: Floats = position + (shift - low)[component]
    return moved
