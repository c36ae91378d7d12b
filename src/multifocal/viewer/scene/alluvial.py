"""An alluvial diagram (Rosvall and Bergstrom 2010), for matplotlib and the browser to draw.

Heights are shares of a step's flow, and run from the top down.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from multifocal.analysis.sweep.result import AXIS_NAMES
from multifocal.analysis.track.changes import Overlaps
from multifocal.analysis.track.result import Track
from multifocal.analysis.track.steps import Step
from multifocal.checks import whole_number
from multifocal.core.arrays import Floats, Indices, Integers
from multifocal.problem.node_values import NodeValues
from multifocal.problem.problem import Problem
from multifocal.results.aggregates import most_visited
from multifocal.results.table import main_names, numbered_names
from multifocal.viewer.scene.labels import drawable, is_name, usual_names
from multifocal.viewer.scene.ordering import untangled
from multifocal.viewer.scene.palette import Palette

USUAL_BLOCKS, MOST_BLOCKS = 20, 200
LEAST_FLOW = 0.01
FEW_COLUMNS, MOST_NEW_NAMES = 8, 40
#: Between two blocks, and between all the blocks of a column together.
GAP, MOST_GAPS = 0.018, 0.3
#: A ribbon thinner than this at both ends can't be seen.
THINNEST = 1e-4


@dataclass(frozen=True, eq=False)
class Column:
    """A block for each of a step's main communities, and a last one that gathers the rest."""

    title: str
    top: Floats
    height: Floats
    names: list[str]
    #: Each block's lasting number, and -1 for the last.
    number: Integers
    #: For each of the step's communities: its block, and its own place in the palette.
    block: Integers
    colour: Indices


@dataclass(frozen=True, eq=False)
class Ribbons:
    """Those between two columns. Each array has a row for the left ends, and one for the right."""

    block: Integers
    top: Floats
    height: Floats


@dataclass(frozen=True, eq=False)
class Alluvial:
    columns: list[Column]
    ribbons: list[Ribbons]
    height: float
    palette: Palette
    #: What the steps are, unless their titles must say it.
    axis: str

    @property
    def ribbon_opacity(self) -> float:
        """Between many columns, pale ribbons would make stripes."""
        return float(np.interp(len(self.columns), [FEW_COLUMNS, 40], [0.42, 0.85]))

    def block_colours(self, at: int) -> Integers:
        column = self.columns[at]
        colours = np.full(len(column.top), self.palette.neutral)
        colours[column.block] = column.colour
        colours[-1] = self.palette.neutral
        return colours

    def ribbon_colours(self, at: int) -> Integers:
        """A ribbon has the colour of where it comes from, unless that is the grey block."""
        left, right = (self.block_colours(at + end)[self.ribbons[at].block[end]] for end in (0, 1))
        colours: Integers = np.where(left == self.palette.neutral, right, left)
        return colours

    def naming_order(self) -> list[tuple[int, int]]:
        """Return the columns and blocks to name where there is room, the highest blocks first."""
        places, renamed = [], []
        for at, column in enumerate(self.columns):
            before = self.columns[at - 1]
            said = set(zip(before.number.tolist(), before.names, strict=True))
            for block in np.flatnonzero(column.height).tolist():
                number, place = column.number[block], (-column.height[block], at, block)
                if at in (0, len(self.columns) - 1) or len(self.columns) <= FEW_COLUMNS:
                    places.append(place)
                # Amid many columns, only a name that is new is worth its ink.
                elif number >= 0 and (number, column.names[block]) not in said:
                    renamed.append(place)
        return [place[1:] for place in sorted(places + sorted(renamed)[:MOST_NEW_NAMES])]


def alluvial_of(
    track: Track, names: NodeValues | None, max_communities: int | None, palette: Palette
) -> Alluvial:
    if max_communities is not None:
        max_communities = whole_number("max_communities", max_communities)
        if max_communities > MOST_BLOCKS:
            raise ValueError(f"max_communities is at most {MOST_BLOCKS}, not {max_communities:,}")
    axis = track.axis if track.axis in AXIS_NAMES.values() else ""
    flows = [np.bincount(step.community, step.flow).astype(np.float64) for step in track.stages]
    peak = np.zeros(max(int(number.max(initial=-1)) for number in track.numbers) + 1)
    np.maximum.at(peak, np.concatenate(track.numbers), np.concatenate(flows))
    blocks, heights, shown = [], [], []
    for flow, number in zip(flows, track.numbers, strict=True):
        main = _main_communities(flow, peak[number], max_communities)
        blocks.append(np.full(len(flow), len(main)))
        blocks[-1][main] = np.arange(len(main))
        heights.append(np.bincount(blocks[-1], flow, len(main) + 1).astype(np.float64))
        shown.append(number[main])
    sizes = list(map(len, heights))
    widths = [
        _widths(
            blocks[at][overlap.earlier], blocks[at + 1][overlap.later], overlap, *sizes[at : at + 2]
        )
        for at, overlap in enumerate(track.overlaps)
    ]
    orders = untangled(sizes, [both.sum(axis=0) for both in widths])
    gap = min(GAP, MOST_GAPS / max(sizes))
    spans = [
        (height[order] + gap) * (height[order] > 0)
        for height, order in zip(heights, orders, strict=True)
    ]
    tallest = max(gap + 1, *(float(span.sum()) for span in spans))
    colour, namer = _colours(peak, shown, heights, widths, palette), _Namer(names)
    columns = []
    for at, (step, span) in enumerate(zip(track.stages, spans, strict=True)):
        top = np.empty(len(span))
        top[orders[at]] = np.cumsum(span) - span + (tallest - span.sum()) / 2
        rest = f"{step.count - len(shown[at]):,} more" if heights[at][-1] else ""
        texts = [*namer.names(step, blocks[at], shown[at]), rest]
        number, colours = np.append(shown[at], -1), colour[track.numbers[at]]
        title = _title(track.steps[at], rounded=bool(axis))
        columns.append(Column(title, top, heights[at], texts, number, blocks[at], colours))
    ribbons = [_ribbons(both, *columns[at : at + 2]) for at, both in enumerate(widths)]
    return Alluvial(
        columns,
        ribbons,
        tallest - gap,
        palette,
        axis,
    )


