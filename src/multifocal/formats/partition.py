"""Open a partition, and put it on the user's own labels."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Graph
from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.adapters.matrix import MatrixAdapter
from multifocal.adapters.pandas import PandasAdapter
from multifocal.checks import is_instance
from multifocal.formats.collector import collector_paused
from multifocal.formats.infomap.reading import read_clu, read_tree
from multifocal.formats.infomap.writing import (
    ORDER_LINE,
    TEXT_LABELS_LINE,
    VERSION_LINE,
    VERTEX_IDS_LINE,
    is_of_first_release,
)
from multifocal.formats.node_ids import NodeIds, node_ids, order_checksum, spelled
from multifocal.formats.partition_rows import ModulePath, Rows
from multifocal.formats.spreadsheet import VERSION_COLUMN, read_csv, type_of
from multifocal.formats.text.labels import padded_ids
from multifocal.formats.text.lines import Lines, quoted, read_text, suffix_of
from multifocal.formats.text.names import node_keys
from multifocal.options import checked_model

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")


def read_partition(
    path: str | os.PathLike[str], G: Graph = None, *, encoding: str | None = None
) -> dict[Hashable, ModulePath]:
    """Read a ``.tree``, ``.ftree``, ``.clu`` or ``.csv`` that multifocal or Infomap wrote.

    Parameters
    ----------
    path : str or path
    G : graph, optional
        The graph that was partitioned. Without it, nodes are keyed by their names in the file or,
        where they have none, by their ids. A ``.clu`` has only ids.
    encoding : str, optional
        Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.

    Returns
    -------
    dict
        Each node's modules from the top down, numbered from 0. `codelength` and ``initial=``
        take it.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> G = nx.Graph(["ab", "bc", "ca", "cd", "de", "ef", "fd"])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "triangles.clu")
    ...     mf.community_vmt(G).write(path)
    ...     mf.read_partition(path, G)
    {'a': (0,), 'b': (0,), 'c': (0,), 'd': (1,), 'e': (1,), 'f': (1,)}
    """
    path = Path(path).expanduser()
    suffix = suffix_of(path)
    if suffix not in (".tree", ".ftree", ".clu", ".csv"):
        raise ValueError(f"{path} must end in .tree, .ftree, .clu or .csv, to name the format")
    text = read_text(path, encoding)
    lines = Lines.of(path, text)
    with collector_paused():
        if suffix == ".csv":
            rows = read_csv(lines, text)
        else:
            rows = read_clu(lines) if suffix == ".clu" else read_tree(lines)
        if not rows.paths and rows.comment(VERSION_LINE) is None and VERSION_COLUMN not in text:
            raise ValueError(f"{path} has no nodes")
        _refuse_repeats(rows, rows.ids)
        if G is None:
            keys = _own_keys(rows)
            _refuse_repeats(rows, keys)
            return dict(zip(keys, rows.paths, strict=True))
        return _on_graph(rows, _Nodes(G, len(rows.paths)))


class _Nodes:
    """What a file may know a graph's nodes by."""

    def __init__(self, G: Graph, count_in_file: int) -> None:
        self._adapter = adapter = adapter_for(G)
        # A matrix is a bipartite table if the file has a node for each row and each column.
        is_table = type(adapter) in (MatrixAdapter, PandasAdapter) and sum(G.shape) == count_in_file
        self._model = checked_model({"directed": False, "features": "columns" if is_table else ()})
        nodes = adapter.read(self._model).nodes if is_table else adapter.nodes()
        self.labels = nodes.labels
        self.names = list(map(spelled, nodes.names or nodes.labels))
        self.is_igraph = is_instance(G, "igraph", "Graph")
        self.vertex_names = nodes.names
        ids = adapter.node_values(key) if (key := adapter.graph_value(IDS_KEY)) else {}
        self.file_ids = list(map(ids.get, nodes.labels)) if ids else None

    def linked(self) -> set[int]:
        """Return the places of the nodes that have a link of some weight to another."""
        edges = self._adapter.read(self._model)
        counts = (edges.weight > 0) & (edges.source != edges.target)
        return {*edges.source[counts].tolist(), *edges.target[counts].tolist()}


def _refuse_repeats(rows: Rows, nodes: Sequence[Hashable]) -> None:
    if len(set(nodes)) == len(nodes):
        return
    first: dict[Hashable, int] = {}
    for row, node in enumerate(nodes):
        if first.setdefault(node, row) != row:
            raise rows.error(
                row,
                f"this node is also on line {rows.numbers[first[node]]}. Overlapping modules, as "
                "state and multilayer networks have, are not supported yet.",
            )


def _own_keys(rows: Rows) -> Sequence[Hashable]:
    if not rows.names:
        return rows.ids
    if rows.types:
        integers = ("int", "") if all(map(_INTEGER.fullmatch, rows.names)) else ("int",)
        typed = [
            int(name) if kind in integers and _INTEGER.fullmatch(name) else name
            for name, kind in zip(rows.names, rows.types, strict=True)
        ]
        return node_keys(rows.ids, typed) if rows.ids else typed
    if rows.comment(TEXT_LABELS_LINE) is not None:
        return node_keys(rows.ids, rows.names)
    if rows.comment(VERSION_LINE) is not None and all(map(_INTEGER.fullmatch, rows.names)):
        return node_keys(rows.ids, list(map(int, rows.names)))
    # A node without a name goes by its id.
    pairs = zip(rows.ids, rows.names, strict=True)
    return node_keys(rows.ids, [None if name in ("", str(i)) else name for i, name in pairs])


