"""Labels in matplotlib that give way to each other, at whatever size the figure ends up."""

from __future__ import annotations

from collections.abc import Mapping
from operator import itemgetter
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.patheffects import withStroke
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from multifocal.core.arrays import Floats, Integers

LONGEST_LABEL = 40
FONT_SIZE = 8.0
GAP = 1.0
SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
INSIDE = np.array([(0, 0)])
#: Labels avoid this many of the largest discs.
CROWD = 2000
#: Users' text is never read as mathematics.
AS_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}


def shortened(label: str, most: int = LONGEST_LABEL) -> str:
    text = " ".join(label.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def add_labels(
    ax: Axes, labels: Mapping[int, str], position: Floats, radius: Floats, ink: str, paper: str
) -> None:
    """Label some discs, in order of importance: inside if all fit, and else beside them."""
    fit = all(len(text) * FONT_SIZE * 0.3 + 1.5 < radius[disc] for disc, text in labels.items())
    placed = []
    for disc, label in labels.items():
        annotation = ax.annotate(
            shortened(label),
            tuple(position[disc]),
            xytext=(0, 0),
            textcoords="offset points",
            ha="center",
            va="center_baseline",
            size=FONT_SIZE,
            color="white" if fit else ink,
            path_effects=[withStroke(linewidth=1, foreground="#00000050")]
            if fit
            else [withStroke(linewidth=2.2, foreground=paper, alpha=0.85)],
            zorder=4,
            in_layout=False,
            **AS_TEXT,
        )
        placed.append((annotation, radius[disc]))
    if placed:
        crowd = np.argsort(-radius)[: 0 if fit else CROWD]
        ax.add_artist(_Arranger(placed, INSIDE if fit else SIDES, position[crowd], radius[crowd]))


class _Arranger(Artist):
    """Draws nothing. It comes just before the labels, and moves or hides each of them."""

    zorder = 3.9

    def __init__(
        self,
        labels: list[tuple[Annotation, float]],
        sides: Integers,
        crowd: Floats,
        crowd_radius: Floats,
    ) -> None:
        super().__init__()
        self._labels, self._crowd, self._crowd_radius = labels, crowd, crowd_radius
        self._sides = sides
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes)
        point, page = float(renderer.points_to_pixels(1.0)), self.axes.bbox  # type: ignore[arg-type]
        to_page = self.axes.transData.transform
        centres, crowd = to_page([label.xy for label, _ in self._labels]), to_page(self._crowd)
        taken: list[Bbox] = []
        for centre, (label, radius) in zip(centres, self._labels, strict=True):
            label.set_visible(True)
            half = np.divide(label.get_window_extent(renderer).size, 2) + point
            options = []
            for side in self._sides:
                offset = side * (half + (radius / (np.hypot(*side) or 1) + GAP) * point)
                box = Bbox([centre + offset - half, centre + offset + half])
                on_page = page.contains(*box.p0) and page.contains(*box.p1)
                if on_page and not box.count_overlaps(taken):
                    reach = half + 0.6 * point * self._crowd_radius[:, None]
                    covered = (np.abs(crowd - centre - offset) < reach).all(axis=1)
                    options.append((float((self._crowd_radius[covered] ** 2).sum()), offset, box))
            hidden, offset, box = min(options, key=itemgetter(0), default=(np.inf, centre, page))
            # A label mustn't hide much more than it names.
            label.set_visible(hidden <= (np.inf if options and len(taken) < 3 else 1.5 * radius**2))
            if label.get_visible():
                label.xyann = tuple(offset / point)
                taken.append(box)
