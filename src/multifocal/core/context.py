"""What a search carries along: its random numbers, its effort, and a way to be interrupted."""

from collections.abc import Callable
from typing import Final, TypeAlias, final

from librt.vecs import vec
from mypy_extensions import i32, i64

#: Called now and then during long work, to draw progress.
Tick: TypeAlias = Callable[[], object]

WORK_PER_TICK: Final = 500_000
GOLDEN_RATIO: Final = 0x9E3779B97F4A7C15


def no_tick() -> None:
    """Any Python call lets Ctrl-C through."""


@final
class Context:
    """A `thorough` search takes none of the shortcuts that large networks need."""

    def __init__(self, seed: int, thorough: bool, tick: Tick) -> None:
        self.state: i64 = (seed * GOLDEN_RATIO >> 32) % 2**32  # near seeds start far apart
        self.thorough = thorough
        self.tick = tick
        self.work_since_tick: i64 = 0

    def below(self, bound: i64) -> i64:
        """A linear congruential generator, whose stream is the same anywhere, compiled or not."""
        self.state = (self.state * 1_664_525 + 1_013_904_223) & 0xFFFFFFFF
        return (self.state * bound) >> 32

    def shuffle(self, values: vec[i32], start: i64, stop: i64) -> None:
        for position in range(start + 1, stop):
            other = start + self.below(position - start + 1)
            values[position], values[other] = values[other], values[position]

    def worked(self, steps: i64) -> None:
        """Compiled loops don't see Ctrl-C, so they call back into Python now and then."""
        self.work_since_tick += steps
        if self.work_since_tick > WORK_PER_TICK:
            self.work_since_tick = 0
            self.tick()
