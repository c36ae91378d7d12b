"""Regions in matplotlib, with the borders that an analysis finds between them."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.path import Path

from multifocal.core.arrays import Floats
from multifocal.viewer.scene.areas import BORDER, NO_DATA, NO_DATA_SHARE, OUTLINE, Areas


def draw_areas(ax: Axes, areas: Areas, colour: Floats | None, points: float, paper: str) -> None:
    """Fill each node's region with its row of `colour`. Without any, all are the background."""
    background = np.average(to_rgba_array([NO_DATA, paper]), 0, [NO_DATA_SHARE, 1 - NO_DATA_SHARE])
    fill = np.tile(background, (len(areas.node), 1))
    if colour is not None:
        fill[areas.node >= 0] = colour[areas.node[areas.node >= 0]]
    rings: list[list[Path]] = [[] for _ in areas.node]
    for region, corners in zip(areas.region.tolist(), areas.rings.split(), strict=True):
        rings[region].append(Path(corners, closed=True))
    edge = np.tile(to_rgba(paper, 0.6), (len(fill), 1))
    if areas.borders is not None:
        # Solid regions are outlined in their own colour, so that no seam looks like a border.
        edge = fill * np.where(fill[:, 3:] == 1, 1, 0)
    paths = [Path.make_compound_path(*own) for own in rings]
    shapes = PathCollection(paths, facecolors=fill, edgecolors=edge, linewidths=OUTLINE * points)
    ax.add_collection(shapes, autolim=False)
    if colour is not None and areas.borders is not None and len(areas.separation):
        borders = LineCollection(
            areas.borders.split(),
            colors=[to_rgba(paper, share) for share in areas.separation],
            linewidths=BORDER * points * areas.separation,
        )
        ax.add_collection(borders, autolim=False)
