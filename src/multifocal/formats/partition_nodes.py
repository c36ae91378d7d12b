"""Which of a graph's nodes each row of a partition's file is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from multifocal.formats.infomap.header import (
    ORDER_LINE,
    VERSION_LINE,
    VERTEX_IDS_LINE,
    is_of_first_release,
)
from multifocal.formats.node_ids import NodeIds, node_ids, order_checksum, spelled
from multifocal.formats.partition_rows import Rows
from multifocal.formats.spreadsheet import type_of
from multifocal.formats.text.labels import padded_ids
from multifocal.formats.text.lines import quoted


@dataclass(frozen=True)
class KnownNodes:
    """What a file may know a graph's nodes by."""

    labels: Sequence[Hashable]
    file_ids: Sequence[Any] | None
    vertex_names: Sequence[Any] | None = None
    is_igraph: bool = False

    @cached_property
    def names(self) -> list[str]:
        return list(map(spelled, self.vertex_names or self.labels))


def places_of(rows: Rows, graph: KnownNodes) -> list[int]:
    places = _places_by_id(rows, graph) if rows.ids else _places_by_label(rows, graph)
    if None in places:
        row = places.index(None)
        node = quoted(rows.names[row]) if rows.names else f"with id {rows.ids[row]}"
        raise rows.error(row, f"the graph has no node {node}")
    return [place for place in places if place is not None]


def _places_by_id(rows: Rows, graph: KnownNodes) -> list[int | None]:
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


def _ids_meant(rows: Rows, graph: KnownNodes, numbering: NodeIds) -> Sequence[int]:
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


def _places_by_label(rows: Rows, graph: KnownNodes) -> list[int | None]:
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
