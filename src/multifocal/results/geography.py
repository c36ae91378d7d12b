"""A result's nodes or edges as a GeoDataFrame."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.edge_list import listing
from multifocal.adapters.known_attributes import GEOMETRY_ATTRIBUTE, POSITION_ATTRIBUTES
from multifocal.checks import is_missing
from multifocal.core.arrays import Floats
from multifocal.options import DEFAULT_ATTRIBUTE
from multifocal.problem.positions import own_positions
from multifocal.problem.problem import Problem
from multifocal.results.columns import NodeColumns
from multifocal.results.flow import flow_on_edges

try:
    import geopandas as gpd
    import pandas as pd
    import pyproj
    import shapely
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("to_geopandas needs GeoPandas: pip install geopandas") from error

if TYPE_CHECKING:
    from multifocal.problem.attributes import Named

#: What an earlier search wrote to the graph needn't be this result.
_WRITTEN = {DEFAULT_ATTRIBUTE + ending for ending in ("", "_path", "_flow", "_time")}
_DEGREES = "EPSG:4326"


def geo_frame(columns: NodeColumns, what: str) -> gpd.GeoDataFrame:
    if what not in ("nodes", "edges"):
        raise ValueError(f"to_geopandas takes 'nodes' or 'edges', not {what!r}")
    problem = columns.found.problem
    _, on_nodes, on_edges = problem.attributes.all_columns(problem.edges)
    position, crs = _positions(problem)
    shapes = _shapes(on_nodes.get(GEOMETRY_ATTRIBUTE), len(position))
    if what == "nodes":
        ours, own = columns.to_pandas().assign(path=columns.path_strings()), on_nodes
        if columns.nodes.names is not None:
            own.pop("name", None)  # it is among ours already
        placed = shapely.is_missing(shapes) & ~np.isnan(position[:, 0])
        shapes[placed] = shapely.points(position[placed])
    else:
        ours, own = _edge_table(columns), on_edges
        drawn = ~shapely.is_missing(shapes) & ~shapely.is_empty(shapes)
        position[drawn] = shapely.get_coordinates(shapely.point_on_surface(shapes[drawn]))
        shapes = _edge_shapes(problem, own, position)
    if len(shapes) and shapely.is_missing(shapes).all():
        names = listing(" and ".join(names) for names in POSITION_ATTRIBUTES)
        raise ValueError(
            f"the {what} have no place: they need a {GEOMETRY_ATTRIBUTE!r}, or one of these "
            f"attributes on the nodes: {names}. Or else join to_pandas() to a GeoDataFrame."
        )
    return gpd.GeoDataFrame(_joined(ours, own), geometry=shapes, crs=crs)


def _positions(problem: Problem) -> tuple[Floats, pyproj.CRS | None]:
    """Return the nodes' coordinates in the graph's order, and the system that they are in."""
    nowhere = np.full((len(problem.nodes), 2), np.nan)
    position, are_degrees = next(own_positions(problem), (nowhere, False))
    crs = _checked_crs(problem.crs)
    if are_degrees and crs is None:
        crs = pyproj.CRS(_DEGREES)
    elif are_degrees and crs is not None and crs.is_projected:
        projection = pyproj.Transformer.from_crs(_DEGREES, crs, always_xy=True)
        position = np.column_stack(projection.transform(*position.T))
    return problem.nodes.outward(position), crs


def _checked_crs(given: str | None) -> pyproj.CRS | None:
    if given is None:
        return None
    try:
        if not given.startswith("{'"):
            return pyproj.CRS(given.removeprefix("+init="))
        # Early releases of OSMnx saved a dictionary of PROJ's parameters.
        parameters = dict(ast.literal_eval(given))
        return pyproj.CRS(parameters.get("init", parameters))
    except (pyproj.exceptions.CRSError, SyntaxError, ValueError):
        raise ValueError(f"the graph's 'crs' is no known coordinate system: {given!r}") from None


def _shapes(values: Sequence[Any] | None, count: int) -> NDArray[Any]:
    """Read shapely's objects or their text, with None for a gap."""
    shapes = np.full(count, None, object)
    if values:
        shapes[:] = [None if is_missing(value) or value == "" else value for value in values]
    is_text = ~shapely.is_valid_input(shapes)
    try:
        shapes[is_text] = shapely.from_wkt(shapes[is_text])
    except (shapely.errors.ShapelyError, TypeError) as error:
        raise ValueError(
            f"{GEOMETRY_ATTRIBUTE!r} must hold shapely geometries or WKT text: {error}"
        ) from None
    return shapes


def _edge_shapes(problem: Problem, own: Named, position: Floats) -> NDArray[Any]:
    """An edge without a line of its own is straight, as in OSMnx."""
    edges = problem.edges
    shapes = _shapes(own.get(GEOMETRY_ATTRIBUTE), len(edges.source))
    if (lines := problem.kept_geometry) is not None:
        owner = np.repeat(np.arange(len(shapes)), lines.sizes)
        is_line = lines.sizes[owner] > 1
        shapely.linestrings(lines.points[is_line], indices=owner[is_line], out=shapes)
    ends = np.stack([position[edges.source], position[edges.target]], axis=1)
    straight = shapely.is_missing(shapes) & ~np.isnan(ends).any(axis=(1, 2))
    shapes[straight] = shapely.linestrings(ends[straight])
    return shapes


def _edge_table(columns: NodeColumns) -> pd.DataFrame:
    edges, community = columns.found.problem.edges, columns.community.astype(np.int64)
    flow = flow_on_edges(columns.found.problem, columns.found.task)
    left, entered = community[edges.source], community[edges.target]
    return pd.DataFrame(
        {
            "source": edges.nodes.labels_at(edges.source),
            "target": edges.nodes.labels_at(edges.target),
            "community": pd.arrays.IntegerArray(left.copy(), left != entered),
            "source_community": left,
            "target_community": entered,
            "flow": flow.link_flow,
            "time": flow.link_time,
        }
    )


def _joined(ours: pd.DataFrame, own: Named) -> pd.DataFrame:
    """Add the graph's own attributes. One that has a name of ours gets a longer one."""
    added = {}
    for name in sorted(own.keys() - {GEOMETRY_ATTRIBUTE, *_WRITTEN}, key=str):
        free = name
        while free in ours or (free != name and free in own):
            free = f"own_{free}"
        values = list(own[name]) or [None] * len(ours)
        # Beside a gap, pandas would round large ids to floats.
        are_whole = set(map(type, values)) == {int, type(None)}
        added[free] = pd.Series(pd.array(values) if are_whole else values)
    return pd.concat([ours, pd.DataFrame(added, range(len(ours))).set_axis(ours.index)], axis=1)
