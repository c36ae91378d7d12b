"""`view`: the flow map as a live widget."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, Literal, Unpack

from multifocal.checks import flag, whole_number
from multifocal.options import SearchOptions, checked_seed
from multifocal.results.partitions import Partition
from multifocal.viewer.scene.coordinates import Positions
from multifocal.viewer.scene.frame import chained_frames
from multifocal.viewer.scene.labels import Labels, checked_titles
from multifocal.viewer.scene.palette import Colours
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.subject import check_keywords, subject_of
from multifocal.viewer.scene.values import ColourBy
from multifocal.viewer.widget.solver import Solver
from multifocal.viewer.widget.viewer import Viewer


def view(
    x: Any,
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
    modules: bool | None = None,
    max_labels: int | None = None,
    walkers: bool = False,
    controls: bool = True,
    height: int | None = None,
    theme: Literal["auto", "light", "dark"] = "auto",
    geographic: bool | None = None,
    node_scale: float = 1.0,
    link_scale: float = 1.0,
    **options: Unpack[SearchOptions],
) -> Viewer:
    """Explore communities in a notebook, with links as wide as their time-scaled flow.

    Parameters
    ----------
    x : graph, result, list of results, sweep or significance analysis
        A graph or a result is searched again as the controls move, and the graph is never written
        to. A list appears side by side. A sweep has a slider over its solutions. An analysis
        shows support as opacity.
    partition : partition, optional
        Colour by this instead of searching. The controls then change widths and its codelength.
    pos, label, title, colour_by, palette, arrows, regions, geographic, node_scale, link_scale
        As in `plot`.
    show_layer : hashable, optional
        The layer to start with. By default all are shown, with each node as a pie of its shares.
    modules : bool, optional
        Start with the map of modules. By default large networks do.
    max_labels : int, optional
        How many of the nodes in sight to label, where there is room. By default it suits the zoom.
    walkers : bool
        Start with the random walkers on. Layers have none.
    controls : bool
        Show the controls.
    height : int, optional
        Of each picture, in pixels. By default it suits the network's shape.
    theme : {"auto", "light", "dark"}
        "auto" follows the page.
    **options
        For a graph, the options of `community_vmt`. For anything else, only ``level``.

    Returns
    -------
    Viewer

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> viewer = mf.view(nx.barbell_graph(4, 0))
    >>> viewer.selected = viewer.result[1]
    >>> sorted(viewer.selected)
    [4, 5, 6, 7]
    """
    check_keywords(options, view)
    if max_labels is not None:
        max_labels = whole_number("max_labels", max_labels, least=0)
    if "seed" in options:
        options["seed"] = checked_seed(options["seed"])
    subject = subject_of(x, partition, options)
    first = subject.results[subject.start]
    titles = checked_titles(title, 1 if subject.axis else len(subject.results))
    scene = Scene(
        first,
        pos,
        node_scale=node_scale,
        link_scale=link_scale,
        geographic=geographic,
        palette=palette,
        regions=regions,
        analysis=subject.analysis,
    )
    frames = chained_frames(subject.results, scene.colourer, subject.start, subject.support)
    return Viewer(
        subject,
        frames,
        scene,
        titles * len(frames) if subject.axis else titles,
        Solver(first, subject.mode == "partition", options),
        label=label,
        show_layer=show_layer,
        colour_by=colour_by,
        arrows=None if arrows is None else flag("arrows", arrows),
        max_labels=max_labels,
        modules=scene.is_large if modules is None else flag("modules", modules),
        walkers=walkers,
        controls=controls,
        height=height,
        theme=theme,
    )
