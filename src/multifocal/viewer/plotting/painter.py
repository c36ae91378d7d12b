"""A scene in matplotlib axes: page, colours, labels and legend."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, LogNorm, to_hex, to_rgba, to_rgba_array
from matplotlib.figure import Figure

from multifocal.viewer.plotting.labels import add_labels
from multifocal.viewer.plotting.legend import add_colourbar, add_legend
from multifocal.viewer.plotting.marks import Style, draw_links, draw_nodes, draw_trail
from multifocal.viewer.scene.colours import (
    GREY,
    LINK_OPACITY,
    PALETTE,
    TIME_RAMP,
    TINT_BETWEEN,
    TINT_INSIDE,
)
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.marks import Marks, thinned_out
from multifocal.viewer.scene.scene import ColourBy, Scale, Scene, opacity, thinning

#: In inches: room for a title above a panel, for a legend below, and between panels.
ABOVE, BELOW, BETWEEN = 0.5, 0.36, 0.3
#: Up to this many nodes all get labels. Beyond it only the most visited do, if they have names.
FEW_NODES = 40
USUAL_LABELS = 20
#: More hairlines than this take matplotlib seconds, and their rounding errors stain the colours.
MOST_LINKS = 50_000


@dataclass(frozen=True, eq=False)
class Painter:
    """Draws frames of one scene, all on the same scales."""

    scene: Scene
    labels: Sequence[str] | None
    colour_by: ColourBy = "community"
    modules: bool = False
    legend: bool = True
    max_labels: int | None = None
    #: The nodes of a walk, oldest first.
    trail: Sequence[int] = ()

    def new_axes(self, figure: Figure, count: int) -> list[Axes]:
        """Size an empty figure to suit this many panels, and add their axes."""
        columns = panel_columns(count)
        rows = math.ceil(count / columns)
        room = np.array([min(7.2, 11.4 / columns - BETWEEN), 5.4 if count == 1 else 3.8])
        width, height = self.scene.size * (room / self.scene.size).min()
        width = max(width, 5.2 if count == 1 else 2.8)
        beside = 0.7 if self.colour_by == "time" and self.legend else 0
        page = columns * (width + BETWEEN) + beside, rows * (height + ABOVE) + BELOW
        figure.set_size_inches(page)
        corners = [divmod(panel, columns) for panel in range(count)]
        boxes = [
            (
                column * width + (column + 0.5) * BETWEEN,
                page[1] - (row + 1) * (height + ABOVE),
                width,
                height,
            )
            for row, column in corners
        ]
        return [figure.add_axes(tuple(np.divide(box, page * 2))) for box in boxes]

    def draw(
        self, axes: Sequence[Axes], frames: Sequence[Frame], titles: Sequence[str | None]
    ) -> None:
        all_marks = [
            thinned_out(self.scene.marks(frame, self.modules), MOST_LINKS) for frame in frames
        ]
        times = np.concatenate([marks.time for marks in all_marks])
        shortest = times.min() if len(times) else 1.0
        norm = LogNorm(shortest, max(times.max(initial=0), 1.5 * shortest))
        ramp = ScalarMappable(norm, LinearSegmentedColormap.from_list("time", TIME_RAMP))
        points = min(self._set_page(ax) for ax in axes)
        scale = self.scene.map_scale if self.modules else self.scene.node_scale
        scale = replace(scale, width=scale.width * thinning(frame.mean_time for frame in frames))
        with_legend = len(axes) - 1 - (len(axes) - 1) % panel_columns(len(axes)) // 2
        for number, (ax, frame, marks) in enumerate(zip(axes, frames, all_marks, strict=True)):
            ink, paper = _ink_and_paper(ax)
            style = self._style(frame, marks, scale, points, ramp, paper)
            draw_links(ax, marks, style)
            draw_nodes(ax, marks, style)
            if discs := self._trail_discs(frame, marks):
                draw_trail(ax, marks.position[discs], style.radius[discs[-1]], ink)
            add_labels(ax, self._labels(marks), marks.position, style.radius, ink, paper)
            if (title := titles[number]) is None:
                title = f"{frame.setting()}\n{frame.outcome()}"
            if title:
                ax.set_title(title, y=1, size=10, color=ink, parse_math=False, usetex=False)
            if self.legend and number == with_legend:
                add_legend(ax, marks, points * scale.width, ink)
        if self.legend and self.colour_by == "time":
            add_colourbar(axes[-1], ramp, ink)

    def _set_page(self, ax: Axes) -> float:
        """Bring the scene into view, and return the points in one of its pixels."""
        scene = self.scene
        half = scene.size * scene.unit / 2 * (1.06 if self.modules else 1)
        if not ax.has_data():
            ax.set_axis_off()
            ax.margins(0)
        ax.update_datalim([scene.centre - half, scene.centre + half])
        ax.autoscale_view()
        if ax.get_aspect() == "auto":
            ax.set_aspect(scene.aspect)
        ax.apply_aspect()
        corners = ax.transData.transform([scene.centre - half, scene.centre + half])
        shown = np.minimum(np.abs(corners[1] - corners[0]), ax.bbox.size)
        return float((shown / scene.size).min() * 72 / ax.figure.dpi)

    def _style(
        self,
        frame: Frame,
        marks: Marks,
        scale: Scale,
        points: float,
        ramp: ScalarMappable,
        paper: str,
    ) -> Style:
        inside = marks.inside
        if self.colour_by == "time":
            colour, link_colour = ramp.to_rgba(marks.time), ramp.to_rgba(marks.link_time)
        else:
            colour = to_rgba_array(PALETTE)[frame.colouring.colour[marks.community]]
            link_colour = np.where(inside[:, None], colour[marks.source], to_rgba(GREY))
        tint = np.where(inside, TINT_INSIDE, TINT_BETWEEN)[:, None]
        link_colour += tint * (to_rgba(paper) - link_colour)
        colour[:, 3] = alpha = opacity(marks.support)
        link_colour[:, 3] = LINK_OPACITY * np.minimum(alpha[marks.source], alpha[marks.target])
        radius = np.maximum(points * scale.radii(marks.flow), 0.3)
        width = points * scale.width * marks.link_flow * marks.link_time
        return Style(radius, colour, width, link_colour, paper)

    def _trail_discs(self, frame: Frame, marks: Marks) -> list[int]:
        if self.modules:
            return [int(frame.colouring.community[node]) for node in self.trail]
        nodes = np.compress(np.isin(self.trail, marks.namesake), self.trail)
        return [int(disc) for disc in np.searchsorted(marks.namesake, nodes)]

    def _labels(self, marks: Marks) -> dict[int, str]:
        if self.labels is None:
            return {}
        is_small = len(self.labels) <= FEW_NODES
        count = self.max_labels
        if count is None:
            count = FEW_NODES if is_small else USUAL_LABELS
        first = np.argsort(-marks.flow, kind="stable")[:count].tolist()
        labels = {
            disc: text for disc in first if (text := self.labels[marks.namesake[disc]].strip())
        }
        mere_numbers = not any(map(str.isalpha, "".join(labels.values())))
        return {} if mere_numbers and not is_small and self.max_labels is None else labels


def panel_columns(count: int) -> int:
    return count if count <= 3 else 2 if count == 4 else 3 if count <= 9 else 4


def checked_titles(title: str | Sequence[str] | bool | None, count: int) -> list[str | None]:
    """Return a title for each panel: None for the usual one, and empty for none."""
    if title is None or title is True:
        return [None] * count
    if title is False or isinstance(title, str):
        return [title or ""] * count
    if len(title) != count:
        raise ValueError(f"title has {len(title)} items for {count} panels")
    return [str(item) for item in title]


def _ink_and_paper(ax: Axes) -> tuple[str, str]:
    red, green, blue, alpha = to_rgba(
        ax.get_facecolor() if ax.axison else ax.figure.get_facecolor()
    )
    if alpha == 0:
        return "#22252a", "white"
    is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 0.5
    return "#e8eaed" if is_dark else "#22252a", to_hex((red, green, blue))
