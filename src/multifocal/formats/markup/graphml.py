"""GraphML, also as yEd and OSMnx write it."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain
from xml.etree.ElementTree import Element

from multifocal.formats.markup.columns import Column, Network, escaped, rows
from multifocal.formats.markup.elements import (
    Data,
    Events,
    Key,
    Keys,
    Link,
    Marked,
    boolean,
    required,
)

_NUMBER = r"-?(0|[1-9][0-9]{0,30})(\.[0-9]+)?(e[+-][0-9]+)?"
# OSMnx has a list where it has joined streets.
_LITERAL = re.compile(rf"{_NUMBER}|\[{_NUMBER}(, {_NUMBER})*\]|True|False")


def read_graphml(events: Events) -> Marked:
    """Read the first graph. The nodes and links of graphs within it join it."""
    marked, keys = Marked(), Keys()
    defaults: dict[str, Data] = defaultdict(dict)
    directions: list[bool] = []

    def data_of(element: Element) -> Data:
        data = defaults["all"] | defaults[element.tag]
        for each in element.findall("data"):
            key = keys[required(each, "key")]
            data |= _drawing(each) if len(each) else key.read(each.text or "")
        return data

    for event, element in events:
        tag = element.tag
        if event == "start":
            if tag == "graph":
                directions.append(element.get("edgedefault") == "directed")
        elif tag == "edge" and directions:
            is_arc = boolean(own) if (own := element.get("directed")) else directions[-1]
            ends = required(element, "source"), required(element, "target")
            marked.links.append(Link(*ends, is_arc, element.get("id"), data_of(element)))
            element.clear()
        elif tag == "node":
            marked.nodes.setdefault(required(element, "id"), {}).update(data_of(element))
            element.clear()
        elif tag == "key":
            id_ = required(element, "id")
            key = keys[id_] = Key(element.get("attr.name", id_), element.get("attr.type", "string"))
            if default := element.findtext("default"):
                defaults[element.get("for", "all")] |= key.read(default)
        elif tag == "hyperedge":
            raise ValueError("it has hyperedges, and a link must have two ends")
        elif tag == "graph":
            marked.directed = directions.pop()
            if not directions:
                marked.graph = data_of(element)
                # OSMnx declares everything as text.
                if "crs" in marked.graph and all(key.type == "string" for key in keys.values()):
                    links = [link.data for link in marked.links]
                    for holders in ([marked.graph], marked.nodes.values(), links):
                        _restore_types(holders)
                return marked
    raise ValueError("it has no <graph>")


def _drawing(element: Element) -> Data:
    """Take the label, place and shape from yEd's description of a node or link."""
    data: Data = {}
    for each in element.iter():
        if each.tag in ("NodeLabel", "EdgeLabel") and (each.text or "").strip():
            data.setdefault("label", each.text)
        elif each.tag == "Geometry":
            data |= {axis: float(each.get(axis, 0)) for axis in "xy"}
        elif each.tag in ("Shape", "GenericNode"):
            data["shape_type"] = each.get("type", each.get("configuration"))
    return data


def _restore_types(holders: Collection[Data]) -> None:
    """Convert each attribute that has only numbers or truth values. A street's name is neither."""
    for name in dict.fromkeys(chain.from_iterable(holders)):
        texts = [(data, str(data.pop(name))) for data in holders if name in data]
        present = [(data, text) for data, text in texts if text != "nan"]  # a gap in its tables
        is_typed = name not in ("name", "ref", "crs") and all(
            _LITERAL.fullmatch(text) for _, text in present
        )
        for data, text in present:
            data[name] = json.loads(text.lower()) if is_typed else text


def graphml_lines(network: Network) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    groups = {"graph": network.on_graph, "node": network.on_nodes, "edge": network.on_edges}
    cells: dict[str, list[tuple[str, Column]]] = {owner: [] for owner in groups}
    for owner, columns in groups.items():
        for number, (name, column) in enumerate(columns.items()):
            # Gephi knows these two by their ids.
            is_known = (owner, name) in (("node", "label"), ("edge", "weight"))
            id_ = name if is_known else f"{owner[0]}{number}"
            declared = f'attr.name="{escaped(name)}" attr.type="{column.type}"'
            yield f'<key id="{id_}" for="{owner}" {declared}/>'
            cells[owner].append((f'<data key="{id_}">%s</data>', column))
    yield f'<graph edgedefault="{network.direction}">'
    yield from rows(cells["graph"])
    for id_, row in zip(network.ids, rows(cells["node"]), strict=True):
        yield f'<node id="{id_}">{row}</node>'
    for link, row in zip(network.links, rows(cells["edge"]), strict=True):
        yield f"<edge {link}>{row}</edge>"
    yield "</graph>\n</graphml>"
