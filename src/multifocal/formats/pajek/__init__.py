"""Pajek files, as Pajek and Infomap write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from multifocal.adapters.known_attributes import FEATURES_KEY, IDS_KEY
from multifocal.core.arrays import Integers, Mask
from multifocal.formats.graph import FILE_ID, SIDE, Contents, distinct_ids
from multifocal.formats.pajek.links import Links, read_lists, read_matrix, read_pairs, words_of
from multifocal.formats.pajek.vertices import Vertices, read_vertices
from multifocal.formats.text.lines import Lines, quoted
from multifocal.formats.text.names import node_keys
from multifocal.formats.text.numbers import as_id

#: How many vertices a header may declare beyond those that the file lists or links.
MAX_UNMENTIONED = 2_000_000

_PAIRS = ("arcs", "edges", "links", "bipartite")
_LISTS = ("arcslist", "edgeslist")
# What a Pajek project keeps beside its network.
_OTHER_OBJECTS = ("partition", "vector", "permutation", "cluster", "hierarchy")
_UNSUPPORTED = {
    "states": "state networks",
    **dict.fromkeys(("multilayer", "multiplex", "intra", "inter"), "multilayer networks"),
}
_KEYWORDS = ("network", "vertices", "nodes", "matrix", *_PAIRS, *_LISTS, *_UNSUPPORTED)

_HEADER = re.compile(r"\*[ \t]*([A-Za-z]*)(.*)")


class Section(NamedTuple):
    keyword: str
    arguments: list[str]
    header_line: int
    body: Lines


def is_pajek(lines: Lines) -> bool:
    return any(header[1].lower() in _KEYWORDS for header in _headers(lines))


def read_pajek(lines: Lines, directed: bool | None) -> Contents:
    vertices = Vertices()
    sections: list[Links] = []
    first_feature = None
    for keyword, arguments, number, body in _network_sections(lines):
        if keyword in ("vertices", "nodes"):
            if vertices.header_line:
                raise lines.error(number, "a second network begins. Give each a file of its own.")
            vertices = read_vertices(arguments, number, body)
        elif keyword in _PAIRS:
            if keyword == "bipartite":
                if len(arguments) != 1:
                    raise lines.error(number, "*Bipartite takes the id of the first feature")
                first_feature = as_id(arguments[0], lines, number)
            sections.append(read_pairs(body, keyword == "arcs"))
        elif keyword in _LISTS:
            sections.append(read_lists(body, keyword == "arcslist"))
        elif keyword == "matrix":
            sections.append(read_matrix(body, number, vertices, directed))
        elif keyword != "network":
            raise lines.error(number, f"{quoted('*' + keyword)} is not a known section")
        elif row := next(body.content(), None):
            raise lines.error(row[0], "a section such as *Vertices must begin before this line")
    return _contents(lines, vertices, sections, first_feature)


def _headers(lines: Lines) -> Iterator[re.Match[str]]:
    text = lines.text
    for match in _HEADER.finditer(text):
        if not text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip():
            yield match


def _network_sections(lines: Lines) -> Iterator[Section]:
    headers = list(_headers(lines))
    for header in headers:
        if kind := _UNSUPPORTED.get(header[1].lower()):
            raise lines.error(lines.number_at(header.start()), f"{kind} are not supported yet")
    # Infomap takes links before any section. Above the vertices, other text is a title.
    above = lines.between(0, headers[0].start())
    may_be_title = headers[0][1].lower() in ("network", "vertices")
    if not may_be_title or any(_starts_with_ids(line) for _, line in above.content()):
        yield Section("links", [], 0, above)
    in_network = True
    body = above
    for header, end in zip(headers, [*(h.start() for h in headers[1:]), lines.end], strict=True):
        keyword = header[1].lower()
        body = body.between(header.end(), end)
        if keyword in _OTHER_OBJECTS:
            in_network = False
        elif in_network or keyword not in ("vertices", "nodes"):
            in_network = True
            yield Section(keyword, words_of(header[2]), body.first_number, body)


def _starts_with_ids(line: str) -> bool:
    return all(map(str.isdecimal, line.split()[:2]))


def _contents(
    lines: Lines, vertices: Vertices, sections: list[Links], first_feature: int | None
) -> Contents:
    def refuse_any(faulty: Mask, cause: str) -> None:
        link = int(faulty.argmax()) if faulty.any() else -1
        for section in sections:
            if 0 <= link < len(section.source):
                raise lines.error(section.line_of(link), cause)
            link -= len(section.source)

    none = np.zeros(0, np.int64)
    ends = np.concatenate([none, *(s.source for s in sections), *(s.target for s in sections)])
    ids = _all_ids(lines, vertices, ends)
    known = np.isin(ends, ids).reshape(2, -1)
    refuse_any(
        ~(known[0] & known[1]), f"the link has an end that is not among the {len(ids):,} vertices"
    )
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
        cause = f"the file mentions {len(mentioned):,} vertices"
        raise lines.error(
            vertices.header_line, f"{cause}, and the limit is {MAX_UNMENTIONED:,} more than that"
        )
    first = 0 if 0 in mentioned[:1] and count not in mentioned else 1
    if len(outside := listed[(listed < first) | (listed >= first + count)]):
        cause = f"{len(listed):,} of the vertices are listed, and {outside[0]} is out of range"
        raise lines.error(vertices.header_line, cause)
    return np.arange(first, first + count)
