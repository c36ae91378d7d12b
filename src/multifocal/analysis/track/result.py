"""The result of `track`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from multifocal.analysis.track.changes import Overlaps, events_between, lasting_numbers
from multifocal.analysis.track.steps import layer_steps, steps_of
from multifocal.core.arrays import Integers
from multifocal.options import takes_options_of
from multifocal.results.columns import as_index, import_pandas
from multifocal.results.communities import Communities
from multifocal.results.summary import communities, counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from multifocal.problem.node_values import NodeValues
    from multifocal.viewer.widget.track import TrackViewer, view_track


#: The axis of a track whose steps are the layers of one result.
LAYER = "layer"


class Track:
    """Communities followed through steps, as `track` returns them. It can be pickled.

    The first step's communities are numbered by falling flow, and later ones as they appear. A
    community passes its number to the successor that takes most of its flow, unless that has more
    from another. Layers keep their result's numbers.

    Attributes
    ----------
    steps : tuple
        The layers, a mapping's keys, a list's places or a sweep's rising values.
    results : tuple of Communities
        The result for each step, with its own numbers. Of layers there is only one.
    """

    def __init__(
        self,
        steps: Sequence[Hashable],
        results: list[Communities],
        axis: str,
        numbers: list[Integers] | None = None,
    ) -> None:
        self.steps, self.results = tuple(steps), tuple(results)
        self.axis = axis
        if axis == LAYER:
            self.nodes, self.stages, numbers = layer_steps(results[0])
        else:
            self.nodes, self.stages = steps_of(steps, results)
        self.numbers = numbers or lasting_numbers(self.stages, self.overlaps)

    def to_pandas(self) -> pd.DataFrame:
        """Return a row for each node at each step: ``step``, ``node`` and ``community``."""
        nodes, numbers = [], []
        for step, number in zip(self.stages, self.numbers, strict=True):
            order = np.argsort(step.result.found.problem.nodes.places_of(step.members))
            nodes.append(step.node[order])
            numbers.append(number[step.community[order]])
        columns = {
            "step": as_index(self.steps).repeat(list(map(len, nodes))),
            "node": as_index(self.nodes).take(np.concatenate(nodes)),
            "community": np.concatenate(numbers).astype(np.int64),
        }
        return import_pandas().DataFrame(columns)

    def events(self) -> pd.DataFrame:
        """Return a row for each event: ``step``, ``event``, ``before`` and ``after``.

        The last two are tuples of communities, the largest part first. A community has ``"split"``
        where two or more successors each take a fifth of the flow of its nodes that remain, and
        ``"merged"`` is the reverse. One that otherwise appears is ``"born"``, and one that
        otherwise goes has ``"ended"``. An ending is at the community's last step, and any other
        event at the first step that shows it.
        """
        table = import_pandas().DataFrame(
            self._events, columns=["step", "event", "before", "after"]
        )
        return table.assign(step=as_index(self.steps).take(table["step"].to_numpy(np.intp)))

    def plot(
        self,
        ax: Axes | None = None,
        *,
        names: NodeValues | None = None,
        max_communities: int | None = None,
        palette: Any = None,
    ) -> Axes:
        """Draw an alluvial diagram: a block for each community, and ribbons for their nodes.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default a new figure.
        names : str or mapping, optional
            Node values. A block is named by the one that has most of its flow. By default it is
            named by its most visited node.
        max_communities : int, optional
            How many blocks a step may have, beside the grey one that gathers the rest. By default
            up to 20, each with at least 1% of the flow.
        palette : list of colours or str, optional
            As in `multifocal.plot`.
        """
        from multifocal.viewer.plotting.alluvial import plot_track

        return plot_track(self, ax, names, max_communities, palette)

    @takes_options_of(lambda: view_track)
    def view(self, **options: Any) -> TrackViewer:
        """Show the diagram above the flow map of one step, on which nodes keep their places.

        Click a step to see its network, or a node to see its way. The options are `plot`'s
        ``names`` and ``max_communities``, and those of `multifocal.view` that shape its picture,
        but for ``title`` and ``regions``.
        """
        from multifocal.viewer.widget.track import view_track

        return view_track(self, **options)

    def __repr__(self) -> str:
        count = len(np.unique(np.concatenate(self.numbers)))
        kinds = Counter(event for _, event, *_ in self._events)
        told = (f"{kinds[kind]:,} {kind}" for kind in ("born", "split", "merged", "ended"))
        return (
            f"Track of {communities(count)} through {counted(len(self.steps), self.axis)}, "
            f"on {counted(len(self.nodes), 'node')}: {', '.join(told)}"
        )

    @cached_property
    def overlaps(self) -> list[Overlaps]:
        """What each step has in common with the next.

        :meta private:
        """
        return [Overlaps.between(*pair, len(self.nodes)) for pair in pairwise(self.stages)]

    @cached_property
    def _events(self) -> list[tuple[Any, ...]]:
        def rows() -> Iterator[tuple[Any, ...]]:
            for at, overlap in enumerate(self.overlaps):
                for event in events_between(overlap, *self.numbers[at : at + 2]):
                    yield at + (event.event != "ended"), *event

        return list(rows())
