"""Discs, lines and arrowheads as matplotlib collections."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PolyCollection
from numpy.typing import NDArray

from multifocal.core.arrays import Floats, Mask
from multifocal.viewer.plotting.pies import draw_pies
from multifocal.viewer.plotting.style import Style
from multifocal.viewer.scene.marks import Marks
from multifocal.viewer.scene.routes import Routes
from multifocal.viewer.scene.scale import LEAST_STREET

#: Collections larger than this go into a PDF or SVG as an image.
MOST_VECTORS = 20_000
LOOP_CORNERS = 32
TRAIL_STEPS = 12


def draw_links(ax: Axes, marks: Marks, style: Style) -> None:
    """Draw the links within communities over those between them."""
    order = np.lexsort((marks.source == marks.target, marks.inside))
    source, target = marks.source[order], marks.target[order]
    width, colour = style.width[order], style.link_colour[order]
    lines = slice(0, np.count_nonzero(source != target))
    loops = slice(lines.stop, None)
    looks: dict[str, Any] = {"zorder": 2, "rasterized": len(order) > MOST_VECTORS}
    links = LineCollection([], linewidths=width, colors=colour, capstyle="butt", **looks)
    arrowheads = PolyCollection([], facecolors=colour[lines], linewidths=0, **looks)

    def fit() -> None:
        page = _Page(ax)
        points = page.points(marks.position)
        segments = marks.position[np.column_stack([source[lines], target[lines]])]
        if marks.directed:
            ends = points[source[lines]], points[target[lines]]
            radius = style.radius[target[lines]]
            shafts, heads = _half_arrows(*ends, radius, width[lines], style.arrows)
            segments = page.data(shafts)
            arrowheads.set_verts(page.data(heads))  # type: ignore[arg-type]
        rings = _loops(points[source[loops]], style.radius[source[loops]], width[loops])
        links.set_segments([*segments, *page.data(rings)])

    fit()
    ax.add_collection(links, autolim=False)
    if style.arrows:
        ax.add_collection(arrowheads, autolim=False)
    if marks.directed or lines.stop < len(order):
        ax.add_artist(_Refitter(ax, fit))


def draw_routes(ax: Axes, marks: Marks, routes: Routes, style: Style) -> None:
    """Draw links along their lines, with any arrowheads halfway along the longest stretch."""
    link = routes.link[0]
    order = np.argsort(marks.inside[link], kind="stable")
    width = np.maximum(routes.totals(style.width), LEAST_STREET * style.points)
    colour, lines = style.link_colour[link], routes.lines.split()
    looks: dict[str, Any] = {"zorder": 2, "rasterized": len(order) > MOST_VECTORS}
    ends: dict[str, Any] = {"capstyle": "round", "joinstyle": "round"}
    segments = [lines[line] for line in order.tolist()]
    links = LineCollection(segments, linewidths=width[order], colors=colour[order], **ends, **looks)
    ax.add_collection(links, autolim=False)
    if not style.arrows:
        return
    against, line = np.nonzero(routes.share)
    arrowheads = PolyCollection([], facecolors=colour[line], linewidths=0, **looks)

    def fit() -> None:
        page, first = _Page(ax), routes.longest[line]
        start, end = (page.points(routes.lines.points[first + i]) for i in (against, 1 - against))
        arrowheads.set_verts(page.data(_barbs(start, end, width[line])))  # type: ignore[arg-type]

    fit()
    ax.add_collection(arrowheads, autolim=False)
    ax.add_artist(_Refitter(ax, fit))


class _Refitter(Artist):
    """Draws nothing. Arrowheads and loops are sized in points, so a new scale must reshape them."""

    zorder = 1.9

    def __init__(self, ax: Axes, fit: Callable[[], None]) -> None:
        super().__init__()
        self._page, self._fit = partial(_Page, ax), fit
        self._scale = self._page().scale()
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        if not np.allclose(scale := self._page().scale(), self._scale, rtol=0.01, atol=0):
            self._scale = scale
            self._fit()


def draw_nodes(ax: Axes, marks: Marks, style: Style, shown: Mask) -> None:
    """Draw features as hollow squares, and above them the discs, the small over the large."""
    looks: dict[str, Any] = {"zorder": 3, "rasterized": len(marks.flow) > MOST_VECTORS}
    if len(features := np.flatnonzero(marks.is_feature & shown)):
        radius = style.radius[features]
        ax.scatter(
            marks.position[features, 0],
            marks.position[features, 1],
            s=(1.7 * radius) ** 2,
            marker="s",
            facecolors=style.paper,
            edgecolor=style.colour[features],
            linewidth=0.45 * radius,
            **looks,
        )
    discs = np.flatnonzero(~marks.is_feature & shown)
    # A hub among specks would vanish under them.
    discs = discs[np.argsort(style.radius[discs], kind="stable")]
    outline = np.clip(0.2 * (style.radius - 1), 0, 0.8)
    if marks.pies and style.slice_colour is not None:
        draw_pies(ax, marks, style, discs, outline, MOST_VECTORS)
        return
    # matplotlib is slow with a width for each of very many discs, and specks have no outline.
    specks = np.count_nonzero(outline[discs] == 0)
    for part in np.split(discs, [specks] if specks > MOST_VECTORS else []):
        ax.scatter(
            marks.position[part, 0],
            marks.position[part, 1],
            s=(2 * style.radius[part]) ** 2,
            marker="o",
            facecolors=style.colour[part],
            edgecolors=style.paper,
            linewidth=outline[part] if outline[part].any() else 0,
            **looks,
        )


def draw_trail(ax: Axes, points: Floats, last_radius: float, ink: str) -> None:
    """Draw a walk's last steps, fading with age, and ring the node where it ends."""
    steps = list(pairwise(points[::-1]))[:TRAIL_STEPS]
    for age, ends in enumerate(steps):
        width, alpha = (1.8, 0.5 * 0.8**age) if age else (3.2, 0.9)
        ax.plot(*np.transpose(ends), color=ink, linewidth=width, alpha=alpha, zorder=2.5)
    size = 2 * last_radius + 3
    ax.plot(*points[-1], "o", markersize=size, fillstyle="none", color=ink, mew=2, zorder=3.5)


