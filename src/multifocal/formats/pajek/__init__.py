"""Pajek files, as Pajek and Infomap write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from multifocal.adapters.ends import distinct_ids
from multifocal.adapters.known_attributes import FEATURES_KEY, FILE_NODE_ID, IDS_KEY
from multifocal.core.arrays import Integers, Mask
from multifocal.formats.graph import FILE_ID, MAX_UNMENTIONED, SIDE, Contents
from multifocal.formats.pajek.links import (
    LAYER_SECTIONS,
    Links,
    read_layered,
    read_lists,
    read_matrix,
    read_pairs,
)
from multifocal.formats.pajek.states import of_layers, of_states
from multifocal.formats.pajek.vertices import Vertices, read_vertices
from multifocal.formats.text.lines import Lines, quoted
from multifocal.formats.text.names import node_keys
from multifocal.formats.text.numbers import as_id
from multifocal.formats.text.rows import Rows

_PAIRS = ("arcs", "edges", "links", "bipartite")
_LISTS = ("arcslist", "edgeslist")
# What a Pajek project keeps beside its network.
_OTHER_OBJECTS = ("partition", "vector", "permutation", "cluster", "hierarchy")
_KEYWORDS = ("network", "vertices", "nodes", "states", "matrix", *_PAIRS, *_LISTS, *LAYER_SECTIONS)
# Sections of two kinds don't go into one network.
_KINDS = {"intra": "coupled", "inter": "coupled", "multilayer": "listed", "multiplex": "listed"}
_MIXED = "a file may have *Intra with *Inter, or *Multilayer, or else other links and *States"

_HEADER = re.compile(r"\*[ \t]*([A-Za-z]*)([^#%\n]*).*")


def is_pajek(lines: Lines) -> bool:
    return any(header[1].lower() in _KEYWORDS for header in _headers(lines))


def read_pajek(lines: Lines, directed: bool | None) -> Contents:
    vertices, states = Vertices(), Vertices()
    sections: list[Links] = []
    first_feature = None
    kinds: set[str] = set()
    for keyword, arguments, body in _network_sections(lines):
        number, rows = body.first_number, Rows(body, None)
        if keyword in ("vertices", "nodes", "states"):
            if (states if keyword == "states" else vertices).header_line:
                raise lines.error(number, "a second network begins. Give each a file of its own.")
            if keyword == "states":
                states, state_error = read_vertices(arguments, body, are_states=True), rows.error
            else:
                vertices = read_vertices(arguments, body)
        elif keyword in _PAIRS:
            if keyword == "bipartite":
                if len(arguments) != 1:
                    raise lines.error(number, "*Bipartite takes the id of the first feature")
                first_feature = as_id(arguments[0], lines, number)
            sections.append(read_pairs(rows, keyword == "arcs"))
        elif keyword in _LISTS:
            sections.append(read_lists(rows, keyword == "arcslist"))
        elif keyword == "matrix":
            sections.append(read_matrix(rows, states if states.header_line else vertices, directed))
        elif keyword in LAYER_SECTIONS:
            sections.append(read_layered(rows, keyword))
        elif keyword != "network":
            raise lines.error(number, f"{quoted('*' + keyword)} is not a known section")
        elif any(body.content()):
            raise rows.error(0, "a section such as *Vertices must begin before this line")
        if keyword not in ("vertices", "nodes") and any(body.content()):
            kinds.add(_KINDS.get(keyword, "links"))
            if len(kinds) > 1:
                raise lines.error(number, _MIXED)
    if states.data:
        states.count = len(states.data)  # one that isn't listed would have no node
        ids = np.array([state[FILE_NODE_ID] for state in states.data.values()])
        nodes = _contents(lines, vertices, [Links(ids, ids, None, False, state_error)], None)
        return of_states(_contents(lines, states, sections, first_feature), nodes)
    contents = _contents(lines, vertices, sections, first_feature)
    if kinds <= {"links"}:
        return contents
    layers = np.hstack([section.layers for section in sections if section.layers])
    return of_layers(contents, layers, "listed" in kinds, directed, lines)


def _headers(lines: Lines) -> Iterator[re.Match[str]]:
    text = lines.text
    for match in _HEADER.finditer(text):
        if not text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip():
            yield match


def _network_sections(lines: Lines) -> Iterator[tuple[str, list[str], Lines]]:
    """Yield each section's keyword, the words after it, and its lines from there on."""
    headers = list(_headers(lines))
    # Infomap takes links before any section. Above the vertices, other text is a title.
    body = lines.between(0, headers[0].start())
    may_be_title = headers[0][1].lower() in ("network", "description", "vertices")
    if not may_be_title or any("".join(t.split()[:2]).isdecimal() for _, t in body.content()):
        yield "links", [], body
    in_network = True
    for header, end in zip(headers, [*(h.start() for h in headers[1:]), lines.end], strict=True):
        keyword, body = header[1].lower(), body.between(header.end(), end)
        if keyword in _OTHER_OBJECTS:
            in_network = False
        elif keyword != "description" and (in_network or keyword not in ("vertices", "nodes")):
            in_network = True
            yield keyword, header[2].split(), body


