"""What a width, a shape, an opacity and a colour of time mean, in matplotlib."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.lines import Line2D

from multifocal.core.arrays import Floats
from multifocal.viewer.scene.colours import GREY
from multifocal.viewer.scene.marks import Marks

WIDEST_SAMPLE = 4.5


def add_legend(ax: Axes, marks: Marks, width_scale: float, ink: str) -> None:
    """Explain the marks, whose links are `width_scale` points wide for each unit of flow."""
    handles = []
    if len(marks.link_flow):
        handles.append(Line2D([], [], linestyle="none", label="Link flow"))
        for flow in _round_values(WIDEST_SAMPLE / width_scale, marks.link_flow * marks.link_time):
            looks: dict[str, Any] = {"linewidth": flow * width_scale, "solid_capstyle": "butt"}
            handles.append(Line2D([], [], color=GREY, label=_percent(flow), **looks))
    if marks.note:
        handles.append(Line2D([], [], linestyle="none", label=marks.note))
    dot: dict[str, Any] = {"linestyle": "none", "color": GREY, "markersize": 5}
    if marks.is_feature.any():
        handles.append(Line2D([], [], marker="s", fillstyle="none", label="feature", **dot))
    if not np.isnan(marks.support).all():
        handles.append(Line2D([], [], marker="o", alpha=0.3, label="low support", **dot))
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


def add_colourbar(ax: Axes, ramp: ScalarMappable, ink: str) -> None:
    bar = ax.figure.colorbar(ramp, cax=ax.inset_axes((1.01, 0.25, 0.02, 0.5)))
    ticks = np.geomspace(*ramp.get_clim(), 4)
    bar.set_ticks(ticks.tolist(), labels=[f"{tick:.3g}" for tick in ticks])
    bar.minorticks_off()
    bar.ax.set_frame_on(False)
    bar.ax.tick_params(labelsize=8, length=0, colors=ink)
    bar.set_label("Local Markov time", size=8, color=ink)


def _round_values(widest: float, flows: Floats) -> list[float]:
    """Three falling values of 1, 2 or 5 times a power of ten, like the flows but not too wide."""
    top = np.clip(2 * flows.max(), widest / 2, widest)
    power = math.floor(math.log10(top))
    values = [digit * 10.0**p for p in (power, power - 1) for digit in (5, 2, 1)]
    return [value for value in values if value <= top * 1.0001][2::-1]


def _percent(share: float) -> str:
    return np.format_float_positional(100 * share, 3, fractional=False, trim="-") + "%"
