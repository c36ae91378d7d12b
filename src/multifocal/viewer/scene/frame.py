"""One result, ready to draw."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

from multifocal.core.arrays import Floats, Integers
from multifocal.core.flow.walk import Walk
from multifocal.results.aggregates import whole_link_flow
from multifocal.results.communities import Communities
from multifocal.results.summary import communities
from multifocal.viewer.scene.colours import Colourer, Colouring


@dataclass(frozen=True, eq=False)
class Frame:
    """A result's communities and their colours."""

    result: Communities
    colourer: Colourer
    #: At the result's own level.
    colouring: Colouring
    support: Floats | None = None
    #: In a track, each community's lasting number.
    numbers: Integers | None = None

    @classmethod
    def of(
        cls,
        result: Communities,
        colourer: Colourer,
        before: Frame | None = None,
        support: Floats | None = None,
    ) -> Frame:
        """Colour a result to match the frame `before` it."""
        earlier = None if before is None else before.colouring
        colouring = colourer.assign(result.found.problem.walk, result.found.community, earlier)
        return cls(result, colourer, colouring, support)

    @property
    def walk(self) -> Walk:
        return self.result.found.problem.walk

    @property
    def level_index(self) -> int:
        """The place of the result's own level in `levels`."""
        depth, level = max(self.result.depth, 1), self.result.level
        return (depth if level == -1 else min(level, depth)) - 1

    @cached_property
    def levels(self) -> list[Colouring]:
        """Every level from the top down, each coloured to match its neighbour nearer our own."""
        own = self.level_index
        levels = {own: self.colouring}
        for index, nearer in _outwards(own, self.result.depth):
            community = self.result.at_level(index + 1).found.community
            levels[index] = self.colourer.assign(self.walk, community, levels[nearer])
        return [levels[index] for index in sorted(levels)]

    def at_level(self, level: int) -> Frame:
        """Return the same solution at another level, in the colours that `levels` has for it."""
        moved = replace(self, result=self.result.at_level(level))
        return replace(moved, colouring=self.levels[moved.level_index])

    @property
    def mean_time(self) -> float:
        return mean_link_time(self.walk, self.result.found.times.link)

    def setting(self) -> str:
        """Say which Markov time the result has."""
        result = self.result
        if result.damping == math.inf:
            return f"Constant time {result.markov_time:.3g}"
        return f"Variable time {result.markov_time:.3g}, damping {result.damping:.3g}"

    def outcome(self) -> str:
        return f"{communities(len(self.result))}, {self.result.codelength:.3f} bits"


def chained_frames(
    results: list[Communities], colourer: Colourer, start: int, support: Floats | None
) -> list[Frame]:
    """Colour each result to match its neighbour on the way to the one at `start`."""
    frames = {start: Frame.of(results[start], colourer, support=support)}
    for index, nearer in _outwards(start, len(results)):
        frames[index] = Frame.of(results[index], colourer, frames[nearer])
    return [frames[index] for index in range(len(results))]


def mean_link_time(walk: Walk, link_time: Floats) -> float:
    """How many times wider than at constant time 1 the links are, taken together."""
    flow = whole_link_flow(walk)
    return float((flow * link_time).sum() / (flow.sum() or 1))


def _outwards(start: int, count: int) -> list[tuple[int, int]]:
    """Every other place, from `start` out to both ends, each with its neighbour nearer `start`."""
    below = [(index, index + 1) for index in reversed(range(start))]
    return below + [(index, index - 1) for index in range(start + 1, count)]
