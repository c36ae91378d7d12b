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
from multifocal.results.shares import Shares
from multifocal.results.switching import Switching
from multifocal.viewer.layout import layout
from multifocal.viewer.scene import scale
from multifocal.viewer.scene.alluvial import Alluvial
from multifocal.viewer.scene.areas import areas_of
from multifocal.viewer.scene.colours import Colourer
from multifocal.viewer.scene.coordinates import Coordinates, Positions, given_coordinates, on_map
from multifocal.viewer.scene.labels import drawable
from multifocal.viewer.scene.marks import Marks, module_marks, node_marks, only, pie_marks, without
from multifocal.viewer.scene.palette import Colours, checked_palette
from multifocal.viewer.scene.physical import physical_numbers, physical_problem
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
        #: None unless the results are about states, and the scene's nodes are their physical ones.
        self.states = problem.states
        self._physical: Indices | None = None
        if self.states is not None:
            if regions is not None and analysis is not None:
                raise ValueError("regions= can't show an analysis of states: pass its best result")
            problem, self._physical = physical_problem(problem, self.states)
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
        coordinates = given or Coordinates(layout(problem.network, self._levels()))
        #: In the user's own units.
        self.position = coordinates.position
        self.aspect, self.hidden = coordinates.aspect, coordinates.hidden
        self._routes: dict[Problem, Routes | None] = {}
        drawn = self.position if self._physical is None else self.position[self._physical]
        self._frame(np.vstack([areas.rings.points, drawn]) if areas else drawn)
        if routes := self.routes(problem):
            self._frame(np.vstack([routes.lines.points, self.position]))
        self.colourer = Colourer(self.palette, lambda: self._touching)

    def pixels(self, points: Floats) -> Floats:
        """From the user's units to pixels from the page's centre."""
        return (points - self.centre) / self.unit

    def routes(self, problem: Problem) -> Routes | None:
        """Return the lines that a network's links follow here, if they aren't straight."""
        may_have = self._is_given and self.hidden is None and self.states is None
        if may_have and problem not in self._routes:
            position = self.position[self.parts.get(problem, slice(None))]
            self._routes[problem] = routes_of(problem, position, self.unit)
        return self._routes.get(problem)

    def nodes_of(self, problem: Problem) -> Indices | None:
        """Return the scene's node for each of a network's, or None if they are the same."""
        return self.parts.get(problem, self._physical)

    def switching(self, problem: Problem) -> Switching | None:
        return None if self.states is None else Switching.of(problem.walk)

    def numbers_of(self, nodes: list[Any], what: str) -> Indices:
        """Find the user's nodes, among which there may be states."""
        own = self.problem.nodes
        if self._physical is None:
            return own.numbers_of(nodes, what)
        return physical_numbers(own, self._first.found.problem.nodes, self._physical, nodes, what)

    def marks(
        self,
        result: Communities,
        modules: bool = False,
        support: Floats | None = None,
        layer: int | None = None,
    ) -> Marks:
        """Return what there is to draw of a result or its layer: nodes, or the map of modules."""
        own = self.nodes_of(result.found.problem)
        part = slice(None) if own is None else own
        nodes = node_marks(result, self.position[part], support)
        if self.states is not None:
            nodes = replace(nodes, namesake=np.asarray(own))
            if layer is not None:
                nodes = only(nodes, np.asarray(self.states.layer == layer))
        if modules:
            # A layer's map has the flow of its links alone.
            switching = self.switching(result.found.problem) if layer is None else None
            return module_marks(nodes, switching)
        if self.states is not None:
            if self.hidden is not None:
                nodes = without(nodes, self.hidden[nodes.namesake])
            # A region has one colour.
            return replace(pie_marks(nodes), pies=None) if self.areas else pie_marks(nodes)
        if self.hidden is not None:
            return without(nodes, self.hidden[part])
        return replace(nodes, routes=self.routes(result.found.problem))

    @property
    def layer_names(self) -> list[str]:
        layers = self.states.layers if self.states else None
        return list(map(drawable, layers or ()))

    @property
    def is_large(self) -> bool:
        """Whether single nodes would be lost in the picture of the whole."""
        problem = self.problem if self.states else self._first.found.problem
        most_nodes, most_links = (100_000, 300_000) if self.routes(problem) else (10_000, 50_000)
        is_large = problem.network.num_nodes > most_nodes or problem.network.num_links > most_links
        return is_large and self.hidden is None

    @cached_property
    def node_scale(self) -> Scale:
        return self._node_scale(self._nodes)

    @cached_property
    def map_scale(self) -> Scale:
        """The scale of the map of modules, and of the nodes that are opened in it."""
        return self._map_scale(self.marks(self._first, modules=True), self.node_scale)

    @cached_property
    def layer_scales(self) -> tuple[Scale, Scale]:
        """Those of the nodes and of the map in any one layer, so that layers can be compared."""
        assert self.states is not None
        assert self.states.layer is not None
        walk, layer = self._first.found.problem.walk, self.states.layer
        # The marks of a layer with more flow, or with a larger hub or link, must fit too.
        layers = {
            *np.argsort(np.bincount(layer, walk.node_flow))[-1:].tolist(),
            *layer[np.argsort(walk.node_flow)[-1:]].tolist(),
            *layer[walk.network.source[np.argsort(walk.link_flow)[-1:]]].tolist(),
        } or {0}
        nodes = scale.smallest(self._node_scale(self.marks(self._first, layer=at)) for at in layers)
        maps = [self._map_scale(self.marks(self._first, True, layer=at), nodes) for at in layers]
        return nodes, scale.smallest(maps)

    def scale_for(self, modules: bool, layer: int | None) -> Scale:
        if layer is not None:
            return self.layer_scales[modules]
        return self.map_scale if modules else self.node_scale

    @cached_property
    def _nodes(self) -> Marks:
        return self.marks(self._first)

    def _node_scale(self, nodes: Marks) -> Scale:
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

    def _map_scale(self, modules: Marks, of_nodes: Scale) -> Scale:
        pixels = self.pixels(modules.position)
        found = scale.network_scale(modules, pixels, self._extent, 34, 0.08).times(*self._factors)
        # Where no flow joins the modules, only those that are opened show links.
        return found if modules.link_flow.any() else replace(found, width=of_nodes.width)

    @cached_property
    def size(self) -> Floats:
        """The width and height in pixels, with a margin for the discs at the edge."""
        largest = self.node_scale.radii(self._nodes.flow).max(initial=0)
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
        nodes = self._nodes
        points, owner = nodes.position, nodes.namesake
        if nodes.routes:
            points, owner = nodes.routes.lines.points, nodes.routes.nearer_ends()
        pairs = touching_pairs(self.pixels(points), owner)
        # A common border outweighs any nearness, which counts once for each cell of the page.
        if self.areas:
            pairs = np.hstack([pairs, np.tile(self.areas.neighbours, 100)])
        if self._physical is None:
            return pairs
        # The slices of one pie touch too.
        order, leading = np.argsort(self._physical, kind="stable"), self._leading_states
        in_turn = np.stack([order[:-1], order[1:]])[:, np.diff(self._physical[order]) == 0]
        with_leading = np.stack([order, leading[self._physical[order]]])
        return np.hstack([leading[pairs], in_turn, with_leading])

    @cached_property
    def _leading_states(self) -> Integers:
        """For each node, a state in the finest module that has most of its flow."""
        assert self._physical is not None
        found = self._first.at_level(-1).found
        leading = np.zeros(len(self.problem.nodes), np.int64)
        states = Shares.of(self._physical, found.community, found.problem.walk.node_flow)
        leading[self._physical[states.leading_states]] = states.leading_states
        return leading

    def _levels(self) -> list[Any]:
        """Each node's community at each level, for the layout."""
        depths = range(1, max(self._first.depth, 1) + 1)
        levels = [self._first.at_level(depth).found.community for depth in depths]
        if self._physical is None:
            return levels
        return [np.unique(level[self._leading_states], return_inverse=True)[1] for level in levels]


def _factor(name: str, value: object) -> float:
    if not 0 < (factor := real_number(name, value)) < math.inf:
        raise ValueError(f"{name} must be above 0 and finite, not {value!r}")
    return factor
