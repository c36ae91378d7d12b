"""GEXF, in any of its versions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import Any
from xml.etree.ElementTree import Element

from multifocal.formats.markup.columns import Column, Network, escaped, rows
from multifocal.formats.markup.elements import (
    Data,
    Events,
    Key,
    Keys,
    Link,
    Marked,
    number,
    required,
)

# GEXF's own words for an element's identity, its parents and its lifetime.
_RESERVED = frozenset(("id", "pid", "parents", "start", "end", "spells", "slices", "viz"))
_POSITION = '<viz:position x="%s" y="%s" z="0"/>'


def read_gexf(events: Events) -> Marked:
    marked = Marked()
    keys = defaultdict(Keys, edge=Keys(weight=Key("weight", "double")))
    defaults: dict[str, Data] = defaultdict(dict)
    parents: list[str] = []
    for event, element in events:
        tag = element.tag
        if event == "start":
            if tag == "graph":
                marked.directed = element.get("defaultedgetype") == "directed"
            elif tag == "node":
                parents.append(required(element, "id"))
        elif tag == "edge":
            data = defaults[tag] | _data_of(element, keys[tag])
            if "weight" in element.attrib:
                data |= Key("weight", "double").read(element.attrib["weight"])
            data.pop("networkx_key", None)
            u, v = required(element, "source"), required(element, "target")
            kind = element.get("type", "").lower()
            is_arc = kind == "directed" or (marked.directed and kind != "undirected")
            marked.links.append(Link(u, v, is_arc, element.get("id"), data))
            if is_arc and kind == "mutual" and u != v:
                marked.links.append(Link(v, u, True, None, data.copy()))
            element.clear()
        elif tag == "node":
            data = defaults[tag] | _data_of(element, keys[tag])
            data = data.get("viz", {}).get("position", {}) | data
            id_ = parents.pop()
            marked.nodes[id_] = {"pid": parents[-1]} | data if parents else data
            element.clear()
        elif tag == "attributes":
            owner = required(element, "class")
            for each in element.findall("attribute"):
                id_ = required(each, "id")
                name = id_ if (owner, id_) == ("edge", "weight") else each.get("title", id_)
                name += "_" * (name == "viz")
                key = keys[owner][id_] = Key(name, each.get("type", "string").lower())
                if default := each.findtext("default"):
                    defaults[owner] |= key.read(default)
        elif tag == "graph":
            marked.graph = {"mode": "static"} | _picked(element, "name", "mode", "start", "end")
            return marked
    raise ValueError("it has no <graph>")


def _data_of(element: Element, keys: Keys) -> Data:
    data = _picked(element, "label", "kind", "pid", "start", "end", "timestamp")
    for part in element:
        if part.tag == "attvalues":
            for each in part:
                key = keys[each.get("for") or required(each, "id")]
                value = key.read(each.get("value", ""))
                if len(each.attrib) > 2 and value and (span := _span(each)) != (None, None):
                    earlier = data.get(key.name)
                    data[key.name] = earlier if isinstance(earlier, list) else []
                    data[key.name].append((value[key.name], *span))
                else:
                    data |= value
        elif part.tag in ("spells", "slices"):
            data[part.tag] = list(map(_span, part))
        elif part.tag == "parents":
            data["parents"] = [each.get("for") for each in part]
        elif part.tag in ("position", "color", "size", "thickness", "shape"):
            look = {name: _number_or_text(text) for name, text in part.items()}
            data.setdefault("viz", {})[part.tag] = look.get("value", look)
    return data


def _picked(element: Element, *names: str) -> Data:
    return {
        name: _number_or_text(text) if name in ("start", "end", "timestamp") else text
        for name, text in element.items()
        if name in names
    }


def _span(element: Element) -> tuple[Any, Any]:
    times = _picked(element, "start", "end", "timestamp")
    return times.get("start", times.get("timestamp")), times.get("end", times.get("timestamp"))


def _number_or_text(text: str) -> Any:
    try:
        return number(text)
    except ValueError:
        return text


def gexf_lines(network: Network) -> Iterator[str]:
    space = "http://www.gexf.net/1.2draft"
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield f'<gexf xmlns="{space}" xmlns:viz="{space}/viz" version="1.2">'
    yield f'<graph defaultedgetype="{network.direction}" mode="static">'
    on_nodes, on_edges = dict(network.on_nodes), dict(network.on_edges)
    node_heads, edge_heads = (
        rows([(f' {name}="%s"', columns.pop(name)) for name in names if name in columns])
        for columns, names in ((on_nodes, ["label"]), (on_edges, ["label", "weight"]))
    )
    for owner, columns in (("node", on_nodes), ("edge", on_edges)):
        yield f'<attributes class="{owner}" mode="static">'
        for key, (name, column) in enumerate(columns.items()):
            title = escaped(name + "_" * (name in _RESERVED))
            yield f'<attribute id="{key}" title="{title}" type="{column.type}"/>'
        yield "</attributes>"
    yield "<nodes>"
    nodes = zip(network.ids, node_heads, _values(on_nodes), _places(on_nodes), strict=False)
    for id_, head, row, place in nodes:
        yield f'<node id="{id_}"{head}><attvalues>{row}</attvalues>{place}</node>'
    yield "</nodes>\n<edges>"
    for link, head, row in zip(network.links, edge_heads, _values(on_edges), strict=True):
        yield f"<edge {link}{head}><attvalues>{row}</attvalues></edge>"
    yield "</edges>\n</graph>\n</gexf>"


def _values(columns: dict[str, Column]) -> Iterator[str]:
    numbered = enumerate(columns.values())
    return rows([(f'<attvalue for="{id_}" value="%s"/>', column) for id_, column in numbered])


def _places(columns: dict[str, Column]) -> Iterator[str]:
    if not all(axis in columns and columns[axis].type in ("long", "double") for axis in "xy"):
        return repeat("")
    points = zip(columns["x"].values, columns["y"].values, strict=True)
    return ("" if None in xy else _POSITION % xy for xy in points)
