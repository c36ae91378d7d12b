"""A test against chance: the copies' savings, and the network's."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from multifocal.analysis.null_test.result import NullTest

COPY_COLOUR, NETWORK_COLOUR = "#8a8f98", "#d55e00"


def plot_null_test(test: NullTest, ax: Axes | None = None) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.subplots(figsize=(6, 3), layout="constrained")[1]
    savings = [*test.null_savings, test.savings]
    margin = max(0.05 * float(np.ptp(savings)), 0.001)
    extent = min(savings) - margin, max(savings) + margin
    ax.hist(test.null_savings, bins=40, range=extent, color=COPY_COLOUR, label="rewired copies")
    ax.axvline(test.savings, color=NETWORK_COLOUR, lw=2, label=f"network (p = {test.p_value:.2g})")
    ax.set(xlabel="share of the one-level codelength saved", ylabel="copies", xlim=extent)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend(frameon=False, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    return ax
