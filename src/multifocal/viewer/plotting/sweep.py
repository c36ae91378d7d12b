"""A sweep as curves: how many communities, and how well the runs agree."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter

from multifocal.analysis.sweep.result import AXIS_NAMES, Sweep
from multifocal.core.arrays import Floats

if TYPE_CHECKING:
    from matplotlib.axis import Axis

COUNT_COLOUR, AGREEMENT_COLOUR, ROBUST_COLOUR = "#0072b2", "#d55e00", "#009e73"


def plot_sweep(sweep: Sweep, ax: Axes | None = None) -> Axes:
    """Draw the number of communities on `ax`, and the agreement on a twin at its right."""
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.subplots(figsize=(7, 4), layout="constrained")[1]
    values = sweep.values[sweep.ascending]
    x = _set_up_axis(ax, sweep, values)
    x_of = dict(zip(values.tolist(), x.tolist(), strict=True))

    counts = [len(sweep[place]) for place in sweep.ascending]
    handles = ax.plot(x, counts, ".-", color=COUNT_COLOUR, label="communities")
    ax.set_ylim(max(1, min(counts)) / 1.5, max(1, *counts) * 2)
    ax.set_yscale("log")
    _plain_log_ticks(ax.yaxis, ax.get_ylim(), least=1)
    ax.set_ylabel("communities", color=COUNT_COLOUR)

    twin = ax.twinx()
    agreement = sweep.agreement[sweep.ascending]
    handles += twin.plot(x, agreement, "--", color=AGREEMENT_COLOUR, label="agreement")
    twin.set_ylim(np.nanmin([0, *agreement]), 1.04)
    twin.set_ylabel("agreement of the runs (mean AMI)", color=AGREEMENT_COLOUR)

    spans = []
    for result, (low, high) in zip(sweep.robust, sweep.robust_ranges, strict=True):
        spans.append(
            ax.axvspan(x_of[low], x_of[high], color=ROBUST_COLOUR, alpha=0.15, lw=0, label="robust")
        )
        point = (x_of[getattr(result, sweep.axis)], len(result))
        ax.scatter(*point, s=70, color=ROBUST_COLOUR, zorder=3)
        ax.annotate(f"{len(result):,}", point, (0, 8), textcoords="offset points", ha="center")
    ax.legend(handles=[*handles, *spans[:1]], loc="lower left", frameon=False)
    # The twin made itself current, and pyplot's next call should reach the axes that we return.
    ax.figure.sca(ax)
    return ax


def _set_up_axis(ax: Axes, sweep: Sweep, values: Floats) -> Floats:
    """Label the horizontal axis, and return where the values lie on it."""
    ax.set_xlabel(AXIS_NAMES[sweep.axis])
    if sweep.axis == "markov_time":
        ax.set_xscale("log")
        _plain_log_ticks(ax.xaxis, (values[0], values[-1]))
    if values[-1] < math.inf:
        return values
    steps = np.arange(len(values), dtype=np.float64)
    shown = slice(None, None, -math.ceil(len(values) / 12))
    ax.set_xticks(steps[shown], [f"{value:.3g}".replace("inf", "∞") for value in values[shown]])
    return steps


def _plain_log_ticks(axis: Axis, extent: tuple[float, float], least: float = 0) -> None:
    ratio = extent[1] / extent[0]
    if ratio < 10:
        ticks = MaxNLocator(6, integer=least >= 1).tick_values(*extent)
    else:
        ticks = LogLocator(subs=(1, 2, 5) if ratio < 2000 else (1,)).tick_values(*extent)
    axis.set_ticks([tick for tick in ticks if max(least, extent[0]) <= tick <= extent[1]])
    axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axis.set_minor_formatter(NullFormatter())
