"""`plot`: the flow map as a matplotlib figure."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes

from multifocal.checks import flag, whole_number
from multifocal.options import SearchOptions
from multifocal.results.partitions import Partition
from multifocal.viewer.plotting.painter import Painter
from multifocal.viewer.scene.coordinates import Positions
from multifocal.viewer.scene.frame import chained_frames
from multifocal.viewer.scene.labels import Labels, checked_titles, node_labels
from multifocal.viewer.scene.palette import Colours
from multifocal.viewer.scene.physical import layer_place
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.subject import check_keywords, subject_of
from multifocal.viewer.scene.values import ColourBy, shading_of


def plot(
    x: Any,
    ax: Axes | Sequence[Axes] | None = None,
    partition: Partition | None = None,
    pos: Positions = None,
    label: Labels = None,
    *,
    title: str | Sequence[str] | bool | None = None,
    colour_by: ColourBy = "community",
    palette: Colours = None,
    arrows: bool | None = None,
    regions: Any = None,
    show_layer: Hashable | None = None,
    modules: bool = False,
    legend: bool = True,
    max_labels: int | None = None,
    geographic: bool | None = None,
    node_scale: float = 1.0,
    link_scale: float = 1.0,
    **options: Unpack[SearchOptions],
) -> Any:
    """Draw communities, with links as wide as their time-scaled flow.

    Parameters
    ----------
    x : graph, result, list of results, significance analysis or sweep
        A graph is searched, and not written to. A list appears side by side, with one layout and
        one scale. An analysis shows support as opacity. A sweep shows its most robust solution.
    ax : matplotlib.axes.Axes, optional
        Where to draw; for a list, one for each result. By default a new figure.
    partition : partition, optional
        Colour by this instead of searching.
    pos : mapping, sequence or str, optional
        Each node's (x, y), or the attribute that holds it. By default the nodes' ``x`` and ``y``,
        ``pos``, or ``lon`` and ``lat``, and else a layout that follows the communities.
    label : mapping, sequence, str, function or False, optional
        Each node's text, or the attribute that holds it. By default the nodes themselves.
    title : str, list of str or False, optional
        By default the Markov time, the number of communities and the codelength.
    colour_by : "community", "time", mapping, sequence or str
        The communities, the local Markov time, or each node's own category or number, or the
        attribute that holds it.
    palette : list of colours, or a colour map or its name, optional
        Any of matplotlib's. Numbers run through them from the first to the last.
    arrows : bool, optional
        Whether directed links have arrowheads. By default they do, except along the edges'
        ``geometry``.
    regions : geopandas.GeoDataFrame or geopandas.GeoSeries, optional
        Polygons whose index holds the nodes, to draw in the place of discs and links.
    show_layer : hashable, optional
        The one layer to draw. By default a node in layers, or with states, is a pie of its shares.
    modules : bool
        Draw each community as one node, with the flow between them as links.
    legend : bool
    max_labels : int, optional
        How many of the most visited nodes to label, where there is room. By default all of a
        small network, and else 20 unless they are mere numbers.
    geographic : bool, optional
        Whether the coordinates are longitude and latitude, to be drawn in true proportion. By
        default they are if their attributes say so, or if they fit a town or a country.
    node_scale, link_scale : float
        Factors on the nodes' radii and the links' widths.
    **options
        For a graph, the options of `community_vmt`. For anything else, only ``level``.

    Returns
    -------
    matplotlib.axes.Axes
        For a list, an array of them.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> ax = mf.plot(nx.barbell_graph(4, 0))
    >>> len(ax.collections[0].get_segments())
    13
    """
    check_keywords(options, plot)
    arrows = None if arrows is None else flag("arrows", arrows)
    modules, legend = flag("modules", modules), flag("legend", legend)
    if max_labels is not None:
        max_labels = whole_number("max_labels", max_labels, least=0)
    subject = subject_of(x, partition, options)
    results = [subject.results[subject.start]] if subject.axis else subject.results
    titles = checked_titles(title, len(results))
    layer = layer_place(results[0].found.problem, show_layer)
    scene = Scene(
        results[0],
        pos,
        node_scale=node_scale,
        link_scale=link_scale,
        geographic=geographic,
        palette=palette,
        regions=regions,
        analysis=subject.analysis,
    )
    labels = node_labels(scene.problem, label)
    shading = shading_of(scene.problem, colour_by, scene.palette)
    frames = chained_frames(results, scene.colourer, 0, subject.support)
    painter = Painter(scene, labels, shading, modules, legend, max_labels, arrows, layer)
    if ax is None:
        import matplotlib.pyplot as plt

        axes = painter.new_axes(plt.figure(layout="none"), len(frames))
    else:
        axes = _checked_axes(ax, len(frames))
    painter.draw(axes, frames, titles)
    return np.array(axes, object) if isinstance(x, list | tuple) else axes[0]


def _checked_axes(ax: Any, count: int) -> list[Axes]:
    axes = list(np.ravel(ax))
    if not all(isinstance(item, Axes) for item in axes):
        raise TypeError(
            f"ax must be matplotlib axes, not {type(ax).__name__}. "
            "To colour by a partition, pass partition=."
        )
    if len(axes) != count:
        raise ValueError(f"ax must have axes for each of {count} results, not {len(axes)}")
    return axes
