"""From what a GraphML, GML or GEXF file holds to a NetworkX graph."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import networkx as nx

from multifocal.adapters.edge_list import Graph, listing
from multifocal.adapters.known_attributes import LAYER_KEY
from multifocal.formats.markup.elements import Data, Link, Marked, xml_events
from multifocal.formats.markup.gexf import read_gexf
from multifocal.formats.markup.gml import read_gml
from multifocal.formats.markup.graphml import read_graphml
from multifocal.formats.text.lines import read_bytes, read_text, shown

FORMATS = {".graphml": "GraphML", ".gml": "GML", ".gexf": "GEXF"}


def read_markup(
    path: Path,
    suffix: str,
    directed: bool | None,
    encoding: str | None,
    weight: Any = "weight",
    layer: Any = None,
) -> Graph:
    # XML declares its own encoding.
    content: Any = read_text(path, encoding) if suffix == ".gml" or encoding else read_bytes(path)
    try:
        if suffix == ".gml":
            marked = read_gml(content)
        else:
            read = read_gexf if suffix == ".gexf" else read_graphml
            marked = read(xml_events(content, root=suffix[1:]))
        if layer is not None:
            if layer not in (names := set().union(*(link.data for link in marked.links))):
                raise ValueError(f"layer={layer!r}, but the links have {listing(names)}")
            marked.graph[LAYER_KEY] = layer
        return _graph_of(marked, directed, _weigh(marked.links, weight))
    # The XML parser raises the first for a damaged file, and the second for an unknown encoding.
    except (SyntaxError, LookupError, ValueError, OverflowError) as error:
        cause = shown(str(error))
        raise ValueError(f"{path} can't be read as {FORMATS[suffix]}: {cause}") from None


def _weigh(links: list[Link], name: Any) -> set[str]:
    """Put each link's weight in "weight", and return the names that it then has."""
    names = set().union(*(link.data for link in links))
    if name == "weight":
        found = {"weight"} & names or {each for each in names if each.strip().lower() == "weight"}
        if len(found) > 1:
            raise ValueError(f"the links have {listing(found)}. Choose one with weight=.")
        if not found and all(type(link.data.get("value", 1)) in (int, float) for link in links):
            found = {"value"}
        name = min(found, default="weight")
    elif name is not None and name not in names:
        raise ValueError(f"weight={name!r}, but the links' attributes are: {listing(names)}")
    for source, target, _, _, data in links:
        if (value := data.get(name, "")) == "":
            data.pop("weight", None)
            continue
        try:
            data["weight"] = float(value) if isinstance(value, str) else value
        except ValueError:
            cause = f"the weight {value!r} of link ({source!r}, {target!r}) is not a number"
            raise ValueError(cause) from None
    return {"weight", name}


def _graph_of(marked: Marked, directed: bool | None, weights: set[str]) -> Graph:
    links = marked.links
    if directed is None:
        directed = any(link.is_arc for link in links) if links else marked.directed
    if directed:
        both_ways = (link for link in links if not link.is_arc and link.source != link.target)
        links = links + [Link(v, u, True, None, data.copy()) for u, v, _, _, data in both_ways]
    pairs = [link[:2] if directed else frozenset(link[:2]) for link in links]
    uses = Counter(pairs)
    repeated = (link.data for link, pair in zip(links, pairs, strict=True) if uses[pair] > 1)
    is_multi = len(uses) < len(links) and not all(_adds_up(data, weights) for data in repeated)
    # NetworkX and OSMnx count ids from 0 for each pair of nodes, and those identify nothing.
    ids = [link.id for link in marked.links]
    if None not in ids and len(set(ids)) == len(ids):
        for link, pair in zip(marked.links, pairs, strict=False):
            if is_multi or uses[pair] == 1:
                link.data.setdefault("id", link.id)
    if len(uses) < len(links) and not is_multi:
        first: dict[Any, Link] = {}
        for link, pair in zip(links, pairs, strict=True):
            if (total := first.setdefault(pair, link).data) is not link.data:
                total |= dict.fromkeys(
                    {"weight", *total, *link.data},
                    total.get("weight", 1) + link.data.get("weight", 1.0),
                )
        links = list(first.values())
    kinds = (nx.MultiGraph, nx.MultiDiGraph) if is_multi else (nx.Graph, nx.DiGraph)
    G = kinds[directed]()
    G.graph.update(marked.graph)
    G.add_nodes_from(marked.nodes.items())
    G.add_edges_from((u, v, data) for u, v, _, _, data in links)
    return G


def _adds_up(data: Data, weights: set[str]) -> bool:
    """Tell whether a sum would lose nothing of a link. It would hide a faulty weight."""
    weight = data.get("weight", 1)
    return data.keys() <= weights and isinstance(weight, int | float) and weight >= 0
