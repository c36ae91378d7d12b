"""Writing a result to a graph, without harm to what is already there."""

from __future__ import annotations

from itertools import count
from typing import Any, NoReturn

import numpy as np

from multifocal.adapters import plain_adapter
from multifocal.adapters.edge_list import Adapter, Columns, Graph
from multifocal.adapters.layers import LayerMapping
from multifocal.adapters.matching import matching_edges, matching_nodes
from multifocal.adapters.state_labels import StateLabels
from multifocal.core.arrays import Floats
from multifocal.options import DEFAULT_ATTRIBUTE
from multifocal.results.columns import NodeColumns
from multifocal.results.flow import flow_on_edges
from multifocal.results.layer_annotation import targets_of, write_layers
from multifocal.results.levels import are_written_paths


def check_attribute(adapter: Adapter, attribute: str) -> None:
    """Refuse an attribute that would mix two runs' labels, or cost the user one of their own."""
    for target in targets_of(adapter):
        _check_attribute(target.adapter, attribute)


def _check_attribute(adapter: Adapter, attribute: str) -> None:
    hidden = list(adapter.hidden_nodes())
    if any(attribute in data for data in hidden):
        taken = adapter.node_attributes().union(*hidden)
        names = (f"{attribute}_{number}" for number in count(2))
        free = next(name for name in names if name not in taken)
        raise ValueError(
            f"this graph is a view, and other nodes of its parent graph already have "
            f"{attribute!r}, so the labels of two runs would mix. Pass attribute={free!r}, or "
            "attribute=None to write nothing."
        )
    companion = f"{attribute}_path"
    if attribute != DEFAULT_ATTRIBUTE and not are_written_paths(
        adapter.node_values(companion).values()
    ):
        _refuse_companion(attribute, companion)


def _check_walk_attributes(adapter: Adapter, attribute: str) -> None:
    """Refuse to overwrite the likes of a "travel_time". Ours come as a full set on the nodes."""
    companions, on_nodes = {f"{attribute}_flow", f"{attribute}_time"}, adapter.node_attributes()
    if attribute == DEFAULT_ATTRIBUTE or on_nodes >= {*companions, f"{attribute}_path"}:
        return
    if taken := companions & (on_nodes | adapter.edge_attributes()):
        _refuse_companion(attribute, min(taken))


def _refuse_companion(attribute: str, companion: str) -> NoReturn:
    raise ValueError(
        f"attribute={attribute!r} also writes {companion!r}, which the graph already has for "
        "something else. Pass another attribute=."
    )


def label_columns(columns: NodeColumns, attribute: str) -> dict[str, list[Any]]:
    """Return the attributes to write, in the result's order of nodes."""
    return {attribute: columns.community.tolist(), f"{attribute}_path": columns.path_strings()}


def flow_columns(flow: Floats, time: Floats, attribute: str) -> dict[str, list[Any]]:
    """Return the further attributes of nodes, or those of edges."""
    return {f"{attribute}_flow": flow.tolist(), f"{attribute}_time": time.tolist()}


def write_labels(columns: NodeColumns, adapter: Adapter, attribute: str) -> None:
    """Write a result to the graph that it was just found on."""
    if columns.found.problem.edges.kind == "layers":
        write_layers(columns, targets_of(adapter), label_columns(columns, attribute))
    else:
        adapter.write(label_columns(columns, attribute), {})


def annotate(columns: NodeColumns, G: Graph, attribute: str, with_flow: bool) -> None:
    """Write a result to any graph of the same nodes."""
    adapter = plain_adapter(G)
    if not adapter.is_writable:
        raise TypeError("a table or a matrix has no attributes to write to: use result.to_pandas()")
    check_attribute(adapter, attribute)
    if columns.found.problem.edges.kind == "layers":
        if with_flow:
            _annotate_layers_with_flow(columns, adapter, attribute)
        else:
            write_labels(columns, adapter, attribute)
        return
    if isinstance(adapter, LayerMapping):
        raise TypeError("the result has no layers, so annotate each graph of the mapping alone")
    places = matching_nodes(columns.nodes, adapter.nodes())
    on_nodes, on_edges = label_columns(columns, attribute), {}
    if with_flow:
        _check_walk_attributes(adapter, attribute)
        problem = columns.found.problem
        edges = matching_edges(problem.edges, problem.model, G, "its flows")
        flow = flow_on_edges(problem, columns.found.task)
        on_nodes |= flow_columns(flow.node_flow, flow.node_time, attribute)
        on_edges = flow_columns(flow.link_flow[edges], flow.link_time[edges], attribute)
    if (places[1:] < places[:-1]).any():
        order = places.tolist()
        on_nodes = {name: list(map(values.__getitem__, order)) for name, values in on_nodes.items()}
    adapter.write(on_nodes, on_edges)


def _annotate_layers_with_flow(columns: NodeColumns, adapter: Adapter, attribute: str) -> None:
    problem, targets = columns.found.problem, targets_of(adapter)
    if isinstance(adapter, LayerMapping) and len(targets) < len(adapter.parts):
        raise ValueError("flow=True needs a graph of its own for each layer: use result.flow")
    for target in targets:
        _check_walk_attributes(target.adapter, attribute)
    edges = matching_edges(problem.edges, problem.model, adapter.graph, "its flows")
    flow, parts = flow_on_edges(problem, columns.found.task), [edges]
    if isinstance(adapter, LayerMapping):
        states = columns.nodes.labels
        assert isinstance(states, StateLabels)
        sizes = np.bincount(states.layer[problem.edges.source], minlength=len(states.layers))
        size_of = dict(zip(states.layers, sizes, strict=True))
        parts = np.split(edges, np.cumsum([size_of.get(each, 0) for each in adapter.layers]))
    on_edges: list[Columns] = [
        flow_columns(flow.link_flow[part], flow.link_time[part], attribute) for part in parts
    ]
    on_states = label_columns(columns, attribute) | {f"{attribute}_time": flow.node_time.tolist()}
    write_layers(columns, targets, on_states, on_edges, f"{attribute}_flow")
