"""A scene in matplotlib axes: page, colours, labels and legend."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import to_hex, to_rgba
from matplotlib.figure import Figure

from multifocal.viewer.plotting.areas import draw_areas
from multifocal.viewer.plotting.labels import AS_TEXT, add_labels
from multifocal.viewer.plotting.legend import add_colour_key, add_legend, room_beside
from multifocal.viewer.plotting.marks import draw_links, draw_nodes, draw_routes, draw_trail
from multifocal.viewer.plotting.style import Style, colours_of, faded_links, ramp_of, slice_colours
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.labels import is_name
from multifocal.viewer.scene.marks import Marks, thinned_out
from multifocal.viewer.scene.scale import Scale, opacity, thinning
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.values import Shading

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
    shading: Shading = "community"
    modules: bool = False
    legend: bool = True
    max_labels: int | None = None
    arrows: bool | None = None
    #: The place of the one layer to draw.
    layer: int | None = None
    #: The nodes of a walk, oldest first.
    trail: Sequence[int] = ()

    def new_axes(self, figure: Figure, count: int) -> list[Axes]:
        """Size an empty figure to suit this many panels, and add their axes."""
        columns = panel_columns(count)
        rows = math.ceil(count / columns)
        room = np.array([min(7.2, 11.4 / columns - BETWEEN), 5.4 if count == 1 else 3.8])
        width, height = self.scene.size * (room / self.scene.size).min()
        width = max(width, 5.2 if count == 1 else 2.8)
        beside = room_beside(self.shading) if self.legend else 0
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
        scene, layer = self.scene, self.layer
        all_marks = [
            thinned_out(scene.marks(frame.result, self.modules, frame.support, layer), MOST_LINKS)
            for frame in frames
        ]
        ramp = ramp_of(self.shading, scene.palette, all_marks)
        points = min(self._set_page(ax) for ax in axes)
        scale = scene.scale_for(self.modules, layer)
        scale = scale.times(1, thinning(frame.mean_time for frame in frames))
        with_legend = len(axes) - 1 - (len(axes) - 1) % panel_columns(len(axes)) // 2
        for number, (ax, frame, marks) in enumerate(zip(axes, frames, all_marks, strict=True)):
            ink, paper = ink_and_paper(ax)
            style = self._style(frame, marks, scale, points, ramp, paper)
            self._draw_marks(ax, marks, style)
            if discs := self._trail_discs(marks):
                draw_trail(ax, marks.position[discs], style.radius[discs[-1]], ink)
            add_labels(ax, self._labels(marks), marks.position, style.radius, ink, paper)
            if (title := titles[number]) is None:
                title = f"{frame.setting()}\n{frame.outcome()}"
            if layer is not None and titles[number] is None:
                title = f"{scene.layer_names[layer]}: {title}"
            if title:
                ax.set_title(title, y=1, size=10, color=ink, **AS_TEXT)
            if self.legend and number == with_legend:
                add_legend(ax, marks, self.shading, points * scale.width, ink)
        if self.legend:
            add_colour_key(axes[panel_columns(len(axes)) - 1], self.shading, ramp, ink)

    def _draw_marks(self, ax: Axes, marks: Marks, style: Style) -> None:
        areas, shown = self.scene.areas, np.ones(len(marks.flow), np.bool_)
        if areas and not self.modules:
            colour = np.zeros((len(areas.position), 4))
            colour[marks.namesake], shown = style.colour, areas.is_small[marks.namesake]
            draw_areas(ax, areas, colour, style.points, style.paper)
        elif marks.routes:
            draw_routes(ax, marks, marks.routes, style)
        else:
            draw_links(ax, marks, style)
            if areas:
                draw_areas(ax, areas, None, style.points, style.paper)
        draw_nodes(ax, marks, style, shown)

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
        ramp: ScalarMappable | None,
        paper: str,
    ) -> Style:
        colour, link_colour = colours_of(frame, marks, self.shading, ramp)
        areas = None if self.modules else self.scene.areas
        colour[:, 3] = alpha = areas.opacity[marks.namesake] if areas else opacity(marks.support)
        return Style(
            np.maximum(points * scale.radii(marks.flow), 0.3),
            colour,
            points * scale.width * marks.link_flow * marks.link_time,
            faded_links(link_colour, marks, alpha, paper),
            paper,
            marks.directed and (marks.routes is None if self.arrows is None else self.arrows),
            points,
            slice_colours(frame, marks, alpha) if self.shading == "community" else None,
        )

    def _trail_discs(self, marks: Marks) -> list[int]:
        if not self.trail:
            return []
        disc, node, flow = marks.held or (np.arange(len(marks.flow)), marks.namesake, marks.flow)
        rows = (np.flatnonzero(node == step) for step in self.trail)
        return [int(disc[own[flow[own].argmax()]]) for own in rows if len(own)]

    def _labels(self, marks: Marks) -> dict[int, str]:
        if self.labels is None:
            return {}
        is_small = len(marks.flow if self.modules else self.labels) <= FEW_NODES
        count = self.max_labels
        if count is None:
            count = FEW_NODES if is_small else USUAL_LABELS
        first = np.argsort(-marks.flow, kind="stable")[:count].tolist()
        labels = {
            disc: text for disc in first if (text := self.labels[marks.namesake[disc]].strip())
        }
        if held := marks.held:
            # One node's number says nothing of a module, so it goes by its own.
            others = np.bincount(held.disc, held.node != marks.namesake[held.disc])
            return {
                disc: text if is_name(text) or not others[disc] else f"#{marks.community[disc]}"
                for disc, text in labels.items()
            }
        mere_numbers = not is_name("".join(labels.values()))
        return {} if mere_numbers and not is_small and self.max_labels is None else labels


def panel_columns(count: int) -> int:
    return count if count <= 3 else 2 if count == 4 else 3 if count <= 9 else 4


def ink_and_paper(ax: Axes) -> tuple[str, str]:
    red, green, blue, alpha = to_rgba(
        ax.get_facecolor() if ax.axison else ax.figure.get_facecolor()
    )
    if alpha == 0:
        return "#22252a", "white"
    is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 0.5
    return "#e8eaed" if is_dark else "#22252a", to_hex((red, green, blue))