def _title(step: Any, rounded: bool) -> str:
    if isinstance(step, float):
        digits = f"{step:.3g}" if rounded and step < 1000 else f"{step:.10g}"
        return digits.replace("inf", "∞")
    return drawable(step).removesuffix(" 00:00:00")


def _main_communities(flow: Floats, peak: Floats, most: int | None) -> Integers:
    """Choose by the most flow that each ever has, so that near equals don't take turns."""
    ranked = np.flatnonzero(flow)
    ranked = ranked[np.argsort(-peak[ranked], kind="stable")]
    if most is None:
        most = min(int((peak[ranked] >= LEAST_FLOW).sum()), USUAL_BLOCKS)
        most += most == len(ranked) - 1  # one alone is not worth gathering
    return np.sort(ranked[:most])


def _widths(left: Integers, right: Integers, overlap: Overlaps, rows: int, columns: int) -> Floats:
    """Return the flow between the blocks of two columns: as it leaves, and as it arrives."""
    cell = left * columns + right
    both = [np.bincount(cell, flow, rows * columns) for flow in (overlap.leaving, overlap.arriving)]
    return np.array(both, np.float64).reshape(2, rows, columns)


def _ribbons(widths: Floats, left: Column, right: Column) -> Ribbons:
    """Stack a block's ribbons in the order of their other ends. Nodes that go or come have none."""
    down_left, down_right = np.argsort(left.top), np.argsort(right.top)
    leaving, arriving = widths[:, down_left][:, :, down_right]
    starts = left.top[down_left, None] + np.cumsum(leaving, axis=1) - leaving
    ends = right.top[down_right] + np.cumsum(arriving, axis=0) - arriving
    row, column = cells = np.nonzero(np.maximum(leaving, arriving) > THINNEST)
    order = np.argsort(-(leaving + arriving)[cells], kind="stable")
    return Ribbons(
        np.array([down_left[row], down_right[column]])[:, order],
        np.array([starts[cells], ends[cells]])[:, order],
        np.array([leaving[cells], arriving[cells]])[:, order],
    )


def _colours(
    peak: Floats,
    shown: list[Integers],
    heights: list[Floats],
    widths: list[Floats],
    palette: Palette,
) -> Indices:
    """Return a place in the palette for each lasting number."""
    count = len(peak)
    # Those that never have a block show only on the map.
    minor = len(palette.pale) or len(palette.strong)
    colour = palette.neutral - minor + np.arange(count) % minor
    places: dict[int, list[tuple[int, int]]] = {}
    flow = np.zeros(count)
    for at, numbers in enumerate(shown):
        flow[numbers] += heights[at][:-1]
        for block, number in enumerate(numbers.tolist()):
            places.setdefault(number, []).append((at, block))
    colour[peak == 0] = colour[list(places)] = palette.neutral
    # Among colours that clash least, the least used wins, and strong ones before pale.
    use = np.repeat([0, count], [len(palette.strong), len(palette.pale)])
    for number in sorted(places, key=lambda number: -flow[number]):
        clash = np.zeros(palette.neutral + 1)
        for at, block in places[number]:
            # In its own column, or at the other end of a ribbon, a colour would mean "the same".
            np.add.at(clash, colour[shown[at]], heights[at][:-1])
            if at:
                ribbons = widths[at - 1][1, :-1, block]
                np.add.at(clash, colour[shown[at - 1]], ribbons * (ribbons > THINNEST))
            if at < len(widths):
                ribbons = widths[at][0, block, :-1]
                np.add.at(clash, colour[shown[at + 1]], ribbons * (ribbons > THINNEST))
        colour[number] = np.lexsort((use, clash[:-1]))[0]
        use[colour[number]] += 1
    return colour.astype(np.int32)


def _physical_names(problem: Problem) -> Sequence[Any]:
    """In a layer's own column, a state needs no more than its node's name."""
    if (states := problem.states) is None or states.layers is None:
        return problem.nodes.names
    return list(map(states.nodes.__getitem__, states.physical.tolist()))


class _Namer:
    """Names blocks, and reads the values of a graph that several steps share only once."""

    def __init__(self, names: NodeValues | None) -> None:
        self._names = names
        self._problem: Problem | None = None

    def names(self, step: Step, block_of: Integers, numbers: Integers) -> list[str]:
        if not len(numbers):
            return []
        if (problem := step.result.found.problem) is not self._problem:
            self._problem, self._labels = problem, usual_names(problem, _physical_names(problem))
            self._values = None if self._names is None else numbered_names(problem, self._names)
        block = block_of[step.community]
        leaders = step.members[most_visited(block, step.flow)[: len(numbers)]]
        labels = (str(self._labels[node]) for node in leaders.tolist())
        # One node's number says nothing of a community, so it goes by its own.
        names = [
            text if is_name(text) else f"#{n}" for text, n in zip(labels, numbers, strict=True)
        ]
        if self._values is not None:
            category, values = self._values
            names = main_names(block, step.flow, category[step.members], values, names)
        return list(map(drawable, names))
