"""What becomes of communities between two steps."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from multifocal.analysis.track.steps import Step
from multifocal.core.arrays import Floats, Integers, Mask
from multifocal.results.aggregates import TRACE, heaviest

#: The share of a community that makes a part of it count: a fifth, less any rounding error.
PART = 0.2 - 1e-9


@dataclass(frozen=True, eq=False)
class Overlaps:
    """The pairs of an earlier and a later community that have nodes in common."""

    earlier: Integers
    later: Integers
    #: The flow of those nodes, at the earlier and at the later step.
    leaving: Floats
    arriving: Floats

    @classmethod
    def between(cls, one: Step, other: Step, num_nodes: int) -> Overlaps:
        place = np.full(num_nodes, -1)
        place[other.node] = np.arange(len(other.node))
        remaining = np.flatnonzero(place[one.node] >= 0)
        arrived, width = place[one.node[remaining]], max(other.count, 1)
        keys = one.community[remaining].astype(np.int64) * width + other.community[arrived]
        pairs, pair = np.unique(keys, return_inverse=True)
        leaving, arriving = (
            np.bincount(pair, np.maximum(flow, TRACE)).astype(np.float64)
            for flow in (one.flow[remaining], other.flow[arrived])
        )
        return cls(pairs // width, pairs % width, leaving, arriving)

    @cached_property
    def is_part_of_earlier(self) -> Mask:
        return _are_parts(self.earlier, self.leaving)

    @cached_property
    def is_part_of_later(self) -> Mask:
        return _are_parts(self.later, self.arriving)


class Event(NamedTuple):
    event: str
    before: tuple[int, ...]
    after: tuple[int, ...]


def lasting_numbers(steps: list[Step], overlaps: list[Overlaps]) -> list[Integers]:
    """Return each step's number for each of its communities. None is ever used again."""
    numbers: list[Integers] = [np.arange(steps[0].count)]
    used = steps[0].count
    for step, overlap in zip(steps[1:], overlaps, strict=True):
        ancestor = _ancestors(overlap, len(numbers[-1]), step.count)
        is_new = ancestor < 0
        number = used - 1 + np.cumsum(is_new)
        number[~is_new] = numbers[-1][ancestor[~is_new]]
        numbers.append(number)
        used += int(is_new.sum())
    return numbers


def events_between(overlap: Overlaps, old: Integers, new: Integers) -> Iterator[Event]:
    """Yield what happens between two steps, whose communities have these lasting numbers."""
    earlier, later = old[overlap.earlier], new[overlap.later]
    parts = overlap.is_part_of_earlier
    splits = _several(earlier[parts], later[parts], overlap.leaving[parts])
    parts = overlap.is_part_of_later
    merges = _several(later[parts], earlier[parts], overlap.arriving[parts])
    had, has = set(old.tolist()), set(new.tolist())
    for number in sorted(had.difference(has, splits, *merges.values())):
        yield Event("ended", (number,), ())
    for number, successors in splits.items():
        yield Event("split", (number,), successors)
    for number, predecessors in merges.items():
        yield Event("merged", predecessors, (number,))
    for number in sorted(has.difference(had, merges, *splits.values())):
        yield Event("born", (), (number,))


def _are_parts(community: Integers, flow: Floats) -> Mask:
    are_parts: Mask = flow >= PART * np.bincount(community, flow)[community]
    return are_parts


def _ancestors(overlap: Overlaps, num_earlier: int, num_later: int) -> Integers:
    """Return the earlier community that each later one continues, or -1."""
    earlier, later = overlap.earlier, overlap.later
    successor = heaviest(earlier, later, overlap.leaving, num_earlier)
    predecessor = heaviest(later, earlier, overlap.arriving, num_later)
    are_mutual = (successor[earlier] == later) & (predecessor[later] == earlier)
    ancestor, has_heir = np.full(num_later, -1), np.zeros(num_earlier, np.bool_)
    ancestor[later[are_mutual]], has_heir[earlier[are_mutual]] = earlier[are_mutual], True
    # Where the largest part has gone to a larger community, the next may carry the number on.
    are_free = ~has_heir[earlier] & (ancestor[later] < 0)
    pairs = np.flatnonzero(are_free & overlap.is_part_of_earlier & overlap.is_part_of_later)
    pairs = pairs[np.argsort(-(overlap.leaving + overlap.arriving)[pairs], kind="stable")]
    for one, other in zip(earlier[pairs].tolist(), later[pairs].tolist(), strict=True):
        if not has_heir[one] and ancestor[other] < 0:
            ancestor[other], has_heir[one] = one, True
    return ancestor


def _several(whole: Integers, part: Integers, flow: Floats) -> dict[int, tuple[int, ...]]:
    """Return the communities that have two parts or more, each with its parts by falling flow."""
    order = np.lexsort((part, -flow.astype(np.float32), whole))
    parts: dict[int, tuple[int, ...]] = {}
    for number, its_part in zip(whole[order].tolist(), part[order].tolist(), strict=True):
        parts[number] = (*parts.get(number, ()), its_part)
    return {number: found for number, found in parts.items() if len(found) > 1}
