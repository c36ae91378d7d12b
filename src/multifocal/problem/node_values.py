"""A value for each node, in any of the forms that users have them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from multifocal.adapters.igraph_ids import VertexId
from multifocal.checks import is_instance
from multifocal.problem.problem import Problem


def node_attribute(problem: Problem, name: str) -> Sequence[Any] | None:
    """Return each node's value, or None if no node has the attribute."""
    return problem.attributes.column(name, problem.nodes.labels)


def node_values(problem: Problem, given: Any, what: str) -> Any:
    """Return a value for each node, and None where there is none."""
    if isinstance(given, str):
        if (values := node_attribute(problem, given)) is None:
            raise ValueError(f"{what}={given!r}, but no node has that attribute")
        return values
    if is_instance(given, "pandas", "Series") or is_instance(given, "pandas", "DataFrame"):
        given = dict(zip(given.index, given.to_numpy(), strict=True))
    if isinstance(given, Mapping):
        are_ids = isinstance(next(iter(given), None), VertexId)
        for keys in (problem.nodes.names, problem.nodes.labels)[are_ids:]:
            if not given or not keys or any(key in given for key in keys):
                return list(map(given.get, keys))
        raise ValueError(f"{what} has none of the graph's nodes, but {next(iter(given))!r}")
    if not isinstance(given, Iterable) and not is_instance(given, "igraph", "Layout"):
        raise TypeError(
            f"{what} must be a node attribute's name, a mapping from node or a sequence in node "
            f"order, not {type(given).__name__}"
        )
    items = given if isinstance(given, np.ndarray) else list(given)
    if len(items) != len(problem.nodes):
        raise ValueError(f"{what} has {len(items):,} items for {len(problem.nodes):,} nodes")
    if isinstance(items, np.ndarray):
        return problem.nodes.inward(items)
    return problem.nodes.listed_inward(items)
