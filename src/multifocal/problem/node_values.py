"""A value for each node, in any of the forms that users have them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.edge_list import Nodes
from multifocal.adapters.igraph_ids import VertexId
from multifocal.adapters.matching import matching_nodes
from multifocal.adapters.order import NodeOrder
from multifocal.adapters.state_labels import StateLabels
from multifocal.checks import is_instance
from multifocal.problem.problem import Problem

#: An attribute's name, a mapping from node, or a sequence in node order.
NodeValues: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]


class OnNodes(NamedTuple):
    """Values that were read on another graph with the same nodes, in its order."""

    nodes: Nodes
    values: NDArray[Any]


def node_attribute(problem: Problem, name: str) -> Sequence[Any] | None:
    """Return each node's value, or None if no node has the attribute."""
    return problem.attributes.column(name, problem.nodes.labels)


def node_values(problem: Problem, given: Any, what: str) -> Any:
    """Return a value for each node, and None where there is none.

    In layers they are given for the physical nodes, or else for the states.
    """
    if isinstance(given, OnNodes):
        return problem.nodes.inward(given.values[matching_nodes(given.nodes, problem.edges.nodes)])
    if isinstance(given, str):
        if (values := node_attribute(problem, given)) is None:
            raise ValueError(f"{what}={given!r}, but no node has that attribute")
        return values
    if is_instance(given, "pandas", "Series") or is_instance(given, "pandas", "DataFrame"):
        given = dict(zip(given.index, given.to_numpy(), strict=True))
    if problem.edges.kind != "layers":
        return _in_order(problem.nodes, given, what)
    states = problem.nodes.labels
    assert isinstance(states, StateLabels)
    if isinstance(given, Mapping):
        are_of_states = not any(node in given for node in states.nodes)
    else:
        given = _items(given, what)
        are_of_states = len(states.nodes) != len(given) == len(states)
    if are_of_states:
        return _in_order(problem.nodes, given, what)
    physical = NodeOrder(Nodes(states.nodes))
    values = _in_order(physical, given, what)
    if isinstance(values, np.ndarray):
        return values[physical.numbers_at(states.physical)]
    return list(map(values.__getitem__, physical.numbers_at(states.physical).tolist()))


def _in_order(nodes: NodeOrder, given: Any, what: str) -> Any:
    if isinstance(given, Mapping):
        are_ids = isinstance(next(iter(given), None), VertexId)
        for keys in (nodes.names, nodes.labels)[are_ids:]:
            if not given or not keys or any(key in given for key in keys):
                return list(map(given.get, keys))
        raise ValueError(f"{what} has none of the graph's nodes, but {next(iter(given))!r}")
    items = _items(given, what)
    if len(items) != len(nodes):
        raise ValueError(f"{what} has {len(items):,} items for {len(nodes):,} nodes")
    if isinstance(items, np.ndarray):
        return nodes.inward(items)
    return nodes.listed_inward(items)


def _items(given: Any, what: str) -> NDArray[Any] | list[Any]:
    if not isinstance(given, Iterable) and not is_instance(given, "igraph", "Layout"):
        raise TypeError(
            f"{what} must be a node attribute's name, a mapping from node or a sequence in node "
            f"order, not {type(given).__name__}"
        )
    return given if isinstance(given, np.ndarray) else list(given)
