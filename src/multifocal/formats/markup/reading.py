"""GraphML, GML and GEXF, which NetworkX reads."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

import networkx as nx

from multifocal.adapters.edge_list import Graph
from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.formats.graph import FILE_ID
from multifocal.formats.text.lines import read_bytes, read_text, shown
from multifocal.formats.text.names import node_keys

FORMATS = {".graphml": "GraphML", ".gml": "GML", ".gexf": "GEXF"}


def read_markup(path: Path, suffix: str, directed: bool | None, encoding: str | None) -> Graph:
    # XML declares its own encoding.
    is_text = suffix == ".gml" or encoding is not None
    file: Any = (
        io.StringIO(read_text(path, encoding), None) if is_text else io.BytesIO(read_bytes(path))
    )
    try:
        if suffix == ".gml":
            G = _keyed_by_label(nx.parse_gml(file, label="id"))
        else:
            G = nx.read_graphml(file) if suffix == ".graphml" else _placed(nx.read_gexf(file))
        return _simple(G, G.is_directed() if directed is None else directed)
    except MemoryError:
        raise
    except Exception as error:  # NetworkX's readers raise all kinds for a damaged file.
        cause = f"{type(error).__name__}: {shown(str(error))}"
        raise ValueError(f"{path} can't be read as {FORMATS[suffix]}. {cause}") from error


def _keyed_by_label(G: Graph) -> Graph:
    ids = list(G)
    keys = node_keys(ids, [data.get("label") for data in G.nodes.values()])
    nx.set_node_attributes(G, {id_: id_ for id_ in ids}, FILE_ID)
    G.graph[IDS_KEY] = FILE_ID
    return nx.relabel_nodes(G, dict(zip(ids, keys, strict=True)))


def _placed(G: Graph) -> Graph:
    for data in G.nodes.values():
        for axis, value in data.get("viz", {}).get("position", {}).items():
            data.setdefault(axis, value)
    return G


def _simple(G: Graph, directed: bool) -> Graph:
    """Add up the links that repeat, once the graph has the direction that was asked for."""
    if directed and not G.is_directed():
        G = G.to_directed()
    if not G.is_multigraph() and directed == G.is_directed():
        return G
    simple: Graph = nx.DiGraph() if directed else nx.Graph()
    simple.graph.update(G.graph)
    simple.add_nodes_from(G.nodes(data=True))
    for source, target, data in G.edges(data=True):
        if (earlier := simple.get_edge_data(source, target)) is None:
            simple.add_edges_from([(source, target, data)])
        else:
            earlier["weight"] = float(earlier.get("weight", 1)) + float(data.get("weight", 1))
    return simple
