"""The user's own coordinates for nodes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from multifocal.core.arrays import Floats, Mask
from multifocal.problem.node_values import node_values
from multifocal.problem.positions import as_positions, own_positions
from multifocal.problem.problem import Problem
from multifocal.viewer.scene.areas import Areas

Positions: TypeAlias = str | Mapping[Any, Any] | Iterable[Any] | None

#: Nodes without coordinates move to their neighbours for this many steps along links.
PLACING_STEPS = 30


@dataclass(frozen=True, eq=False)
class Coordinates:
    """A row (x, y) for each node, and how to draw them."""

    position: Floats
    #: How much longer a unit of y is on the page than one of x.
    aspect: float = 1.0
    #: Nodes that have no place, such as species among regions, would bury the map in links. Where
    #: there is a mask, they and all links are left out.
    hidden: Mask | None = None


def given_coordinates(
    problem: Problem, pos: Positions, geographic: bool | None
) -> Coordinates | None:
    """Return the coordinates in `pos` or on the nodes, or None if there are none."""
    if pos is None:
        position, named_degrees = next(own_positions(problem), (None, False))
    else:
        position, named_degrees = as_positions(node_values(problem, pos, "pos")), False
        if len(position) and np.isnan(position).all():
            raise ValueError("pos has coordinates for none of the graph's nodes")
    if position is None or not len(position):
        return None
    missing = np.isnan(position[:, 0])
    aspect = _aspect(position[~missing], geographic, named_degrees)
    is_feature = problem.network.is_feature
    hides = is_feature is not None and is_feature.any() and missing[is_feature].all()
    return Coordinates(_completed(problem, position), aspect, is_feature if hides else None)


def on_map(problem: Problem, areas: Areas, geographic: bool | None) -> Coordinates:
    """Return the coordinates of nodes that are regions. The others are hidden."""
    hidden = np.isnan(areas.position[:, 0])
    outline = np.vstack([areas.rings.points, areas.position[~hidden]])
    aspect = _aspect(outline, areas.geographic if geographic is None else geographic, False)
    return Coordinates(_completed(problem, areas.position.copy()), aspect, hidden)


def _aspect(known: Floats, geographic: bool | None, named_degrees: bool) -> float:
    in_range = bool((np.abs(known) <= (360.001, 90.001)).all())
    if geographic and not in_range:
        raise ValueError("geographic=True needs longitude and latitude in degrees, in that order")
    if geographic is None:
        geographic = in_range and (named_degrees or _looks_like_degrees(known))
    middle = (known[:, 1].min() + known[:, 1].max()) / 2
    return 1 / max(math.cos(math.radians(middle)), 0.05) if geographic else 1.0


def _looks_like_degrees(position: Floats) -> bool:
    """A town or a country is a narrow band far from the equator. Drawings lie about 0."""
    latitude = position[:, 1]
    is_band = 0 < np.ptp(latitude) < np.abs(latitude).min() / 4
    return bool(is_band and (latitude != latitude.round(1)).any())


def _completed(problem: Problem, position: Floats) -> Floats:
    """Put nodes without coordinates among their neighbours, or in a row below if none has any."""
    missing = np.isnan(position[:, 0])
    if not missing.any():
        return position
    low, high = position[~missing].min(axis=0), position[~missing].max(axis=0)
    extent = (high - low).max() or 1.0
    network, count = problem.network, len(position)
    node = np.concatenate([network.source, network.target])
    neighbour = np.concatenate([network.target, network.source])
    random = np.random.default_rng(0)
    for _ in range(PLACING_STEPS):
        node, neighbour = node[missing[node]], neighbour[missing[node]]
        known = ~missing[neighbour]
        anchors = np.bincount(node[known], minlength=count)
        placed = np.flatnonzero(anchors)
        for axis in range(2):
            total = np.bincount(node[known], position[neighbour[known], axis], count)
            scatter = random.normal(0, 0.015 * extent, len(placed))
            position[placed, axis] = total[placed] / anchors[placed] + scatter
        missing[placed] = False
    position[missing, 0] = low[0] + np.linspace(0, extent, missing.sum())
    position[missing, 1] = low[1] - 0.06 * extent
    return position
