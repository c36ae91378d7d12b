"""Discs that several communities share, as a matplotlib collection."""

from __future__ import annotations

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from multifocal.core.arrays import Floats, Integers
from multifocal.viewer.plotting.style import Style
from multifocal.viewer.scene.marks import Marks


def draw_pies(
    ax: Axes, marks: Marks, style: Style, discs: Integers, outline: Floats, most_vectors: int
) -> None:
    """Draw these discs in turn, each whole or in slices that run clockwise from the top."""
    pies = marks.pies
    assert pies is not None
    assert style.slice_colour is not None
    before = pies.share.cumsum() - pies.share
    start = before - before[pies.node.searchsorted(pies.node)]
    whole = np.setdiff1d(discs, pies.node)
    disc = np.concatenate([whole, pies.node])
    bounds = np.vstack([np.tile([0, 1], (len(whole), 1)), np.c_[start, start + pies.share]])
    colour = np.vstack([style.colour[whole], style.slice_colour])
    turn = np.zeros(len(marks.flow), np.intp)
    turn[discs] = np.arange(len(discs))
    order = np.argsort(turn[disc], kind="stable")
    disc, degrees = disc[order], (360 * bounds[order]).round().astype(int)
    slices = PathCollection(
        [_slice(*ends) for ends in degrees.tolist()],
        sizes=style.radius[disc] ** 2,
        offsets=marks.position[disc],
        offset_transform=ax.transData,
        transform=IdentityTransform(),
        facecolors=colour[order],
        edgecolors=style.paper,
        linewidths=outline[disc] / 2,
        zorder=3,
        rasterized=len(disc) > most_vectors,
    )
    ax.add_collection(slices, autolim=False)


@cache
def _slice(start: int, end: int) -> Path:
    """Between whole degrees, so that many slices share a few paths."""
    if end - start == 360:
        return Path.unit_circle()
    return Path.wedge(90 - end, 90 - start) if end > start else Path(np.zeros((1, 2)))
