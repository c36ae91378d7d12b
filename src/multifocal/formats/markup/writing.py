"""A result and its network as GraphML or GEXF, which Gephi and Cytoscape open."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, TextIO, TypeGuard

import networkx as nx
import numpy as np

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Graph
from multifocal.checks import is_missing
from multifocal.formats.node_ids import is_integer, spelled
from multifocal.formats.text.names import node_keys
from multifocal.options import DEFAULT_ATTRIBUTE
from multifocal.results.annotation import flow_columns, label_columns
from multifocal.results.communities import Communities

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# GEXF's own words for a node's identity, its parents and its lifetime.
_RESERVED = frozenset(("id", "pid", "parents", "start", "end", "spells", "slices", "viz"))


def write_graphml(result: Communities, file: TextIO) -> None:
    nx.write_graphml_xml(_as_graph(result), file.buffer)


def write_gexf(result: Communities, file: TextIO) -> None:
    G = _as_graph(result)
    for data in G.nodes.values():
        data.update({f"{name}_": data.pop(name) for name in sorted(_RESERVED & data.keys())})
        if all(isinstance(data.get(axis), int | float) for axis in "xy"):
            data["viz"] = {"position": {"x": data["x"], "y": data["y"], "z": 0}}
    nx.write_gexf(G, file.buffer)


def _as_graph(result: Communities) -> Graph:
    flow, edges = result.flow, result.found.problem.edges
    names = list(map(_text, edges.nodes.names_or_labels))
    on_nodes = {"label": names, **dict(_own_columns(result))}
    on_nodes |= label_columns(result.columns, DEFAULT_ATTRIBUTE)
    on_nodes |= flow_columns(flow.node_flow, flow.node_time, DEFAULT_ATTRIBUTE)
    on_edges = flow_columns(flow.link_flow, flow.link_time, DEFAULT_ATTRIBUTE)
    on_edges["weight"] = edges.weight.tolist()
    keys = node_keys(range(len(names)), names)
    ends = (map(keys.__getitem__, end.tolist()) for end in (edges.source, edges.target))
    links = list(zip(*ends, _rows(on_edges), strict=True))
    for kind in (nx.DiGraph, nx.MultiDiGraph) if edges.directed else (nx.Graph, nx.MultiGraph):
        G = kind()
        G.add_nodes_from(zip(keys, _rows(on_nodes), strict=True))
        G.add_edges_from(links)
        if G.number_of_edges() == len(links):
            break
    return G


def _own_columns(result: Communities) -> Iterator[tuple[str, list[Any]]]:
    """Yield the user's node attributes that are plain values, each as one type."""
    attributes, labels = result.found.problem.attributes, result.columns.nodes.labels
    if attributes.graph is None:
        return
    for name in sorted(filter(_is_text, adapter_for(attributes.graph).node_attributes())):
        column = attributes.column(name, labels) or ()
        values = [None if is_missing(each) else each for each in column]
        present = [value for value in values if value is not None]
        for convert, fits in _PLAIN_TYPES:
            if present and all(map(fits, present)):
                yield _text(name), [None if each is None else convert(each) for each in values]
                break


def _rows(columns: Mapping[str, Sequence[Any]]) -> Iterator[dict[str, Any]]:
    for row in zip(*columns.values(), strict=True):
        yield {name: value for name, value in zip(columns, row, strict=True) if value is not None}


def _is_text(value: object) -> TypeGuard[str]:
    return isinstance(value, str)


def _is_long(value: Any) -> bool:
    return is_integer(value) and -(2**63) <= int(value) < 2**63


def _text(value: object) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", spelled(value))


_PLAIN_TYPES: tuple[tuple[Callable[[Any], Any], Callable[[Any], bool]], ...] = (
    (bool, lambda value: isinstance(value, bool | np.bool_)),
    (int, _is_long),
    (float, lambda value: isinstance(value, float | np.floating) or _is_long(value)),
    (_text, lambda value: isinstance(value, str | Real)),
)
