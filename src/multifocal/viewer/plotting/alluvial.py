"""A track as an alluvial diagram in matplotlib."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.textpath import text_to_path

from multifocal.analysis.track.result import Track
from multifocal.problem.node_values import NodeValues
from multifocal.viewer.plotting.labels import AS_TEXT, shortened
from multifocal.viewer.plotting.painter import ink_and_paper
from multifocal.viewer.scene.alluvial import Alluvial, alluvial_of
from multifocal.viewer.scene.palette import Colours, checked_palette

#: In points.
TEXT_SIZE, BLOCK_WIDTH, PAD = 8, 11, 3
LONGEST_NAME = 26
_RIBBON = [Path.MOVETO, *[Path.CURVE4] * 3, Path.LINETO, *[Path.CURVE4] * 3, Path.CLOSEPOLY]


def plot_track(
    track: Track,
    ax: Axes | None,
    names: NodeValues | None,
    max_communities: int | None,
    palette: Colours,
) -> Axes:
    if ax is not None and not isinstance(ax, Axes):
        raise TypeError(f"ax must be matplotlib axes, not {type(ax).__name__}")
    diagram = alluvial_of(track, names, max_communities, checked_palette(palette))
    if ax is None:
        import matplotlib.pyplot as plt

        ax = new_axes(plt.figure(layout="none"), diagram)
    draw_alluvial(ax, diagram)
    return ax


def new_axes(figure: Figure, diagram: Alluvial) -> Axes:
    """Size an empty figure to suit the diagram, and add its axes."""
    most_blocks = max(len(column.top) for column in diagram.columns)
    height, below = float(np.clip(0.28 * most_blocks, 4.5, 9)), 0.5 if diagram.axis else 0.3
    figure.set_size_inches(min(2.2 + 1.5 * len(diagram.columns), 11), height)
    return figure.add_axes((0.01, below / height, 0.98, 0.985 - below / height))


def draw_alluvial(ax: Axes, diagram: Alluvial) -> None:
    """Put each step at its place on the x axis, with room for the names at both ends."""
    columns, last = diagram.columns, len(diagram.columns) - 1
    width, height = np.array(ax.bbox.size) * 72 / ax.figure.dpi
    left, right = (
        min(max(map(_width, columns[at].names)) + BLOCK_WIDTH / 2 + 2 * PAD, width / 4)
        for at in (0, last)
    )
    spacing = (width - left - right) / max(last, 1)
    half = min(BLOCK_WIDTH / spacing, 0.35) / 2
    xlim = (-left / spacing, last + right / spacing) if last else (-0.5, 0.5)
    ax.set(xlim=xlim, ylim=(diagram.height + 0.01, -0.01), yticks=[])
    _draw_shapes(ax, diagram, half)

    ink, paper = ink_and_paper(ax)
    halo = [withStroke(linewidth=1.6, foreground=paper, alpha=0.7)]
    for at, block, to_left in _placed_names(diagram, spacing, half, height / diagram.height):
        column, side = columns[at], -1 if to_left else 1
        ax.annotate(
            shortened(column.names[block], LONGEST_NAME),
            (at + side * half, column.top[block] + column.height[block] / 2),
            (side * PAD, 0),
            textcoords="offset points",
            ha="right" if to_left else "left",
            va="center_baseline",
            size=TEXT_SIZE,
            color=ink,
            style="italic" if column.number[block] < 0 else "normal",
            path_effects=halo if 0 < at < last else None,
            **AS_TEXT,
        )
    every = math.ceil((1.15 * max(_width(column.title) for column in columns) + 8) / spacing)
    titles = [shortened(column.title, LONGEST_NAME) for column in columns[::every]]
    ax.set_xticks(range(0, last + 1, every), titles, size=TEXT_SIZE + 1, color=ink, **AS_TEXT)
    ax.tick_params(length=0 if every == 1 else 3, color=ink)
    ax.set_xlabel(diagram.axis, size=TEXT_SIZE + 1, color=ink)
    ax.grid(False)
    ax.spines[:].set_visible(False)


def _draw_shapes(ax: Axes, diagram: Alluvial, half: float) -> None:
    palette = to_rgba_array(diagram.palette.colours)
    paths, tints = [], []
    for at, ribbons in enumerate(diagram.ribbons):
        x = at + np.array([half, 0.5, 0.5, 1 - half, 1 - half, 0.5, 0.5, half, half])
        corners = np.vstack([ribbons.top, ribbons.top + ribbons.height])
        paths += [
            Path(np.column_stack([x, y]), _RIBBON) for y in corners[[0, 0, 1, 1, 3, 3, 2, 2, 0]].T
        ]
        tints += diagram.ribbon_colours(at).tolist()
    fills = palette[tints]
    ax.add_collection(
        PathCollection(paths, facecolors=fills, alpha=diagram.ribbon_opacity, lw=0), False
    )
    boxes, colours = [], []
    for at, column in enumerate(diagram.columns):
        for block in np.flatnonzero(column.height):
            x0, x1, y0 = at - half, at + half, column.top[block]
            y1 = y0 + column.height[block]
            boxes.append([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
        colours += palette[diagram.block_colours(at)[column.height > 0]].tolist()
    ax.add_collection(PolyCollection(boxes, facecolors=colours, lw=0), False)


def _placed_names(
    diagram: Alluvial, spacing: float, half: float, scale: float
) -> Iterator[tuple[int, int, bool]]:
    """Yield each column and block whose name has room, and whether that is on its left."""
    last = len(diagram.columns) - 1
    boxes = np.zeros((0, 4))
    for at, block in diagram.naming_order():
        column = diagram.columns[at]
        length, to_left = _width(column.names[block]), at == 0 < last
        x = at * spacing + (-half * spacing - PAD - length if to_left else half * spacing + PAD)
        y = (column.top[block] + column.height[block] / 2) * scale
        box = np.array([x - PAD, y - TEXT_SIZE / 2, x + length + PAD, y + TEXT_SIZE / 2])
        is_covered = ((boxes[:, :2] < box[2:]) & (box[:2] < boxes[:, 2:])).all(axis=1).any()
        if not is_covered and (at in (0, last) or box[2] < (last - half) * spacing + PAD):
            boxes = np.vstack([boxes, box])
            yield at, block, to_left


def _width(text: str) -> float:
    """In points."""
    font, line = FontProperties(size=TEXT_SIZE), shortened(text, LONGEST_NAME)
    return float(text_to_path.get_text_width_height_descent(line, font, False)[0])
