"""The result of a test against chance."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from multifocal.core.arrays import Floats
from multifocal.results.flow import read_only
from multifocal.results.summary import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: Savings closer than this are a tie, which counts against the network.
TIE = 1e-9
LEVEL = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class NullTest:
    """The result of `null_test`. It can be pickled.

    Attributes
    ----------
    savings : float
        The fraction of the one-level codelength that the network's communities save.
    null_savings : numpy.ndarray
        The same for each rewired copy.
    damping, markov_time : float
        The numbers that were used for all of them.
    """

    savings: float
    null_savings: Floats
    damping: float
    markov_time: float

    def __post_init__(self) -> None:
        read_only(self.null_savings)

    @property
    def excess(self) -> float:
        """`savings` less the copies' mean: how much of it is more than chance."""
        return self.savings - float(self.null_savings.mean())

    @property
    def p_value(self) -> float:
        """(1 + the copies that save as much) / (1 + the copies)."""
        as_good = int(np.count_nonzero(self.null_savings >= self.savings - TIE))
        return (1 + as_good) / (1 + len(self.null_savings))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plot the copies' savings as a histogram, with the network's beside it."""
        from multifocal.viewer.plotting.null_test import plot_null_test

        return plot_null_test(self, ax)

    def __repr__(self) -> str:
        copies = len(self.null_savings)
        if self.p_value < LEVEL:
            verdict = "The communities are more than chance"
        elif 1 / (1 + copies) >= LEVEL:
            verdict = "Too few copies to rule out chance"
        else:
            verdict = "The communities could be chance"
        return (
            f"{verdict}: p = {self.p_value:.2g}\n"
            f"  network: saves {self.savings:.1%}\n"
            f"  chance:  {self.null_savings.mean():.1%} on average, and at most "
            f"{self.null_savings.max():.1%}, in {counted(copies, 'copy', 'copies')}\n"
            f"  model:   damping {self.damping:g}, Markov time {self.markov_time:.3g}"
        )