def _contents(
    lines: Lines, vertices: Vertices, sections: list[Links], first_feature: int | None
) -> Contents:
    def refuse_any(faulty: Mask, cause: str) -> None:
        link = int(faulty.argmax()) if faulty.any() else -1
        for section in sections:
            if 0 <= link < len(section.source):
                raise section.error(link, cause)
            link -= len(section.source)

    none = np.zeros(0, np.int64)
    ends = np.concatenate([none, *(s.source for s in sections), *(s.target for s in sections)])
    ids = _all_ids(lines, vertices, ends)
    known = np.isin(ends, ids).reshape(2, -1)
    refuse_any(~(known[0] & known[1]), f"an end is not among the {len(ids):,} {vertices.noun}")
    source, target = distinct_ids(np.append(ends, ids))[1][: len(ends)].reshape(2, -1)

    id_list = ids.tolist()
    names = list(map(vertices.names.get, id_list))
    keys = node_keys(id_list, names)
    data = [vertices.data.get(id_) or {FILE_ID: id_} for id_ in id_list]
    for node, key, name in zip(data, keys, names, strict=True):
        if name is not None and key is not name:
            node["name"] = name

    graph_data: dict[str, Any] = {IDS_KEY: FILE_ID}
    side = None
    if first_feature is not None:
        side = ids >= first_feature
        graph_data[FEATURES_KEY] = SIDE
    elif vertices.first_mode:
        side = np.arange(len(ids)) >= vertices.first_mode
    if side is not None:
        refuse_any(side[source] == side[target], "the link stays on one side of a two-mode network")
        for node, value in zip(data, side.astype(int).tolist(), strict=True):
            node[SIDE] = value

    values = {}
    if any(section.weight is not None for section in sections):
        weights = [np.ones(len(s.source)) if s.weight is None else s.weight for s in sections]
        values["weight"] = np.concatenate(weights)
    are_arcs = np.array([section.are_arcs for section in sections], np.bool_)
    is_arc = are_arcs.repeat([len(section.source) for section in sections])
    return Contents(keys, source, target, values, is_arc, data, graph_data)


def _all_ids(lines: Lines, vertices: Vertices, ends: Integers) -> Integers:
    """Return the vertices' ids in rising order, with those that the count only implies."""
    count = vertices.count
    listed = np.fromiter(vertices.data, np.int64, len(vertices.data))
    if count == len(listed):
        return np.sort(listed)
    mentioned = distinct_ids(np.append(listed, ends))[0]
    if count is None:
        return mentioned
    if count - len(mentioned) > MAX_UNMENTIONED:
        cause = f"{len(mentioned):,} vertices are used, and the limit is {MAX_UNMENTIONED:,} more"
        raise lines.error(vertices.header_line, cause)
    first = 0 if 0 in mentioned[:1] and count not in mentioned else 1
    if len(outside := listed[(listed < first) | (listed >= first + count)]):
        cause = f"{len(listed):,} of the vertices are listed, and {outside[0]} is out of range"
        raise lines.error(vertices.header_line, cause)
    return np.arange(first, first + count)
