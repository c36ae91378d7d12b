"""What stays fixed while the results change: positions, and the scales of sizes and widths.

Sizes are in the pixels of a nominal page that the network just fills. Whoever draws the scene
multiplies them by the size of its own page.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.spatial import KDTree

from multifocal.adapters.edge_list import Floats
from multifocal.core.network import Network
from multifocal.options import real_number
from multifocal.viewer.frame import Frame
from multifocal.viewer.layout import layout
from multifocal.viewer.marks import Marks, module_marks, node_marks
from multifocal.viewer.nodes import Positions, given_positions

ColourBy = Literal["community", "time"]

PAGE = np.array([700.0, 480.0])
#: The share of the page that links may cover at constant time 1.
INK = 0.18
LEAST_OPACITY = 0.15
SAMPLE = 2000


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


class Scene:
    """The positions and scales that suit a first frame, with widths that suit `base_time`."""

    def __init__(
        self,
        frame: Frame,
        pos: Positions = None,
        node_scale: float = 1,
        link_scale: float = 1,
        base_time: float = 1,
    ) -> None:
        self._frame = frame
        of_links = _factor("link_scale", link_scale) / base_time
        self._factors = _factor("node_scale", node_scale), of_links
        position = given_positions(frame.result.prepared, pos)
        if position is None:
            position = layout(frame.walk.network, [level.community for level in frame.levels])
        #: In the user's own units, and the core's order.
        self.position = position
        low, high = (position.min(0), position.max(0)) if len(position) else np.zeros((2, 2))
        self.centre: Floats = low / 2 + high / 2
        #: The user's units in a pixel.
        self.unit = float(((high - low) / PAGE).max()) or 1.0
        self._extent: Floats = (high - low) / self.unit

    @cached_property
    def node_scale(self) -> Scale:
        largest = float(np.interp(len(self.position), [20, 60], [28, 22]))
        return self._scale(node_marks(self._frame, self.position), largest)

    @cached_property
    def map_scale(self) -> Scale:
        """The scale of the map of modules, and of the nodes that are opened in it."""
        modules = module_marks(node_marks(self._frame, self.position))
        return self._scale(modules, largest_radius=34, least_cover=0.08)

    @cached_property
    def size(self) -> Floats:
        """The width and height in pixels, with a margin for the discs at the edge."""
        margin = self.node_scale.radii(self._frame.walk.node_flow).max(initial=0)
        size: Floats = np.maximum(self._extent + 2 * margin + 30, PAGE * 0.25)
        return size

    def _scale(self, marks: Marks, largest_radius: float, least_cover: float = 0.04) -> Scale:
        count = len(marks.flow)
        position = (marks.position - self.centre) / self.unit
        visited = int(np.count_nonzero(marks.flow)) or 1
        # Coordinates can crowd most nodes into a corner, and those elsewhere must still show.
        floor = math.sqrt(least_cover * PAGE.prod() / math.pi / max(count, 1))
        typical = min(max(0.28 * _spacing(position), floor), largest_radius * 0.68)
        radius = typical * math.sqrt(visited)
        radius = min(radius, largest_radius / math.sqrt(marks.flow.max(initial=0) or 1))

        width = 1.0
        if len(marks.link_flow):
            some = slice(None, None, 1 + len(marks.link_flow) // (20 * SAMPLE))
            length = np.hypot(*(position[marks.source[some]] - position[marks.target[some]]).T)
            ink = (length * marks.link_flow[some]).mean() * len(marks.link_flow)
            width = min(
                min(0.55 * typical, 0.15 * largest_radius) / marks.link_flow.mean(),
                0.5 * largest_radius / marks.link_flow.max(),
                INK * np.maximum(self._extent, 50).prod() / max(ink, 1e-300),
            )
        of_nodes, of_links = self._factors
        least = min(0.45 * typical, 4.5) if marks.is_feature.any() else min(0.35 * typical, 2.5)
        return Scale(float(radius * of_nodes), least * of_nodes, float(width * of_links))


def is_large(network: Network) -> bool:
    """Tell whether single nodes would be lost in the picture of the whole."""
    return network.num_nodes > 10_000 or network.num_links > 50_000


def opacity(support: Floats) -> Floats:
    """Nodes without a support are opaque, and those with the least still show."""
    return LEAST_OPACITY + (1 - LEAST_OPACITY) * np.nan_to_num(support, nan=1.0)


def checked_colour_by(value: object) -> ColourBy:
    if value == "community":
        return "community"
    if value == "time":
        return "time"
    raise ValueError(f"colour_by must be 'community' or 'time', not {value!r}")


def _factor(name: str, value: object) -> float:
    if not 0 < (factor := real_number(name, value)) < math.inf:
        raise ValueError(f"{name} must be above 0 and finite, not {value!r}")
    return factor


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
