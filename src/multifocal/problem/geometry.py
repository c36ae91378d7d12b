"""The lines along which a graph's edges run, such as OSMnx's streets."""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from multifocal.checks import is_instance
from multifocal.core.arrays import Floats, Integers

_WKT_LINE = re.compile(r"\s*(?:MULTI)?LINESTRING\s*[ZM]*\s*\((.*)\)\s*", re.IGNORECASE | re.DOTALL)
_NO_POINTS = np.zeros((0, 2))


class Lines(NamedTuple):
    """Lines through points, one after the other."""

    #: Rows of (x, y).
    points: Floats
    #: How many points each line has.
    sizes: Integers

    @property
    def starts(self) -> Integers:
        return np.cumsum(self.sizes) - self.sizes

    def split(self) -> list[Floats]:
        bounds = zip(self.starts.tolist(), self.sizes.tolist(), strict=True)
        return [self.points[start : start + size] for start, size in bounds]


def lines_of(values: list[Any]) -> Lines:
    """Return a line for each value, with no points where it is none."""
    lines = list(map(_points, values))
    return Lines(np.concatenate([_NO_POINTS, *lines]), np.fromiter(map(len, lines), np.int64))


def _points(value: Any) -> Floats:
    """Read shapely's lines and their text. The attribute's name may also serve for other things."""
    points: Floats = _NO_POINTS
    if is_instance(value, "shapely", "Geometry") and value.geom_type.endswith("LineString"):
        points = sys.modules["shapely"].get_coordinates(value)
    elif isinstance(value, str) and (line := _WKT_LINE.fullmatch(value)):
        pairs = [point.strip("() \n").split()[:2] for point in line[1].split(",")]
        with suppress(ValueError):
            points = np.array(pairs, np.float64).reshape(len(pairs), 2)
    return points if np.isfinite(points).all() else _NO_POINTS
