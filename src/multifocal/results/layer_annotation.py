"""Writing a result on states to the graphs of its layers, whose nodes are the physical ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import ExitStack
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from multifocal.adapters.edge_list import Adapter, Columns
from multifocal.adapters.layers import LayeredAdapter, LayerMapping, keys_of
from multifocal.adapters.networkx import NetworkXAdapter
from multifocal.adapters.state_labels import StateLabels
from multifocal.core.arrays import Integers
from multifocal.results.columns import NodeColumns
from multifocal.results.shares import Shares


class Target(NamedTuple):
    adapter: Adapter
    #: The layers that it holds, or None for all.
    layers: Sequence[Hashable] | None = None


def targets_of(adapter: Adapter) -> list[Target]:
    """Return the graphs to write to. Layers that share their nodes' attributes count as one."""
    if not isinstance(adapter, LayerMapping):
        part = adapter.parts[0] if isinstance(adapter, LayeredAdapter) else adapter
        return [Target(part)] if part.is_writable else []
    groups: dict[int, dict[Hashable, Adapter]] = defaultdict(dict)
    for layer, part in zip(adapter.layers, adapter.parts, strict=True):
        if part.is_writable:
            owner = part.root if isinstance(part, NetworkXAdapter) else part.graph
            groups[id(owner)][layer] = part
    return [Target(_united(list(group.values())), list(group)) for group in groups.values()]


def _united(parts: list[Adapter]) -> Adapter:
    first = parts[0]
    if isinstance(first, NetworkXAdapter) and any(part.graph is not first.graph for part in parts):
        return NetworkXAdapter(first.root.subgraph(chain(*(part.graph for part in parts))))
    return first


def write_layers(
    columns: NodeColumns,
    targets: list[Target],
    on_states: Columns,
    on_edges: Sequence[Columns] = (),
    flow_name: str | None = None,
) -> None:
    """Give each node the values of a state in the community that has most of its flow.

    A node's flow, under `flow_name`, is that of all its states. One without a state gets nothing.
    """
    states = columns.nodes.labels
    assert isinstance(states, StateLabels)
    place_of = {node: place for place, node in enumerate(states.nodes)}
    bounds = states.layer.searchsorted(np.arange(len(states.layers) + 1)).tolist()
    spans = dict(zip(states.layers, map(range, bounds, bounds[1:]), strict=True))
    # The place -1 is that of no state.
    values = {name: np.array([*column, None], object) for name, column in on_states.items()}
    with ExitStack() as written:
        for (adapter, layers), of_edges in zip(targets, chain(on_edges, repeat({})), strict=False):
            own = _states_in(spans, states.layers if layers is None else layers)
            physical, flow, keys = states.physical[own], columns.flow[own], keys_of(adapter.nodes())
            if layers is None or len(layers) > 1:
                own = own[Shares.of(physical, columns.community[own], flow).leading_states]
            state_of = np.full(len(states.nodes) + 1, -1)
            state_of[states.physical[own]] = own
            places = np.fromiter(map(place_of.get, keys, repeat(-1)), np.intp, len(keys))
            chosen = state_of[places]
            if np.count_nonzero(chosen >= 0) < len(own):
                lost = states[np.setdiff1d(own, chosen)[0]][0]
                raise ValueError(f"the communities were found on other nodes, such as {lost!r}")
            on_nodes = {name: column[chosen].tolist() for name, column in values.items()}
            if flow_name is not None:
                total = np.bincount(physical, flow, len(state_of)).astype(object)
                on_nodes[flow_name] = np.where(chosen >= 0, total[places], np.array(None)).tolist()
            written.enter_context(adapter.writing(on_nodes, of_edges))
            _remove_gaps(adapter, list(on_nodes), np.flatnonzero(chosen < 0))


def _states_in(spans: dict[Hashable, range], layers: Sequence[Hashable]) -> Integers:
    for layer in layers:
        if layer not in spans:
            raise ValueError(f"the result has no layer {layer!r}")
    ranges = (np.arange(spans[layer].start, spans[layer].stop) for layer in layers)
    return np.concatenate([np.arange(0), *ranges])


def _remove_gaps(adapter: Adapter, names: list[str], places: Integers) -> None:
    """None is how igraph and AnnData mark a gap, but NetworkX couldn't save it."""
    if len(places) and isinstance(adapter, NetworkXAdapter):
        holders: Sequence[Any] = adapter.holders(of_edges=False)
        for place in places.tolist():
            for name in names:
                del holders[place][name]
