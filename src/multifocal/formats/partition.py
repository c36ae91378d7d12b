"""Open a partition, and put it on the user's own labels."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Literal

import numpy as np

from multifocal.adapters import adapter_for
from multifocal.adapters.categories import Categories
from multifocal.adapters.edge_list import EdgeList, Graph
from multifocal.adapters.known_attributes import IDS_KEY, LAYER, PHYSICAL, PHYSICAL_KEY
from multifocal.adapters.layers import LayeredAdapter
from multifocal.adapters.matrix import MatrixAdapter
from multifocal.adapters.pandas import PandasAdapter
from multifocal.checks import is_instance
from multifocal.formats.collector import collector_paused
from multifocal.formats.infomap.header import (
    PHYSICAL_LINE,
    STATE_NAMES_LINE,
    TEXT_LABELS_LINE,
    VERSION_LINE,
)
from multifocal.formats.infomap.reading import read_clu, read_tree
from multifocal.formats.node_ids import spelled
from multifocal.formats.partition_nodes import KnownNodes, places_of
from multifocal.formats.partition_rows import ModulePath, Rows
from multifocal.formats.spreadsheet import INTEGER, VERSION_COLUMN, read_csv, typed
from multifocal.formats.states import Groups, groups_of
from multifocal.formats.text.lines import Lines, quoted, read_text, suffix_of
from multifocal.formats.text.names import node_keys
from multifocal.options import Column, checked_model
from multifocal.problem.problem import Problem
from multifocal.problem.reading import read_problem


def read_partition(
    path: str | os.PathLike[str],
    G: Graph = None,
    *,
    layer: Column | Literal[False] = None,
    encoding: str | None = None,
) -> dict[Hashable, ModulePath]:
    """Read a ``.tree``, ``.ftree``, ``.clu`` or ``.csv`` that multifocal or Infomap wrote.

    Parameters
    ----------
    path : str or path
    G : graph, optional
        The graph that was partitioned. Without it, nodes are keyed by their names in the file or,
        where they have none, by their ids. A ``.clu`` has only ids.
    layer : str, int or False, optional
        As in `community_vmt`, if the graph doesn't say itself where its layers are.
    encoding : str, optional
        Needed only if the file is not in UTF-8, UTF-16 or Windows-1252.

    Returns
    -------
    dict
        Each node's modules from the top down, numbered from 0. `codelength` and ``initial=``
        take it. In layers, the nodes are the states ``(node, layer)``.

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
        _refuse_repeats(rows, rows.state_ids or rows.ids)
        if G is None:
            keys = _own_keys(rows)
            _refuse_repeats(rows, keys)
            return dict(zip(keys, rows.paths, strict=True))
        return _on_graph(rows, G, layer)


def _on_graph(rows: Rows, G: Graph, layer: Column | Literal[False]) -> dict[Hashable, ModulePath]:
    options = {"directed": False, "layer": layer}
    adapter = adapter_for(G, checked_model(options))
    # A matrix is a bipartite table if the file has a node for each row and each column.
    is_table = type(adapter) in (MatrixAdapter, PandasAdapter) and sum(G.shape) == len(rows.paths)
    model = checked_model(options | {"features": "columns" if is_table else ()})
    is_physical = not rows.state_ids and rows.comment(PHYSICAL_LINE) is not None
    if rows.layers or is_physical or isinstance(adapter, LayeredAdapter):
        problem = read_problem(G, checked_model(options | {"weight": None}))
        groups = groups_of(problem)
        if LAYER in groups if rows.layers else groups and not rows.state_ids:
            labels, row_at = problem.edges.nodes.labels, _rows_of_states(rows, problem, groups)
            return _completed(rows, labels, row_at, lambda: adapter.read(model))
        if isinstance(adapter, LayeredAdapter):
            raise ValueError(f"the graph has layers, and the states in {rows.lines.path} have none")
        if rows.layers and not (groups and rows.state_ids):
            raise ValueError(f"{rows.lines.path} has layers, and the graph has none. Pass layer=.")
    nodes = adapter.read(model).nodes if is_table else adapter.nodes()
    ids = adapter.node_values(key) if (key := adapter.graph_value(IDS_KEY)) else {}
    file_ids = list(map(ids.get, nodes.labels)) if ids else None
    known = KnownNodes(nodes.labels, file_ids, nodes.names, is_instance(G, "igraph", "Graph"))
    places = places_of(_by_state(rows), known)
    _refuse_repeats(rows, places)
    may_differ = rows.state_ids and (rows.layers or rows.comment(VERSION_LINE) is None)
    if may_differ and (key := adapter.graph_value(PHYSICAL_KEY)):
        physical = adapter.node_values(key)
        _check_physical(rows, (physical.get(nodes.labels[place]) for place in places))
    row_at = {place: row for row, place in enumerate(places)}
    return _completed(rows, nodes.labels, row_at, lambda: adapter.read(model))