class _Page:
    """Between data coordinates and points on the page, which are complex numbers here."""

    def __init__(self, ax: Axes) -> None:
        self._transform = ax.transData
        self._pixels = ax.figure.dpi / 72

    def scale(self) -> Floats:
        """The points in a unit along each axis."""
        scale: Floats = self._transform.get_affine().get_matrix().diagonal()[:2] / self._pixels
        return scale

    def points(self, position: Floats) -> NDArray[np.complex128]:
        x, y = self._transform.transform(position).T / self._pixels
        points: NDArray[np.complex128] = x + 1j * y
        return points

    def data(self, points: NDArray[np.complex128]) -> Floats:
        pixels = np.stack([points.real, points.imag], axis=-1) * self._pixels
        data: Floats = self._transform.inverted().transform(pixels.reshape(-1, 2))
        return data.reshape(pixels.shape)


def _half_arrows(
    start: Any, end: Any, end_radius: Floats, width: Floats, has_head: bool
) -> tuple[Any, Any]:
    """Keep each link to the right of its line, so that opposite links lie side by side."""
    length = np.abs(end - start)
    forward = (end - start) / np.maximum(length, 1e-9)
    right = -1j * forward
    reach = np.maximum(length - end_radius - 0.5, 0)
    barb = width + np.minimum(2.2 * np.sqrt(width), 0.1 * reach)
    head = np.minimum(2.2 * barb, 0.4 * reach) * has_head
    inner = start + right * np.minimum(0.2 * width, 0.4)
    neck = inner + forward * (reach - head)
    shafts = np.stack([inner, neck], axis=1) + (right * width / 2)[:, None]
    return shafts, np.stack([neck, neck + right * barb, inner + forward * reach], axis=1)


def _barbs(start: Any, end: Any, width: Floats) -> Any:
    """Half an arrowhead on the right of each stretch's middle."""
    length = np.abs(end - start)
    forward = (end - start) / np.maximum(length, 1e-9)
    barb = width / 2 + np.minimum(2.2 * np.sqrt(width), 0.3 * length)
    head = np.minimum(2.2 * barb, length)
    neck = (start + end - forward * head) / 2
    return np.stack([neck, neck - 1j * forward * barb, neck + forward * head], axis=1)


def _loops(centre: Any, radius: Floats, width: Floats) -> Any:
    """A ring on each node's upper right."""
    size = 0.6 * radius + width / 2 + 1
    middle = centre + (radius + 0.4 * size) * np.exp(0.25j * np.pi)
    turn = np.exp(1j * (np.linspace(0, 2 * np.pi, LOOP_CORNERS) - 0.75 * np.pi))
    return middle[:, None] + size[:, None] * turn
