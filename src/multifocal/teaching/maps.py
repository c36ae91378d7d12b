"""Communities of regions on a map, with how sure they are."""

from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from multifocal.analysis import Significance
from multifocal.viewer import plot

if TYPE_CHECKING:
    from geopandas import GeoDataFrame, GeoSeries


def plot_regions(
    analysis: Significance, regions: "GeoDataFrame | GeoSeries", ax: Axes | None = None
) -> Axes:
    """Draw a significance analysis of regions on their map, as in the paper's Figure 4.

    Colour is the community in the best run. A region outside its community's core is as opaque as
    its support, and the white border between two regions is as wide and opaque as their
    separation. Regions too small to see get a dot, and those that weren't analysed are grey.
    This is `multifocal.plot` with ``regions=``, and without a title, labels or a legend.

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
    drawn: Axes = plot(analysis, ax, label=False, title=False, legend=False, regions=regions)
    drawn.set_axis_off()
    return drawn
