"""The record of a search, step by step."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from multifocal.results.communities import Communities
from multifocal.results.summary import communities, counted
from multifocal.teaching.captions import Caption, plain
from multifocal.teaching.player import HEIGHT, Player
from multifocal.viewer import view

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Step:
    """One step of a search.

    Attributes
    ----------
    action : str
        What was done, in words.
    nodes : frozenset
        The nodes that were merged or moved.
    temperature : float
        In bits. At 0, only changes that save bits are made.
    communities : Communities
        The partition after the step.
    """

    action: str
    nodes: frozenset[Hashable]
    temperature: float
    communities: Communities = field(repr=False)

    @property
    def codelength(self) -> float:
        """Bits per step of the walk, after this step of the search."""
        return self.communities.codelength


class Steps(Sequence[Step]):
    """The steps of a search, with its start as the first. Add two to join them.

    Examples
    --------
    >>> import multifocal as mf
    >>> G = mf.examples.cliques_and_chain()
    >>> merges = mf.teaching.greedy_merging(G, damping=0)
    >>> steps = merges + mf.teaching.annealing(G, merges.best, damping=0)
    >>> len(steps[0].communities), len(steps.best)
    (18, 3)
    """

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = tuple(steps)

    @property
    def best(self) -> Communities:
        """The partition with the shortest codelength."""
        return min(self, key=lambda step: step.codelength).communities

    def to_pandas(self) -> "pd.DataFrame":
        """Return a table of each step's action, temperature, number of communities and bits."""
        import pandas as pd

        rows = [(s.action, s.temperature, len(s.communities), s.codelength) for s in self]
        columns = ["action", "temperature", "num_communities", "codelength"]
        return pd.DataFrame(rows, columns=columns).rename_axis("step")

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the codelength along the search, and return the axes.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        """
        import matplotlib.pyplot as plt

        if ax is None:
            _, ax = plt.subplots(layout="constrained")
        bits = [step.codelength for step in self]
        best = bits.index(min(bits))
        ax.plot(bits, color="C0", label="search")
        ax.plot(best, bits[best], "o", color="C3", label=f"shortest: {bits[best]:.3f} bits")
        if (one_level := self.best.one_level_codelength) <= max(bits):
            ax.axhline(one_level, color="grey", linestyle=":", label="no modules")
        ax.set(xlabel="Step of the search", ylabel="Codelength (bits)")
        ax.legend(frameon=False)
        return ax

    def view(self, *, height: int | None = HEIGHT, **options: Any) -> Player:
        """Step through the search on the map, with the nodes that each step changed selected.

        Parameters
        ----------
        height : int, optional
            Of the picture, in pixels. None suits it to the network's shape.
        **options
            As in `multifocal.view`, such as ``pos`` and ``label``.
        """
        viewer = view(self.best, height=height, **{"controls": False, "title": False, **options})

        def show(number: int) -> list[Caption]:
            step = self[number]
            viewer.show(step.communities)
            viewer.selected = step.nodes
            heat = f" at temperature {step.temperature:.2g}" if step.temperature else ""
            outcome = f"{step.codelength:.4f} bits, and the best is {self.best.codelength:.4f}"
            return [[plain(f"{step.action}{heat}: {outcome}")]]

        return Player([viewer], len(self), show)

    def __add__(self, later: "Steps") -> "Steps":
        return Steps([*self, *later]) if isinstance(later, Steps) else NotImplemented

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> "Steps": ...
    def __getitem__(self, index: int | slice) -> Any:
        return Steps(self._steps[index]) if isinstance(index, slice) else self._steps[index]

    def __repr__(self) -> str:
        if not self:
            return "<No steps>"
        return (
            f"<{counted(len(self), 'step')} from {self[0].codelength:.3f} bits; the best has "
            f"{self.best.codelength:.3f} bits in {communities(len(self.best))}>"
        )