def _check_physical(rows: Rows, in_graph: Iterable[Hashable]) -> None:
    """The file may number the states otherwise than the graph does, which their nodes then show."""
    ours, theirs = (Categories.of(nodes, "physical").places for nodes in (in_graph, rows.ids))
    if (differs := ours != theirs).any():
        raise rows.error(int(differs.argmax()), "in the graph, this state has another node")


def _by_state(rows: Rows) -> Rows:
    """Take any states for nodes. In Infomap's files, their names are their physical nodes'."""
    if not rows.state_ids:
        return rows
    names = rows.names if rows.comment(STATE_NAMES_LINE) is not None else []
    return replace(rows, ids=rows.state_ids, names=names)


def _physical_nodes(rows: Rows) -> tuple[Rows, list[int]]:
    """Return a row for each physical node, and each row's place among them."""
    places = Categories.of(rows.ids or zip(rows.names, rows.types, strict=True), "node").places
    return rows.at(np.unique(places, return_index=True)[1].tolist()), places.tolist()


def _rows_of_states(rows: Rows, problem: Problem, groups: dict[str, Groups]) -> dict[int, int]:
    """Find each state's row by its node and its layer or, in a file of nodes, by its node alone."""
    nodes, (distinct, of_row) = groups[PHYSICAL], _physical_nodes(rows)
    places = places_of(distinct, KnownNodes(nodes.labels, nodes.file_ids))
    in_file: list[Hashable] = [places[each] for each in of_row]
    in_graph = problem.nodes.outward(nodes.places).tolist()
    if rows.layers:
        layers = groups[LAYER]
        layer_at: dict[Hashable, int] = {}
        # Only in Infomap's own files may an id stand for a layer with another label.
        is_ours = rows.types or rows.comment(VERSION_LINE) is not None
        for keys in (
            () if is_ours else layers.numbering().ids,
            map(spelled, layers.labels),
            layers.labels,
        ):
            layer_at.update(zip(keys, count()))
        in_file = list(zip(in_file, map(layer_at.get, rows.layers), strict=True))
        in_graph = list(zip(in_graph, problem.nodes.outward(layers.places).tolist(), strict=True))
        known = set(in_graph)
        for row in (row for row, state in enumerate(in_file) if state not in known):
            layer = quoted(str(rows.layers[row]))
            raise rows.error(row, f"in the graph, this node has no link in layer {layer}")
    _refuse_repeats(rows, in_file)
    row_of = dict(zip(in_file, count()))
    return {place: row_of[key] for place, key in enumerate(in_graph) if key in row_of}


def _completed(
    rows: Rows, labels: Sequence[Hashable], row_at: dict[int, int], read: Callable[[], EdgeList]
) -> dict[Hashable, ModulePath]:
    """Infomap leaves out nodes that it never saw in a link. Each gets a module of its own."""
    path_at = {place: rows.paths[row] for place, row in row_at.items()}
    if left_out := [place for place in range(len(labels)) if place not in path_at]:
        edges = read()
        counts = (edges.weight > 0) & (edges.source != edges.target)
        if len(linked := np.intersect1d([edges.source[counts], edges.target[counts]], left_out)):
            first = quoted(spelled(edges.nodes.names_or_labels[linked[0]]))
            raise ValueError(
                f"{rows.lines.path} misses {len(linked):,} of the graph's nodes, such as {first}"
            )
    free = max((path[0] for path in rows.paths), default=-1) + 1
    path_at.update((place, (module,)) for module, place in enumerate(left_out, free))
    return {label: path_at[place] for place, label in enumerate(labels)}


def _refuse_repeats(rows: Rows, nodes: Sequence[Hashable]) -> None:
    if len(set(nodes)) == len(nodes):
        return
    first: dict[Hashable, int] = {}
    for row, node in enumerate(nodes):
        if first.setdefault(node, row) != row:
            raise rows.error(
                row,
                f"this node is also on line {rows.numbers[first[node]]}. Overlapping modules are "
                "read from the file of the states, which Infomap calls *_states.tree.",
            )


def _own_keys(rows: Rows) -> Sequence[Hashable]:
    if rows.layers:
        distinct, of_row = _physical_nodes(rows)
        return list(zip(map(_own_keys(distinct).__getitem__, of_row), rows.layers, strict=True))
    rows = _by_state(rows)
    if not rows.names:
        return rows.ids
    if rows.types:
        integers = ("int", "") if all(map(INTEGER.fullmatch, rows.names)) else ("int",)
        keys = list(map(typed, rows.names, map(integers.__contains__, rows.types)))
        return node_keys(rows.ids, keys) if rows.ids else keys
    if rows.comment(TEXT_LABELS_LINE) is not None:
        return node_keys(rows.ids, rows.names)
    if rows.comment(VERSION_LINE) is not None and all(map(INTEGER.fullmatch, rows.names)):
        return node_keys(rows.ids, list(map(int, rows.names)))
    # A node without a name goes by its id.
    pairs = zip(rows.ids, rows.names, strict=True)
    return node_keys(rows.ids, [None if name in ("", str(i)) else name for i, name in pairs])
