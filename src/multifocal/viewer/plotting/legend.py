"""What a width, a shape, an opacity and a colour mean, in matplotlib."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.legend import Legend
from matplotlib.lines import Line2D

from multifocal.core.arrays import Floats
from multifocal.viewer.plotting.labels import AS_TEXT, shortened
from multifocal.viewer.scene.marks import Marks
from multifocal.viewer.scene.palette import GREY, NO_VALUE
from multifocal.viewer.scene.values import Shading, Values

WIDEST_SAMPLE = 4.5
LONGEST_CATEGORY = 24
#: A legend of categories has columns of at most this many.
MOST_ROWS = 22


def add_legend(ax: Axes, marks: Marks, shading: Shading, width_scale: float, ink: str) -> None:
    """Explain the marks, whose links are `width_scale` points wide for each unit of flow."""
    handles = []
    if len(marks.link_flow):
        handles.append(Line2D([], [], linestyle="none", label="Link flow"))
        for flow in _round_values(WIDEST_SAMPLE / width_scale, marks.link_flow * marks.link_time):
            looks: dict[str, Any] = {"linewidth": flow * width_scale, "solid_capstyle": "butt"}
            handles.append(Line2D([], [], color=GREY, label=_percent(flow), **looks))
    handles += [Line2D([], [], linestyle="none", label=note) for note in marks.notes]
    dot: dict[str, Any] = {"linestyle": "none", "color": GREY, "markersize": 5}
    if marks.is_feature.any():
        handles.append(Line2D([], [], marker="s", fillstyle="none", label="feature", **dot))
    if marks.pies and shading == "community":
        halves: dict[str, Any] = {
            "fillstyle": "left",
            "markerfacecoloralt": NO_VALUE,
            "markeredgewidth": 0,
        }
        handles.append(Line2D([], [], marker="o", label="shares of flow", **halves, **dot))
    if not np.isnan(marks.support).all():
        handles.append(Line2D([], [], marker="o", alpha=0.3, label="low support", **dot))
    if isinstance(shading, Values) and shading.has_gaps:
        dot["color"] = NO_VALUE
        handles.append(Line2D([], [], marker="o", label="no value", **dot))
    if not handles:
        return
    ax.legend(
        handles=handles,
        # Below the axes, unless their tick labels are there.
        loc="lower center" if ax.axison else "upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=len(handles),
        frameon=False,
        fontsize=8,
        labelcolor=ink,
        handlelength=1.6,
        handletextpad=0.5,
        columnspacing=1.0,
        borderaxespad=0.2,
    )


def room_beside(shading: Shading) -> float:
    """Return the inches that the key to the colours takes."""
    if isinstance(shading, Values) and shading.categories:
        longest = min(max(map(len, [shading.name, *shading.categories])), LONGEST_CATEGORY)
        return (0.4 + 0.075 * longest) * math.ceil(len(shading.categories) / MOST_ROWS)
    return 0 if shading == "community" else 0.9


def add_colour_key(ax: Axes, shading: Shading, ramp: ScalarMappable | None, ink: str) -> None:
    """Explain the colours beside the axes, unless they are communities."""
    if ramp:
        _add_colourbar(ax, shading, ramp, ink)
    elif isinstance(shading, Values) and shading.categories:
        dots = [Line2D([], [], linestyle="none", marker="o", color=c) for c in shading.colours]
        legend = Legend(
            ax,
            dots,
            ["category"] * len(dots),  # matplotlib would drop one that starts with an underscore
            title=shortened(shading.name, LONGEST_CATEGORY),
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            ncols=math.ceil(len(dots) / MOST_ROWS),
            alignment="left",
            frameon=False,
            fontsize=8,
            handlelength=1,
            labelspacing=0.35,
        )
        for text, category in zip(legend.get_texts(), shading.categories, strict=True):
            text.set(text=shortened(category, LONGEST_CATEGORY), color=ink, **AS_TEXT)
        legend.get_title().set(size=8, weight="bold", color=ink, **AS_TEXT)
        ax.add_artist(legend).set_clip_on(False)


def _add_colourbar(ax: Axes, shading: Shading, ramp: ScalarMappable, ink: str) -> None:
    bar = ax.figure.colorbar(ramp, cax=ax.inset_axes((1.01, 0.25, 0.02, 0.5)))
    name = shortened(shading.name) if isinstance(shading, Values) else "Local Markov time"
    if shading == "time":
        ticks = np.geomspace(*ramp.get_clim(), 4)
        bar.set_ticks(ticks.tolist(), labels=[f"{tick:.3g}" for tick in ticks])
    bar.minorticks_off()
    bar.ax.set_frame_on(False)
    bar.ax.tick_params(labelsize=8, length=0, colors=ink)
    bar.ax.yaxis.get_offset_text().set(size=8, color=ink)
    bar.set_label(name, size=8, color=ink, **AS_TEXT)


def _round_values(widest: float, flows: Floats) -> list[float]:
    """Three falling values of 1, 2 or 5 times a power of ten, like the flows but not too wide."""
    top = np.clip(2 * flows.max(), widest / 2, widest)
    power = math.floor(math.log10(top))
    values = [digit * 10.0**p for p in (power, power - 1) for digit in (5, 2, 1)]
    return [value for value in values if value <= top * 1.0001][2::-1]


def _percent(share: float) -> str:
    return np.format_float_positional(100 * share, 3, fractional=False, trim="-") + "%"
