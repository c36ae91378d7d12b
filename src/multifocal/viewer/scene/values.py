"""Colour by the user's own values: categories or numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

import numpy as np

from multifocal.checks import is_missing
from multifocal.core.arrays import Floats, Indices
from multifocal.problem.node_values import NodeValues, node_attribute, node_values
from multifocal.problem.problem import Problem
from multifocal.results.aggregates import main_category
from multifocal.viewer.scene.labels import drawable
from multifocal.viewer.scene.palette import GREY, Palette

ColourBy: TypeAlias = NodeValues


@dataclass(frozen=True, eq=False)
class Values:
    """A value for each node, and the colours that show it."""

    name: str
    #: Each node's number, or the place of its category. NaN where it has no value.
    number: Floats
    #: None for numbers.
    categories: tuple[str, ...] | None
    #: One for each category, or the ramp from the lowest number to the highest.
    colours: tuple[str, ...]

    @property
    def span(self) -> tuple[float, float]:
        """The numbers at the two ends of the ramp."""
        low, high = float(np.nanmin(self.number)), float(np.nanmax(self.number))
        margin = 0 if low < high else abs(low) / 2 or 1
        return low - margin, high + margin

    @property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.number).any())

    def of_modules(self, community: Indices, flow: Floats) -> Floats:
        """Return each community's mean by flow, or the category that has most of its flow."""
        if self.categories is not None:
            main = main_category(community, np.nan_to_num(self.number, nan=-1).astype(int), flow)
            return np.where(main < 0, np.nan, main)
        weight = (flow + 1e-12) * ~np.isnan(self.number)
        total = np.bincount(community, weight)
        sums = np.bincount(community, weight * np.nan_to_num(self.number))
        return sums / np.where(total, total, np.nan)


#: What `colour_by` comes to.
Shading: TypeAlias = Literal["community", "time"] | Values


def is_our_own(colour_by: object) -> bool:
    return isinstance(colour_by, str) and colour_by in ("community", "time")


def shading_of(problem: Problem, colour_by: ColourBy, palette: Palette) -> Shading:
    if is_our_own(colour_by):
        return "time" if colour_by == "time" else "community"
    if isinstance(colour_by, str) and node_attribute(problem, colour_by) is None:
        raise ValueError(
            f"colour_by must be 'community' or 'time', or node values, not {colour_by!r}: "
            "no node has that attribute"
        )
    given = [None if is_missing(v) else v for v in node_values(problem, colour_by, "colour_by")]
    name = colour_by if isinstance(colour_by, str) else getattr(colour_by, "name", None)
    name = "" if name is None else drawable(name)
    try:
        counts = Counter(value for value in given if value is not None)
    except TypeError as error:
        raise TypeError(f"colour_by must give each node a number or a category: {error}") from None
    if not counts:
        raise ValueError("colour_by has a value for none of the graph's nodes")
    order = getattr(getattr(colour_by, "dtype", None), "categories", None)
    if order is not None or not _are_amounts(counts, palette):
        return _categories(name, given, counts, order, palette)
    number = np.array(given, np.float64)
    if np.isinf(number).any():
        node = problem.nodes.show(int(np.isinf(number).argmax()))
        raise ValueError(f"colour_by must be finite, but is infinite for node {node}")
    return Values(name, number, None, palette.ramp)


def _are_amounts(counts: Counter[Any], palette: Palette) -> bool:
    """A few whole numbers can each have a colour, which suits both counts and codes."""
    kinds = set(map(type, counts))
    if bool in kinds or not all(issubclass(kind, Real | Decimal) for kind in kinds):
        return False
    are_few = len(counts) <= len(palette.strong) and not palette.is_gradient
    return not (are_few and all(issubclass(kind, Integral) for kind in kinds))


def _categories(
    name: str,
    given: list[Any],
    counts: Counter[Any],
    order: Iterable[Hashable] | None,
    palette: Palette,
) -> Values:
    """The most common categories get the colours, and any others share grey."""
    kept = sorted((value for value, _ in counts.most_common(palette.neutral)), key=str)
    if order is None:
        with suppress(TypeError):  # of several kinds, they stay in the order of their text
            kept = sorted(kept)
    else:
        kept.sort(key=list(order).index)
    place: dict[Any, float] = {None: np.nan} | {value: at for at, value in enumerate(kept)}
    number = np.array([place.get(value, len(kept)) for value in given], np.float64)
    texts, colours = tuple(map(drawable, kept)), palette.colours[: len(kept)]
    if others := len(counts) - len(kept):
        texts, colours = (*texts, f"{others:,} more"), (*colours, GREY)
    return Values(name, number, texts, colours)
