"""The nodes that states stand for. A picture places, names and selects these, not their states."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import EdgeList, Nodes
from multifocal.adapters.order import NodeOrder
from multifocal.adapters.state_labels import StateLabels
from multifocal.checks import is_missing
from multifocal.core.arrays import Indices, Mask
from multifocal.options import checked_model
from multifocal.problem.attributes import NodeAttributes
from multifocal.problem.layer_attributes import LayerAttributes
from multifocal.problem.node_values import node_attribute
from multifocal.problem.problem import Problem
from multifocal.problem.reading import problem_of
from multifocal.problem.states import States


def physical_problem(problem: Problem, states: States) -> tuple[Problem, Indices]:
    """Return the network of the physical nodes, and each state's number in it."""
    labels = problem.nodes.labels
    # Values in a sequence follow the graph's own order, which has nodes without states too.
    nodes = Nodes(labels.nodes if isinstance(labels, StateLabels) and labels else states.nodes)
    place = nodes.find(states.nodes, len(states.nodes))[states.physical]
    network = problem.network
    ends = place[network.source], place[network.target]
    edges = EdgeList("table", nodes, *ends, problem.walk.link_flow + 1e-15, None, False, None)
    whole = problem_of(edges, checked_model({}), _Attributes(None, {}, problem, states))
    return whole, whole.nodes.numbers_at(place)


def physical_numbers(
    nodes: NodeOrder, states: NodeOrder, physical: Indices, given: list[Any], what: str
) -> Indices:
    """Find nodes, and those of states. Labels that could be both are of the kind of the rest."""

    def are_in(order: NodeOrder) -> Mask:
        known = order.given.position
        return np.array([isinstance(item, Hashable) and item in known for item in given], np.bool_)

    if not (is_node := are_in(nodes)).all() and are_in(states).all():
        is_node[:] = False
    numbers = np.empty(len(given), np.int32)
    numbers[is_node] = nodes.numbers_of(compress(given, is_node), what)
    if not is_node.all():
        numbers[~is_node] = physical[states.numbers_of(compress(given, ~is_node), what)]
    return numbers


def layer_place(problem: Problem, layer: Any) -> int | None:
    """Return the place of the layer that `show_layer` names, or None for all."""
    if layer is None:
        return None
    if problem.states is None or (layers := problem.states.layers) is None:
        raise ValueError(
            "show_layer= has no effect, as the network has no layers. Pass layer=, or a mapping "
            "of graphs."
        )
    if not isinstance(layer, Hashable) or layer not in layers:
        known = ", ".join(map(repr, layers[:6])) + (", ..." if len(layers) > 6 else "")
        raise ValueError(f"show_layer must be one of the layers {known}, not {layer!r}")
    return layers.index(layer)


@dataclass(frozen=True, eq=False)
class _Attributes(NodeAttributes):
    """In layers a node has its own. In a graph of states it has those that its states agree on."""

    problem: Problem
    states: States

    def column(self, name: str, labels: Iterable[Hashable]) -> Sequence[Any] | None:
        if isinstance(own := self.problem.attributes, LayerAttributes):
            return own.physical_column(name, labels)
        if (column := node_attribute(self.problem, name)) is None:
            return None
        values: dict[Hashable, Any] = {}
        for place, value in zip(self.states.physical.tolist(), column, strict=True):
            node = self.states.nodes[place]
            if is_missing(value) or (first := values.setdefault(node, value)) is value:
                continue
            if not np.array_equal(first, value):
                values[node] = None
        has_any = any(value is not None for value in values.values())
        return list(map(values.get, labels)) if has_any else None
