"""How flow turns into the pixels of a nominal page, so that marks suit the room between nodes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import astuple, dataclass

import numpy as np
from scipy.spatial import KDTree

from multifocal.core.arrays import Floats
from multifocal.viewer.scene.marks import Marks

PAGE = np.array([700.0, 480.0])
#: The share of the page that links may cover at constant time 1.
INK = 0.18
#: Links widen with their mean Markov time up to this. Any wider, they would swallow the nodes.
LONGEST_MEAN_TIME = 3.0
LEAST_OPACITY = 0.15
#: A street with next to no flow is still part of the map.
LEAST_STREET = 0.6
SAMPLE = 2000
#: Links no longer than this many times the nodes' spacing make a map, as of roads or cables.
SHORT_LINKS = 3


@dataclass(frozen=True)
class Scale:
    """How flow turns into pixels."""

    #: A disc's radius is this times the root of its flow, but no less than `least_radius`.
    radius: float
    least_radius: float
    #: A link's width is this times its time-scaled flow.
    width: float

    def radii(self, flow: Floats) -> Floats:
        radii: Floats = np.maximum(self.radius * np.sqrt(flow), self.least_radius)
        return radii

    def times(self, of_nodes: float, of_links: float) -> Scale:
        return Scale(self.radius * of_nodes, self.least_radius * of_nodes, self.width * of_links)


#: Regions show as areas, and only the smallest as dots.
DOTS = Scale(1.0, 2.4, 1.0)


def network_scale(
    marks: Marks,
    pixels: Floats,
    extent: Floats,
    largest_radius: float,
    least_cover: float,
    is_placed: bool = False,
) -> Scale:
    """Size discs and links, the discs to cover at least a share of the page.

    `is_placed` says that the positions are the user's own.
    """
    count = len(marks.flow)
    visited = int(np.count_nonzero(marks.flow)) or 1
    # Coordinates can crowd most nodes into a corner, and those elsewhere must still show.
    floor = math.sqrt(least_cover * PAGE.prod() / math.pi / max(count, 1))
    spacing, (length, flow) = _spacing(pixels), _some_links(marks, pixels)
    typical = disc = min(max(0.28 * spacing, floor), largest_radius * 0.68)
    if is_placed and len(length) and np.median(length) < SHORT_LINKS * spacing:
        # On a map the lines show where the nodes are, and discs would hide the short ones.
        disc = min(max(0.28 * spacing, 0.6 * floor), typical)
    # One layer has only a part of the flow.
    radius = disc * math.sqrt(visited / (marks.flow.sum() or 1))
    radius = min(radius, largest_radius / math.sqrt(marks.flow.max(initial=0) or 1))

    width = 1.0
    if marks.link_flow.any():
        ink = (length * flow).mean() * len(marks.link_flow)
        width = min(
            min(0.55 * typical, 0.15 * largest_radius) / marks.link_flow.mean(),
            0.5 * largest_radius / marks.link_flow.max(),
            INK * np.maximum(extent, 50).prod() / max(ink, 1e-300),
        )
    least = min(0.45 * disc, 4.5) if marks.is_feature.any() else min(0.35 * disc, 2.5)
    return Scale(float(radius), least, float(width))


def street_scale(marks: Marks, pixels: Floats, line_flow: Floats) -> Scale:
    """Keep lines thin beside the room between crossings, and discs within the lines."""
    usual = float(np.clip(0.17 * _spacing(pixels), 0.4, 3))
    width = usual / max(line_flow.mean(), line_flow.max() / 8)
    radius = 0.5 * usual / math.sqrt(max(marks.flow.mean(), marks.flow.max() / 8))
    return Scale(radius, LEAST_STREET / 2, float(width))


def unlinked_scale(marks: Marks, pixels: Floats, largest_radius: float) -> Scale:
    """Regions have no links to leave room for, and the poorest must still show its colour."""
    radius = float(np.clip(0.55 * _spacing(pixels), 3, largest_radius))
    return Scale(radius / math.sqrt(marks.flow.max(initial=0) or 1), 0.7 * radius, 1.0)


def smallest(scales: Iterable[Scale]) -> Scale:
    """Return the scale at which no mark is larger than at any of these."""
    return Scale(*np.min([astuple(each) for each in scales], axis=0).tolist())


def thinning(mean_times: Iterable[float]) -> float:
    """Return the factor on all widths in pictures whose links have these mean times."""
    return LONGEST_MEAN_TIME / max(LONGEST_MEAN_TIME, *mean_times)


def opacity(support: Floats) -> Floats:
    """Nodes without a support are opaque, and those with the least still show."""
    return LEAST_OPACITY + (1 - LEAST_OPACITY) * np.nan_to_num(support, nan=1.0)


def _some_links(marks: Marks, pixels: Floats) -> tuple[Floats, Floats]:
    """The lengths and flows of a sample."""
    some = slice(None, None, 1 + len(marks.link_flow) // (20 * SAMPLE))
    length = np.hypot(*(pixels[marks.source[some]] - pixels[marks.target[some]]).T)
    return length, marks.link_flow[some]


def _spacing(position: Floats) -> float:
    """The usual distance to the nearest node."""
    if len(position) < 2:
        return math.inf
    # Distances shrink as the root of the density, so a sample of a large network tells them.
    stride = 1 + len(position) // (10 * SAMPLE)
    points = np.unique(position[::stride].copy().view(np.complex128)).view(np.float64)
    tree = KDTree(points.reshape(-1, 2), balanced_tree=False)
    nearest = tree.query(tree.data[:: 1 + tree.n // SAMPLE], k=[2])[0]
    return float(np.median(nearest)) / math.sqrt(stride)
