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
from multifocal.formats.collector import collector_paused
from multifocal.formats.infomap.reading import read_clu, read_tree
from multifocal.formats.infomap.writing import ORDER_LINE, TEXT_LABELS_LINE, VERSION_LINE
from multifocal.formats.node_ids import node_ids, order_checksum, spelled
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
    if rows.ids:
        if rows.comment(TEXT_LABELS_LINE) is not None:
            return node_keys(rows.ids, rows.names)
        # A node without a name goes by its id.
        pairs = zip(rows.ids, rows.names, strict=True)
        return node_keys(rows.ids, [None if name in ("", str(i)) else name for i, name in pairs])
    integers = ("int", "") if all(map(_INTEGER.fullmatch, rows.names)) else ("int",)
    return [
        int(name) if kind in integers and _INTEGER.fullmatch(name) else name
        for name, kind in zip(rows.names, rows.types, strict=True)
    ]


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
    by_name = list(map(_unique_places(graph.names).get, rows.names))
    are_names = any(name != str(id_) for name, id_ in zip(rows.names, rows.ids, strict=False))
    names_tell = rows.names and None not in by_name and len(set(by_name)) == len(by_name)
    if names_tell and (are_names or numbering.by_order):
        return by_name
    ids = numbering.ids
    if numbering.by_order and rows.comment(VERSION_LINE) is None:
        # NetworkX's readers leave a file's ids as strings.
        ids = padded_ids(graph.labels) or ids
    if (order := rows.comment(ORDER_LINE)) not in (None, order_checksum(graph.names)):
        raise ValueError(
            f"{rows.lines.path} numbers the nodes by their order (checksum {order}), and this "
            "graph has other nodes or another order. A .tree or a .csv has their names."
        )
    by_id = list(map(_unique_places(ids).get, rows.ids))
    for row, (place, named) in enumerate(zip(by_id, by_name, strict=False)):
        name = rows.names[row]
        if not are_names or place is None or graph.names[place] in (name, f"{name} ({ids[place]})"):
            continue
        if named is not None and name != str(ids[place]):
            raise rows.error(
                row, f"in the graph, node {ids[place]} is {quoted(graph.names[place])}"
            )
        if numbering.by_order:
            by_id[row] = None
    return by_id


def _places_by_label(rows: Rows, graph: _Nodes) -> list[int | None]:
    texts = (spelled(label).encode(errors="backslashreplace").decode() for label in graph.labels)
    typed = list(zip(texts, map(type_of, graph.labels), strict=True))
    in_file = list(zip(rows.names, rows.types, strict=True))
    if in_file == typed:
        return list(range(len(typed)))
    by_type, by_name = _unique_places(typed), _unique_places(graph.names)
    by_text = by_name | _unique_places([text for text, _ in typed])
    return [by_type.get(key, by_text.get(key[0])) for key in in_file]


def _unique_places(keys: Sequence[Hashable]) -> dict[Hashable, int]:
    uses = Counter(keys)
    return {key: place for place, key in enumerate(keys) if uses[key] == 1}
