"""Nodes as regions on a map, from a GeoDataFrame."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from multifocal.analysis.significance.result import Significance
from multifocal.checks import is_instance
from multifocal.core.arrays import Floats, Integers, Mask
from multifocal.problem.geometry import Lines
from multifocal.problem.problem import Problem

#: A region that is no node is this much of a middle grey, on any paper.
NO_DATA, NO_DATA_SHARE = "#808080", 0.21
#: In pixels: a region's outline, and the border between two that every run puts apart.
OUTLINE, BORDER = 0.5, 1.8
_LEAST_OPACITY = 0.12
# Both as shares of the map's size. Outlines that were simplified one by one don't quite meet.
_BORDER_GAP = 0.0005
_SMALL_REGION = 0.004


@dataclass(frozen=True, eq=False)
class Areas:
    """The outlines of regions, and which nodes they are."""

    #: Holes run the other way round.
    rings: Lines
    #: For each ring, in rising order.
    region: Integers
    #: For each region, and -1 for one that is only the background.
    node: Integers
    #: For each node: a point within its region, or NaN.
    position: Floats
    #: For each node: whether its region is too small to see, and needs a dot.
    is_small: Mask
    #: For each node: 1 in its community's core, and else its support.
    opacity: Floats
    #: Two rows: the nodes whose regions meet.
    neighbours: Integers
    #: Where an analysis puts neighbours apart, and in what share of its runs. None without one.
    borders: Lines | None
    separation: Floats
    #: Whether the coordinates are degrees, if the regions say.
    geographic: bool | None


def areas_of(problem: Problem, regions: Any, analysis: Significance | None) -> Areas:
    """Match the regions to the nodes: the analysed ones, or else all that aren't features."""
    if not any(is_instance(regions, "geopandas", kind) for kind in ("GeoDataFrame", "GeoSeries")):
        raise TypeError(
            f"regions must be a GeoDataFrame or a GeoSeries, not {type(regions).__name__}"
        )
    import shapely

    world, count = regions.geometry, len(problem.nodes)
    support = np.ones(count) if analysis is None else analysis.support_of_all()
    region_of = _matched(problem, world.index, ~np.isnan(support))
    nodes = np.flatnonzero(region_of >= 0)
    everything = shapely.normalize(world.to_numpy())
    shapes = everything[region_of[nodes]]
    if (lacking := shapely.is_missing(shapes) | shapely.is_empty(shapes)).any():
        raise ValueError(f"regions has no shape for {problem.nodes.show(nodes[lacking][0])}")
    left, bottom, right, top = world.total_bounds
    size = max(right - left, top - bottom)

    node = np.full(len(world), -1)
    node[region_of[nodes]] = nodes
    position, is_small = np.full((count, 2), np.nan), np.zeros(count, np.bool_)
    position[nodes] = shapely.get_coordinates(shapely.point_on_surface(shapes))
    is_small[nodes] = shapely.area(shapes) <= (_SMALL_REGION * size) ** 2
    parts, region = shapely.get_parts(everything, return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", _BORDER_GAP * size)
    pairs = pairs[:, pairs[0] < pairs[1]]

    opacity, borders, separation = np.ones(count), None, np.zeros(0)
    if analysis is not None:
        analysed = problem.nodes.numbers_of(analysis.nodes)
        opacity[analysed] = np.where(analysis.in_core, 1, analysis.support.clip(_LEAST_OPACITY))
        labels = map(problem.nodes.labels_of, nodes[pairs].T.tolist())
        separation = np.array([analysis.separation(*pair) for pair in labels])
        borders, pair = _borders(shapes, pairs[:, separation > 0], _BORDER_GAP * size)
        separation = separation[separation > 0][pair]
    geographic = None if world.crs is None else bool(world.crs.is_geographic)
    return Areas(
        *(_lines(rings), region[part], node, position, is_small, opacity),
        *(nodes[pairs], borders, separation, geographic),
    )


def _matched(problem: Problem, index: Any, shown: Mask) -> Integers:
    """Return each node's row, or -1."""
    if index.has_duplicates:
        repeated = index[index.duplicated()].tolist()[0]
        raise ValueError(f"regions has {repeated!r} more than once: join its rows with dissolve()")
    row = {key: place for place, key in enumerate(index)}
    names, labels = problem.nodes.names, problem.nodes.labels
    keys = names if any(name in row for name in names) else labels
    rows = np.where(shown, np.array([row.get(key, -1) for key in keys], np.int64), -1)
    is_feature = problem.network.is_feature
    needed = shown if is_feature is None or is_feature[shown].all() else shown & ~is_feature
    if len(missing := np.flatnonzero(needed & (rows < 0))):
        raise ValueError(
            f"the index of regions misses {len(missing):,} of the nodes, such as "
            f"{problem.nodes.show(missing[0])}. Use set_index() on the column that holds them."
        )
    return rows


def _borders(shapes: Any, pairs: Integers, gap: float) -> tuple[Lines, Integers]:
    """Return the lines along which these pairs of regions meet, and the pair of each."""
    import shapely

    others, place = np.unique(pairs[1], return_inverse=True)
    widened = shapely.buffer(shapely.make_valid(shapes[others]), gap, join_style="bevel")
    shared = shapely.intersection(shapely.boundary(shapes[pairs[0]]), widened[place])
    lines, pair = shapely.get_parts(shapely.line_merge(shared), return_index=True)
    return _lines(lines), pair


def _lines(shapes: Any) -> Lines:
    import shapely

    return Lines(shapely.get_coordinates(shapes), shapely.get_num_coordinates(shapes))
