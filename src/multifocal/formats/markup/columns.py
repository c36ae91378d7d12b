"""A result and its network as columns of XML's text, for GraphML and GEXF to write."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import inf
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from multifocal.adapters.known_attributes import LAYER, PHYSICAL, PHYSICAL_KEY
from multifocal.checks import is_missing
from multifocal.formats.node_ids import is_integer, spelled
from multifocal.formats.states import labels_by_state
from multifocal.formats.text.names import node_keys
from multifocal.options import DEFAULT_ATTRIBUTE
from multifocal.results.annotation import flow_columns, label_columns
from multifocal.results.communities import Communities

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKUP = re.compile(r'[&<>"\t\n\r]')


class Column(NamedTuple):
    type: str
    #: Numbers or escaped text, and None for no value.
    values: Sequence[Any]


@dataclass(frozen=True)
class Network:
    direction: str
    ids: list[str]
    #: Each link's id and ends, as XML attributes.
    links: Iterator[str]
    on_graph: dict[str, Column]
    on_nodes: dict[str, Column]
    on_edges: dict[str, Column]

    @classmethod
    def of(cls, result: Communities) -> Network:
        flow, edges = result.flow, result.found.problem.edges
        of_graph, of_nodes, of_edges = result.found.problem.attributes.all_columns(edges)
        names = list(map(_text, edges.nodes.names_or_labels))
        ids = list(map(escaped, node_keys(range(len(names)), [name or "_" for name in names])))
        on_nodes = _typed({"label": names}) | _typed(of_nodes)
        of_states = {
            name: [each if isinstance(each, Real) else spelled(each) for each in labels]
            for name, labels in labels_by_state(result.found.problem).items()
        }
        on_nodes |= _typed(of_states)
        if edges.kind == "layers":
            of_edges[LAYER] = [of_states[LAYER][state] for state in edges.source.tolist()]
        elif of_states:
            of_graph[PHYSICAL_KEY] = PHYSICAL
        on_nodes |= _typed(label_columns(result.columns, DEFAULT_ATTRIBUTE))
        on_nodes |= _doubles(flow_columns(flow.node_flow, flow.node_time, DEFAULT_ATTRIBUTE))
        if edges.weighted_by == repr("weight"):
            of_edges.pop("weight", None)
        # Gephi would take these for the id and the weight that the file gives each link.
        on_edges = {
            name + "_" * (name.lower() in ("id", "weight")): column
            for name, column in _typed(of_edges).items()
        }
        on_edges |= _doubles(flow_columns(flow.link_flow, flow.link_time, DEFAULT_ATTRIBUTE))
        on_edges |= _doubles({"weight": edges.weight.tolist()})
        if of_graph.get("crs") is not None:  # text, a dictionary or pyproj's object
            of_graph["crs"] = str(of_graph["crs"])
        on_graph = _typed({name: [value] for name, value in of_graph.items()})
        ends = enumerate(zip(edges.source.tolist(), edges.target.tolist(), strict=True))
        links = (f'id="{id_}" source="{ids[u]}" target="{ids[v]}"' for id_, (u, v) in ends)
        direction = "directed" if edges.directed else "undirected"
        return cls(direction, ids, links, on_graph, on_nodes, on_edges)


def rows(cells: Sequence[tuple[str, Column]]) -> Iterator[str]:
    """Spell each row, from a form such as "<a>%s</a>" for each column."""
    forms = [form for form, _ in cells]
    whole = "".join(forms)
    for row in zip(*(column.values for _, column in cells), strict=True):
        if None in row:
            yield "".join(f % each for f, each in zip(forms, row, strict=True) if each is not None)
        else:
            yield whole % row


def escaped(value: object) -> str:
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", _text(value))


def _text(value: object) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", spelled(getattr(value, "wkt", value)))


def _doubles(columns: Mapping[str, list[float]]) -> dict[str, Column]:
    return {name: Column("double", values) for name, values in columns.items()}


def _typed(columns: Mapping[Any, Iterable[Any]]) -> dict[str, Column]:
    """Give each column one type. Leave out those that hold only objects with no plain form."""
    typed = {}
    for name in sorted(name for name in columns if isinstance(name, str)):
        values = [None if is_missing(each) else each for each in columns[name]]
        present = [value for value in values if value is not None]
        for kind, convert, fit in _TYPES:
            if present and fit(present):
                converted = [None if each is None else convert(each) for each in values]
                typed[name] = Column(kind, converted)
                break
    return typed


def _is_long(value: Any) -> bool:
    return is_integer(value) and -(2**63) <= int(value) < 2**63


def _is_double(value: Any) -> bool:
    return isinstance(value, float | np.floating) or _is_long(value)


def _has_text(value: Any) -> bool:
    return isinstance(value, str | Real | date) or hasattr(value, "wkt")  # shapely's geometries


_TYPES: tuple[tuple[str, Any, Any], ...] = (
    (
        "boolean",
        lambda value: "true" if value else "false",
        lambda values: all(isinstance(value, bool | np.bool_) for value in values),
    ),
    ("long", int, lambda values: all(map(_is_long, values))),
    (
        "double",
        lambda value: {inf: "INF", -inf: "-INF"}.get(value, float(value)),
        lambda values: all(map(_is_double, values)),
    ),
    ("string", escaped, lambda values: any(map(_has_text, values))),
)