def _on_graph(rows: Rows, graph: _Nodes) -> dict[Hashable, ModulePath]:
    places = _places_by_id(rows, graph) if rows.ids else _places_by_label(rows, graph)
    for row, place in enumerate(places):
        if place is None:
            node = quoted(rows.names[row]) if rows.names else f"with id {rows.ids[row]}"
            raise rows.error(row, f"the graph has no node {node}")
    _refuse_repeats(rows, places)
    path_at = dict(zip(places, rows.paths, strict=True))
    # Infomap leaves out nodes that it never saw in a link.
    left_out = [place for place in range(len(graph.labels)) if place not in path_at]
    if left_out and (linked := sorted(graph.linked().intersection(left_out))):
        count, first = len(linked), quoted(graph.names[linked[0]])
        raise ValueError(
            f"{rows.lines.path} misses {count:,} of the graph's nodes, such as {first}"
        )
    free = max((path[0] for path in rows.paths), default=-1) + 1
    path_at.update((place, (module,)) for module, place in enumerate(left_out, free))
    return {label: path_at[place] for place, label in enumerate(graph.labels)}


def _places_by_id(rows: Rows, graph: _Nodes) -> list[int | None]:
    """Find nodes by name where the names tell, as ids may come from another order; else by id."""
    numbering = node_ids(graph.labels, graph.file_ids)
    by_order = numbering.by_order or graph.vertex_names is not None
    by_name = list(map(_unique_places(graph.names).get, rows.names))
    are_names = any(name != str(id_) for name, id_ in zip(rows.names, rows.ids, strict=False))
    names_tell = rows.names and None not in by_name and len(set(by_name)) == len(by_name)
    if names_tell and (are_names or by_order):
        return by_name
    ids = _ids_meant(rows, graph, numbering)
    by_id = list(map(_unique_places(ids).get, rows.ids))
    for row, (place, named) in enumerate(zip(by_id, by_name, strict=False)):
        name = rows.names[row]
        if not are_names or place is None or graph.names[place] in (name, f"{name} ({ids[place]})"):
            continue
        if named is not None and name != str(ids[place]):
            raise rows.error(
                row, f"in the graph, node {ids[place]} is {quoted(graph.names[place])}"
            )
        if by_order:
            by_id[row] = None
    return by_id


def _ids_meant(rows: Rows, graph: _Nodes, numbering: NodeIds) -> Sequence[int]:
    """Return the id that the file's writer gave each of the graph's nodes."""
    count, in_file, ids = len(graph.labels), set(rows.ids), numbering.ids
    from_one, is_ours = range(1, count + 1), rows.comment(VERSION_LINE) is not None
    if (order := rows.comment(ORDER_LINE)) is not None:
        # A graph without names can't be checked, and its vertex ids are all there is to go by.
        is_bare = graph.vertex_names is None and ids == list(range(count)) and graph.is_igraph
        has_places = rows.comment(VERTEX_IDS_LINE) is not None
        if order != order_checksum(graph.names) and not (is_bare and has_places):
            raise ValueError(
                f"{rows.lines.path} numbers the nodes by their order (checksum {order}), and this "
                "graph has other nodes or another order. A .tree or a .csv has their names."
            )
        if has_places:
            return range(count)
        return node_ids(graph.vertex_names or graph.labels, graph.file_ids).ids
    if graph.file_ids and not numbering.by_order:
        return ids
    # Names such as "7" are a link list's ids, as NetworkX's and igraph's readers leave them.
    named = padded_ids(graph.names) if graph.vertex_names is not None or not is_ours else None
    if named is not None and in_file <= set(named) and not (rows.in_order and graph.is_igraph):
        if not graph.is_igraph or named == ids or not in_file <= set(ids):
            return named
        if not is_ours:
            raise ValueError(
                f"the ids in {rows.lines.path} fit both the graph's vertex names and its vertex "
                "ids. Read it without the graph, and key it by G.vs.find(name=id) or G.vs[id]."
            )
        return ids if is_of_first_release(rows) else named
    # Pajek counts from 1, and igraph from 0.
    is_shifted = in_file == set(from_one) and not in_file <= set(ids)
    return from_one if is_shifted and (rows.in_order or graph.is_igraph) else ids


def _places_by_label(rows: Rows, graph: _Nodes) -> list[int | None]:
    in_file = list(zip(rows.names, rows.types, strict=True))
    places: list[int | None] = []
    for labels in filter(None, (graph.vertex_names, graph.labels)):
        texts = (spelled(label).encode(errors="backslashreplace").decode() for label in labels)
        typed = list(zip(texts, map(type_of, labels), strict=True))
        if in_file == typed:
            return list(range(len(typed)))
        by_type, by_text = _unique_places(typed), _unique_places([text for text, _ in typed])
        found = [by_type.get(key, by_text.get(key[0])) for key in in_file]
        # All rows go by name, or all by id.
        if not places or None not in found:
            places = found
        if None not in places:
            break
    return places or [None] * len(in_file)


def _unique_places(keys: Sequence[Hashable]) -> dict[Hashable, int]:
    uses = Counter(keys)
    return {key: place for place, key in enumerate(keys) if uses[key] == 1}
