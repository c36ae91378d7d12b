"""What every suite needs: its settings, a stopwatch and Markdown tables."""

import gc
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    """The command line's choices."""

    networks: Path | None = None
    quick: bool = False
    seeds: int = 3
    reuse: bool = False  # take Infomap's times from the last run
    huge: bool = False  # `scaling` also runs 100 million links

    @property
    def for_the_record(self) -> bool:
        """Whether the run is complete, so that its figures go into the docs."""
        return not self.quick


class Detail(NamedTuple):
    """A table for the CSV. Its first `keys` columns name a row, and the rest are figures."""

    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    keys: int = 1


class Report(NamedTuple):
    """What a suite found: a few lines of Markdown for the page, and the tables behind them."""

    summary: str
    details: Sequence[Detail] = ()


def timed(call: Callable[[], T]) -> tuple[float, T]:
    """The wall time of one call, and its result."""
    # Graphs that the benchmark holds for other calls must not slow this one's garbage collections.
    gc.freeze()
    try:
        start = time.perf_counter()
        result = call()
        return time.perf_counter() - start, result
    finally:
        gc.unfreeze()


def median_seconds(call: Callable[[], object], budget: float = 0.2) -> float:
    """The median wall time of a call, repeated until it has taken `budget` seconds in all."""
    return medians([call], budget)[0]


def medians(calls: Sequence[Callable[[], object]], budget: float) -> list[float]:
    """Each call's median wall time. They take turns, so a drift in speed affects all alike."""
    rounds: list[list[float]] = []
    end = time.perf_counter() + budget
    while not rounds or time.perf_counter() < end:
        rounds.append([timed(call)[0] for call in calls])
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def log(message: str) -> None:
    """Say how far a suite has come, apart from its tables."""
    print(message, file=sys.stderr, flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    """A Markdown table, aligned to the right after its first `text_columns` columns."""
    rule = ["---" if column < text_columns else "--:" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in (header, rule, *rows))


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value).replace("|", r"\|")


def duration(seconds: float) -> str:
    """Seconds to three digits, in the unit that suits them."""
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return (
                f"{seconds / size:.0f} {unit}" if seconds > 999 else f"{seconds / size:.3g} {unit}"
            )
    return f"{seconds * 1e6:.3g} µs"


def factor(ratio: float) -> str:
    """A ratio such as 12.3×."""
    return f"{ratio:.2f}×" if ratio < 3 else f"{ratio:,.1f}×"


def change(ratio: float) -> str:
    """A ratio as a signed percentage: 0.99 is −1.00%."""
    return f"{ratio - 1:+z.2%}".replace("-", "−")
