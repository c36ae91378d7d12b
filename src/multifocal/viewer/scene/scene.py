"""What stays fixed while the results change: positions, shapes, scales and the palette.

Sizes are in the pixels of a nominal page that the network just fills. Whoever draws the scene
multiplies them by the size of its own page.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from multifocal.analysis.significance.result import Significance
from multifocal.checks import flag, real_number
from multifocal.core.arrays import Floats, Indices, Integers
from multifocal.problem.problem import Problem
from multifocal.results.communities import Communities
from multifocal.viewer.layout import layout
from multifocal.viewer.scene import scale
from multifocal.viewer.scene.alluvial import Alluvial
from multifocal.viewer.scene.areas import areas_of
from multifocal.viewer.scene.colours import Colourer
from multifocal.viewer.scene.coordinates import Coordinates, Positions, given_coordinates, on_map
from multifocal.viewer.scene.marks import Marks, module_marks, node_marks, without
from multifocal.viewer.scene.palette import Colours, checked_palette
from multifocal.viewer.scene.routes import Routes, routes_of
from multifocal.viewer.scene.scale import PAGE, Scale
from multifocal.viewer.scene.touching import touching_pairs


class Scene:
    """The positions and scales that suit a first result."""

    def __init__(
        self,
        result: Communities,
        pos: Positions = None,
        *,
        node_scale: float = 1,
        link_scale: float = 1,
        geographic: bool | None = None,
        palette: Colours = None,
        regions: Any = None,
        analysis: Significance | None = None,
    ) -> None:
        self._first, problem = result, result.found.problem
        #: The one that has all the scene's nodes.
        self.problem = problem
        #: For a network that has only some of them, which they are.
        self.parts: dict[Problem, Indices] = {}
        self.diagram: Alluvial | None = None
        self._factors = _factor("node_scale", node_scale), _factor("link_scale", link_scale)
        geographic = None if geographic is None else flag("geographic", geographic)
        self.palette = checked_palette(palette)
        if regions is not None and pos is not None:
            raise TypeError("regions= gives the nodes their places, so it doesn't go with pos=")
        self.areas = areas = None if regions is None else areas_of(problem, regions, analysis)
        if areas and analysis:  # pale colours would read as low support
            self.palette = replace(self.palette, pale=())
        given = (
            on_map(problem, areas, geographic)
            if areas
            else given_coordinates(problem, pos, geographic)
        )
        self._is_given = given is not None
        coordinates = given or Coordinates(layout(problem.network, _levels(result)))
        #: In the user's own units.
        self.position = coordinates.position
        self.aspect, self.hidden = coordinates.aspect, coordinates.hidden
        self._routes: dict[Problem, Routes | None] = {}
        self._frame(np.vstack([areas.rings.points, self.position]) if areas else self.position)
        if routes := self.routes(problem):
            self._frame(np.vstack([routes.lines.points, self.position]))
        self.colourer = Colourer(self.palette, lambda: self._touching)

    def pixels(self, points: Floats) -> Floats:
        """From the user's units to pixels from the page's centre."""
        return (points - self.centre) / self.unit

    def routes(self, problem: Problem) -> Routes | None:
        """Return the lines that a network's links follow here, if they aren't straight."""
        if self._is_given and self.hidden is None and problem not in self._routes:
            position = self.position[self.parts.get(problem, slice(None))]
            self._routes[problem] = routes_of(problem, position, self.unit)
        return self._routes.get(problem)

    def marks(
        self, result: Communities, modules: bool = False, support: Floats | None = None
    ) -> Marks:
        """Return what there is to draw of a result: its nodes, or its map of modules."""
        part = self.parts.get(result.found.problem, slice(None))
        nodes = node_marks(result, self.position[part], support)
        if modules:
            return module_marks(nodes)
        if self.hidden is not None:
            return without(nodes, self.hidden[part])
        return replace(nodes, routes=self.routes(result.found.problem))

    @property
    def is_large(self) -> bool:
        """Whether single nodes would be lost in the picture of the whole."""
        problem = self._first.found.problem
        most_nodes, most_links = (100_000, 300_000) if self.routes(problem) else (10_000, 50_000)
        is_large = problem.network.num_nodes > most_nodes or problem.network.num_links > most_links
        return is_large and self.hidden is None

    @cached_property
    def node_scale(self) -> Scale:
        nodes = self.marks(self._first)
        pixels = self.pixels(nodes.position)
        largest = float(np.interp(len(nodes.flow), [20, 60], [28, 22]))
        if self.areas:
            found = scale.DOTS
        elif self.hidden is not None:
            found = scale.unlinked_scale(nodes, pixels, largest)
        elif nodes.routes:
            found = scale.street_scale(nodes, pixels, nodes.routes.totals(nodes.link_flow))
        else:
            found = scale.network_scale(nodes, pixels, self._extent, largest, 0.04, self._is_given)
        return found.times(*self._factors)

    @cached_property
    def map_scale(self) -> Scale:
        """The scale of the map of modules, and of the nodes that are opened in it."""
        modules = self.marks(self._first, modules=True)
        pixels = self.pixels(modules.position)
        return scale.network_scale(modules, pixels, self._extent, 34, 0.08).times(*self._factors)

    @cached_property
    def size(self) -> Floats:
        """The width and height in pixels, with a margin for the discs at the edge."""
        largest = self.node_scale.radii(self._first.found.problem.walk.node_flow).max(initial=0)
        margin = 2 * largest + (6 if self.areas else 30)
        size: Floats = np.maximum(self._extent + margin, PAGE * 0.25)
        return size

    def _frame(self, points: Floats) -> None:
        """Fit the page around these points."""
        low, high = (points.min(0), points.max(0)) if len(points) else np.zeros((2, 2))
        self.centre: Floats = low / 2 + high / 2
        stretch = np.array([1, self.aspect])
        #: The user's units in a pixel, along each axis.
        self.unit: Floats = (((high - low) * stretch / PAGE).max() or 1.0) / stretch
        self._extent: Floats = (high - low) / self.unit

    @cached_property
    def _touching(self) -> Integers:
        nodes = self.marks(self._first)
        points, owner = nodes.position, nodes.namesake
        if nodes.routes:
            points, owner = nodes.routes.lines.points, nodes.routes.nearer_ends()
        pairs = touching_pairs(self.pixels(points), owner)
        # A common border outweighs any nearness, which counts once for each cell of the page.
        return np.hstack([pairs, np.tile(self.areas.neighbours, 100)]) if self.areas else pairs


def _levels(result: Communities) -> list[Any]:
    return [result.at_level(level + 1).found.community for level in range(max(result.depth, 1))]


def _factor(name: str, value: object) -> float:
    if not 0 < (factor := real_number(name, value)) < math.inf:
        raise ValueError(f"{name} must be above 0 and finite, not {value!r}")
    return factor
