"""Communities of regions on a map, with how sure they are."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from scipy.spatial import KDTree

from multifocal.analysis import Significance
from multifocal.viewer.scene.colours import PALETTE, UNLINKED

if TYPE_CHECKING:
    from geopandas import GeoDataFrame, GeoSeries

# The pale half of the palette would read as low support.
_COLOURS = PALETTE[: UNLINKED // 2]
_NO_DATA = "#e4e4e4"
_LEAST_OPACITY = 0.12
_BORDER_POINTS = 1.3
# Both as shares of the map's size. Outlines that were simplified one by one don't quite meet.
_BORDER_GAP = 0.0005
_SMALL_REGION = 0.004


def plot_regions(
    analysis: Significance, regions: "GeoDataFrame | GeoSeries", ax: Axes | None = None
) -> Axes:
    """Draw a significance analysis of regions on their map, as in the paper's Figure 4.

    Colour is the community in the best run. A region outside its community's core is as opaque as
    its support, and the white border between two regions is as wide and opaque as their
    separation. Regions too small to see get a dot, and those that weren't analysed are grey.

    Parameters
    ----------
    analysis : Significance
        From `multifocal.significance`, at the level to draw.
    regions : geopandas.GeoDataFrame or geopandas.GeoSeries
        Polygons, in the projection to draw, whose index holds the nodes.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import geopandas as gpd
    >>> import networkx as nx
    >>> from shapely import box
    >>> import multifocal as mf
    >>> squares = gpd.GeoSeries([box(x, 0, x + 1, 1) for x in range(8)])
    >>> ax = mf.teaching.plot_regions(mf.significance(nx.barbell_graph(4, 0), 10), squares)
    """
    if not isinstance(analysis, Significance):
        raise TypeError(f"analysis must come from significance, not be {type(analysis).__name__}")
    nodes = analysis.nodes
    # Distances are wanted as they are drawn, whatever the projection.
    world = regions.geometry.set_crs(None, allow_override=True)
    if world.index.has_duplicates:
        repeated = world.index[world.index.duplicated()].tolist()[0]
        raise ValueError(f"regions has {repeated!r} more than once: join its rows with dissolve()")
    if missing := [node for node in nodes if node not in world.index]:
        raise ValueError(
            f"the index of regions misses {len(missing):,} of the nodes, such as {missing[0]!r}. "
            "Use set_index() on the column that holds them."
        )
    shapes = world.loc[nodes].reset_index(drop=True)
    left, bottom, right, top = world.total_bounds
    size = max(right - left, top - bottom)

    colours = _colours(shapes, analysis.best.columns.community[analysis.places])
    colours[:, 3] = np.where(analysis.in_core, 1, np.maximum(analysis.support, _LEAST_OPACITY))
    ax = regions.geometry.drop(nodes).plot(ax=ax, color=_NO_DATA) if len(world) > len(nodes) else ax
    # Solid regions are outlined in their own colour, so that no seam looks like a border.
    ax = shapes.plot(ax=ax, color=colours, edgecolor=colours, linewidth=0.5 * analysis.in_core)

    borders, pairs = _borders(shapes, _BORDER_GAP * size)
    separation = np.array([analysis.separation(nodes[one], nodes[other]) for one, other in pairs])
    if (apart := separation > 0).any():
        white = to_rgba_array("white", alpha=separation[apart])
        borders[apart].plot(ax=ax, color=white, linewidth=_BORDER_POINTS * separation[apart])

    small = (shapes.area < (_SMALL_REGION * size) ** 2).to_numpy()
    dots = shapes[small].representative_point()
    ax.scatter(dots.x, dots.y, s=12, c=colours[small], edgecolors="white", lw=0.3, zorder=3)
    ax.margins(0.01)
    ax.set_axis_off()
    return ax


def _colours(shapes: "GeoSeries", community_of: Any) -> Any:
    """Give each community the colour whose nearest use on the map is furthest away."""
    points = shapes.representative_point().get_coordinates().to_numpy()
    distance_to_colour = np.full((len(points), len(_COLOURS)), np.inf)
    colour_of = np.zeros(len(points), np.intp)
    for community in np.unique(community_of):
        inside = community_of == community
        colour_of[inside] = colour = distance_to_colour[inside].min(axis=0).argmax()
        distance, _ = KDTree(points[inside]).query(points)
        distance_to_colour[:, colour] = np.minimum(distance_to_colour[:, colour], distance)
    return to_rgba_array(_COLOURS)[colour_of]


def _borders(shapes: "GeoSeries", gap: float) -> tuple["GeoSeries", Any]:
    """The lines along which regions meet, and the pair of regions at each."""
    widened = shapes.make_valid().buffer(gap, join_style="bevel")
    pairs = shapes.sindex.query(widened, predicate="intersects").T
    pairs = pairs[pairs[:, 0] < pairs[:, 1]]
    lines = shapes.boundary.iloc[pairs[:, 0]].intersection(widened.iloc[pairs[:, 1]], align=False)
    meet = (lines.length > 0).to_numpy()
    return lines[meet].line_merge(), pairs[meet]
