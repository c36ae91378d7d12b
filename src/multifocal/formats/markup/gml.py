"""GML: nested lists of keys and values."""

from __future__ import annotations

import html
import re
from typing import Any

from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.formats.graph import FILE_ID
from multifocal.formats.markup.elements import Data, Link, Marked, number
from multifocal.formats.text.names import node_keys, unescaped

_SPACE = r"(?:\s|#[^\r\n]*+)*+"
_ENTRY = re.compile(
    rf'{_SPACE}(?:(\]|\Z)|([^\W\d][^\s\[\]"]*+){_SPACE}("[^"]*+"|\[|[^\s\[\]"]++)|(.))'
)
_ENTITY = re.compile(r"&(?:(#[0-9]+)|#?\w+);")


def read_gml(text: str) -> Marked:
    graphs = _lists(_parsed(text), "graph")
    if len(graphs) != 1:
        raise ValueError(f"it must have one graph, not {len(graphs)}")
    graph = graphs[0]
    nodes, edges = _lists(graph, "node"), _lists(graph, "edge")
    directed, is_multi = (graph.pop(name, 0) in (1, "1") for name in ("directed", "multigraph"))
    ids = [_id_of(data, "id", "a node") for data in nodes]
    labels = [data.get("label") for data in nodes]
    keys = node_keys(ids, [str(each) if isinstance(each, list | dict) else each for each in labels])
    marked, key_of = Marked(graph | {IDS_KEY: FILE_ID}, directed=directed), {}
    for id_, key, data in zip(ids, keys, nodes, strict=True):
        if id_ in key_of:
            raise ValueError(f"two nodes have the id {id_!r}")
        key_of[id_] = key
        drawn = data["graphics"] if isinstance(data.get("graphics"), dict) else {}
        marked.nodes[key] = {a: drawn[a] for a in "xy" if a in drawn} | data | {FILE_ID: id_}
    for data in edges:
        u, v = _id_of(data, "source", "an edge"), _id_of(data, "target", "an edge")
        if u not in key_of or v not in key_of:
            raise ValueError(f"an end of the edge from {u!r} to {v!r} is no node's id")
        if is_multi:  # NetworkX's number for each of several parallel edges
            data.pop("key", None)
        id_ = _id_of(data, "id", "an edge") if "id" in data else None
        is_arc = data.pop("directed", directed) in (1, "1")
        marked.links.append(Link(key_of[u], key_of[v], is_arc, id_, data))
    return marked


def _parsed(text: str) -> Data:
    """Return the entries. The values of a key that repeats make a list."""
    stack: list[Data] = [{}]
    for match in _ENTRY.finditer(text):
        end, key, word, _ = match.groups()
        if key:
            data, value = stack[-1], {} if word == "[" else _value(word)
            if key not in data:
                data[key] = [] if value == "_networkx_list_start" else value
            elif isinstance(data[key], list):
                data[key].append(value)
            else:
                data[key] = [data[key], value]
            if word == "[":
                stack.append(value)
        elif end == "]" and len(stack) > 1:
            stack.pop()
        elif end != "" or len(stack) > 1:
            line = text.count("\n", 0, match.end() - 1) + 1
            rest = text[match.end() - 1 :][:40].partition("\n")[0]
            cause = f"a key and a value can't begin with {rest!r}" if end != "" else "] is missing"
            raise ValueError(f"on line {line}, {cause}")
    return stack[0]


def _value(word: str) -> Any:
    if word[0] == '"':
        return _ENTITY.sub(lambda m: (unescaped if m[1] else html.unescape)(m[0]), word[1:-1])
    try:
        return number(word)
    except ValueError:
        return word


def _lists(data: Data, key: str) -> list[Data]:
    found = data.pop(key, [])
    lists = found if isinstance(found, list) else [found]
    if not all(isinstance(each, dict) for each in lists):
        raise ValueError(f"each {key} must be a list in [ and ]")
    return lists


def _id_of(data: Data, key: str, owner: str) -> Any:
    if not isinstance(id_ := data.pop(key, None), int | float | str):
        raise ValueError(f"{owner} must have one {key}: {data}")
    return id_
