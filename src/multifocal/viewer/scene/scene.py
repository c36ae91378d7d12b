"""What stays fixed while the results change: positions, and the scales of sizes and widths.

Sizes are in the pixels of a nominal page that the network just fills. Whoever draws the scene
multiplies them by the size of its own page.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.spatial import KDTree

from multifocal.checks import flag, real_number
from multifocal.core.arrays import Floats
from multifocal.viewer.layout import layout
from multifocal.viewer.scene.coordinates import Coordinates, Positions, given_coordinates
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.marks import Marks, module_marks, node_marks, without_features

ColourBy = Literal["community", "time"]

PAGE = np.array([700.0, 480.0])
#: The share of the page that links may cover at constant time 1.
INK = 0.18
#: Links widen with their mean Markov time up to this. Any wider, they would swallow the nodes.
LONGEST_MEAN_TIME = 3.0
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
    """The positions and scales that suit a first frame."""

    def __init__(
        self,
        frame: Frame,
        pos: Positions = None,
        node_scale: float = 1,
        link_scale: float = 1,
        geographic: bool | None = None,
    ) -> None:
        self._frame = frame
        self._factors = _factor("node_scale", node_scale), _factor("link_scale", link_scale)
        geographic = None if geographic is None else flag("geographic", geographic)
        coordinates = given_coordinates(frame.result.found.problem, pos, geographic) or Coordinates(
            layout(frame.walk.network, [level.community for level in frame.levels])
        )
        #: In the user's own units.
        self.position = position = coordinates.position
        self.aspect, self.hides_features = coordinates.aspect, coordinates.hides_features
        low, high = (position.min(0), position.max(0)) if len(position) else np.zeros((2, 2))
        self.centre: Floats = low / 2 + high / 2
        stretch = np.array([1, self.aspect])
        #: The user's units in a pixel, along each axis.
        self.unit: Floats = (((high - low) * stretch / PAGE).max() or 1.0) / stretch
        self._extent: Floats = (high - low) / self.unit

    def marks(self, frame: Frame, modules: bool = False) -> Marks:
        """Return what there is to draw of a frame: its nodes, or its map of modules."""
        nodes = node_marks(frame, self.position)
        if modules:
            return module_marks(nodes)
        return without_features(nodes) if self.hides_features else nodes

    @property
    def is_large(self) -> bool:
        """Whether single nodes would be lost in the picture of the whole."""
        network = self._frame.walk.network
        is_large = network.num_nodes > 10_000 or network.num_links > 50_000
        return is_large and not self.hides_features

    @cached_property
    def node_scale(self) -> Scale:
        nodes = self.marks(self._frame)
        largest = float(np.interp(len(nodes.flow), [20, 60], [28, 22]))
        if not self.hides_features:
            return self._scale(nodes, largest)
        # Regions have no links to leave room for, and the poorest must still show its colour.
        room = np.clip(0.55 * _spacing((nodes.position - self.centre) / self.unit), 3, largest)
        radius = float(room) * self._factors[0]
        return Scale(radius / math.sqrt(nodes.flow.max(initial=0) or 1), 0.7 * radius, 1.0)

    @cached_property
    def map_scale(self) -> Scale:
        """The scale of the map of modules, and of the nodes that are opened in it."""
        modules = self.marks(self._frame, modules=True)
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


def thinning(mean_times: Iterable[float]) -> float:
    """Return the factor on all widths in pictures whose links have these mean times."""
    return LONGEST_MEAN_TIME / max(LONGEST_MEAN_TIME, *mean_times)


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
