"""The coordinates that a graph's nodes have."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from multifocal.adapters.known_attributes import DEGREE_ATTRIBUTES, POSITION_ATTRIBUTES
from multifocal.core.arrays import Floats
from multifocal.problem.node_values import node_attribute
from multifocal.problem.problem import Problem


def own_positions(problem: Problem) -> Iterator[tuple[Floats, bool]]:
    """Yield the nodes' own coordinates, and whether their names say that they are degrees."""
    for names in POSITION_ATTRIBUTES:
        first = node_attribute(problem, names[0])
        if first is None or (last := node_attribute(problem, names[-1])) is None:
            continue
        try:
            points = first if len(names) == 1 else list(zip(first, last, strict=True))
            position = as_positions(points)
        except ValueError:
            # These names also serve for other things, such as a word's part of speech.
            continue
        # Files often hold placeholders, the same for every node.
        known = position[~np.isnan(position[:, 0])]
        if (known != known[:1]).any():
            yield position, names in DEGREE_ATTRIBUTES


def as_positions(points: Any) -> Floats:
    """Return a row (x, y) for each node, with NaN where either is missing."""
    if not isinstance(points, np.ndarray):
        points = [(None, None) if point is None else point for point in points]
    try:
        position = np.array(points, np.float64) if len(points) else np.zeros((0, 2))
    except (TypeError, ValueError) as error:
        raise ValueError(f"pos must give each node two numbers: {error}") from None
    if position.ndim != 2 or position.shape[1] not in (2, 3):
        raise ValueError(f"pos must give each node two numbers, not {points[0]!r}")
    position = np.ascontiguousarray(position[:, :2])
    position[~np.isfinite(position).all(axis=1)] = np.nan
    return position
