"""The colour and size of each mark."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize, to_rgba, to_rgba_array

from multifocal.core.arrays import Floats
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.marks import Marks
from multifocal.viewer.scene.palette import (
    GREY,
    LINK_OPACITY,
    NO_VALUE,
    TINT_BETWEEN,
    TINT_INSIDE,
    Palette,
)
from multifocal.viewer.scene.values import Shading, Values


@dataclass(frozen=True, eq=False)
class Style:
    """The look of each mark: sizes in points, and colours as rows of RGBA."""

    radius: Floats
    colour: Floats
    width: Floats
    link_colour: Floats
    paper: str
    arrows: bool
    #: The points in a pixel of the scene.
    points: float
    #: For each slice of a pie. None where no disc is one.
    slice_colour: Floats | None


def ramp_of(shading: Shading, palette: Palette, panels: Sequence[Marks]) -> ScalarMappable | None:
    """Return what turns numbers into colours in all the panels, if they show numbers."""
    norm: Normalize
    if shading == "time":
        times = np.concatenate([marks.time for marks in panels])
        shortest = times.min() if len(times) else 1.0
        norm = LogNorm(shortest, max(times.max(initial=0), 1.5 * shortest))
    elif isinstance(shading, Values) and shading.categories is None:
        norm = Normalize(*shading.span)
    else:
        return None
    colours = LinearSegmentedColormap.from_list("ramp", palette.ramp)
    return ScalarMappable(norm, colours.with_extremes(bad=NO_VALUE))


def colours_of(
    frame: Frame, marks: Marks, shading: Shading, ramp: ScalarMappable | None
) -> tuple[Floats, Floats]:
    """Return the plain colours of the discs and of the links."""
    if isinstance(shading, Values):
        number = shading.number[marks.namesake]
        if held := marks.held:
            number = replace(shading, number=shading.number[held.node]).of_modules(
                held.disc, held.flow
            )
        if ramp:
            between = number[marks.source] / 2 + number[marks.target] / 2
            return ramp.to_rgba(number), ramp.to_rgba(between)
        place = np.nan_to_num(number, nan=-1).astype(np.intp)
        colour = to_rgba_array([*shading.colours, NO_VALUE])[place]
        alike = place[marks.source] == place[marks.target]
    elif ramp:
        return ramp.to_rgba(marks.time), ramp.to_rgba(marks.link_time)
    else:
        colours = _community_colours(frame)
        own = marks.link_community
        of_links = colours[marks.community[marks.source] if own is None else own]
        return colours[marks.community], np.where(marks.inside[:, None], of_links, to_rgba(GREY))
    return colour, np.where(alike[:, None], colour[marks.source], to_rgba(GREY))


def slice_colours(frame: Frame, marks: Marks, alpha: Floats) -> Floats | None:
    if marks.pies is None:
        return None
    colour = _community_colours(frame)[marks.pies.community]
    colour[:, 3] = alpha[marks.pies.node]
    return colour


def _community_colours(frame: Frame) -> Floats:
    return to_rgba_array(frame.colourer.palette.colours)[frame.colouring.colour]


def faded_links(link_colour: Floats, marks: Marks, alpha: Floats, paper: str) -> Floats:
    """Let links stand back behind their discs. Streets have none to stand behind."""
    inside, most = (0, 1) if marks.routes else (TINT_INSIDE, LINK_OPACITY)
    tint = np.where(marks.inside, inside, TINT_BETWEEN)[:, None]
    faded: Floats = link_colour + tint * (to_rgba(paper) - link_colour)
    faded[:, 3] = most * np.minimum(alpha[marks.source], alpha[marks.target])
    return faded
