"""Link lists: a source, a target and perhaps a weight on each row."""

from __future__ import annotations

import re
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import compress, filterfalse
from operator import ne
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.categories import Categories
from multifocal.adapters.columns import Chosen, arcs_in, check_layers
from multifocal.adapters.ends import (
    FORMULA_ERRORS,
    MISSING,
    check_labels,
    distinct_ids,
    numbered_ends,
)
from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.core.arrays import Floats, Integers
from multifocal.formats.graph import FILE_ID, SIDE, Contents
from multifocal.formats.link_list.layout import Layout, find_layout, find_rows
from multifocal.formats.matrix import read_if_matrix
from multifocal.formats.text.labels import keys_of, padded_ids
from multifocal.formats.text.lines import Lines, quoted
from multifocal.formats.text.numbers import as_ids, as_numbers, as_weights, is_number
from multifocal.formats.text.rows import Rows, cells_of

_NOT_PLAIN = re.compile(r" 0\d")  # "007" is a name
_DIGITS_AND_SEPARATORS = re.compile(r"[\d,;]+")
_NO_HEADER = (
    "and a link has a source, a target and a weight. Pass the places of its columns, from 0, as "
    "source=, target=, weight= and perhaps layer=. A matrix needs a header."
)


def read_link_list(
    lines: Lines, chosen: Chosen, directed: bool | None, decimal: str | None
) -> Contents:
    """Read a file of rows and columns, which may also turn out to be a matrix."""
    rows, chosen = find_rows(lines, chosen)
    if not chosen and (matrix := read_if_matrix(rows, directed, decimal)):
        return matrix
    layout = find_layout(rows, chosen)
    names, places = layout.names, layout.places
    rows = replace(layout.rows, is_row=partial(_is_link, layout))
    others = layout.other_numbers
    too_wide = _NO_HEADER if isinstance(names, range) else f"but the header has {len(names)}"
    columns = rows.columns([*places.values(), *others.values()], len(names), too_wide)
    cells = dict(zip(places, columns, strict=False))
    if not cells["source"]:
        raise ValueError(f"{lines.path} has no links")
    keys, (source, target) = _nodes(layout, rows, cells["source"], cells["target"])

    values = _attributes(rows, dict(zip(others, columns[len(places) :], strict=True)), decimal)
    if any(texts := cells.get("weight", [])):
        if not layout.has_header and not all(texts):
            texts = [text or "1" for text in texts]
        values["weight"] = as_weights(texts, rows.error, rows.separator, decimal)
    elif chosen.get("weight") is not None:
        raise rows.error(0, "no link has the weight that weight= names")
    is_arc = None
    if "direction" in places:
        is_arc = arcs_in(names[places["direction"]], cells["direction"], rows.error)

    contents = Contents(keys, source, target, values, layout.directed if is_arc is None else is_arc)
    if "layer" in places or "layer" not in chosen:
        _check_layers(layout, rows)
    if "layer" in places:
        contents = contents.in_layers(_layers(rows, cells["layer"]))
    if layout.two_mode:
        if not isinstance(keys[0], int) or not 0 <= keys[0] <= keys[-1] < 2**62:
            raise rows.error(0, "a list that is marked 'bip' must number its nodes")
        return _with_sides_apart(contents)
    if ids := padded_ids(keys):
        node_data = [{FILE_ID: id_} for id_ in ids]
        graph_data = {**contents.graph_data, IDS_KEY: FILE_ID}
        return replace(contents, node_data=node_data, graph_data=graph_data)
    return contents


def _nodes(
    layout: Layout, rows: Rows, source: list[str], target: list[str]
) -> tuple[list[Any], Integers]:
    """Return the nodes' keys, and the places among them of the sources and of the targets."""
    with suppress(ValueError):  # plain ids need no dictionary, which is far slower
        ids = np.append(*(as_ids(end, lambda *_: ValueError()) for end in (source, target)))
        if not _NOT_PLAIN.search(" ".join(["", *source, *target])):
            ids, places = distinct_ids(ids)
            return ids.tolist(), places.reshape(2, -1)
    labels, ends = numbered_ends(source, target)
    check_labels(labels, ends, rows.error, layout.names, layout.places)
    is_spaced = rows.separator is None and all(map(_DIGITS_AND_SEPARATORS.fullmatch, labels))
    if is_spaced and (stray := next(filterfalse(str.isdecimal, labels), None)):
        row = int((ends == labels.index(stray)).any(axis=1).argmax())
        raise rows.error(row, "the other rows are separated by spaces alone")
    keys, place_of_label = keys_of(labels)
    return keys, place_of_label.take(ends).T


def _check_layers(layout: Layout, rows: Rows) -> None:
    check_layers(
        layout.names,
        layout.places,
        lambda *places: np.array(list(map(ne, *rows.columns(places)))),
        lambda place: len(set(*rows.columns([place]))) > 1,
        rows.error,
    )


def _layers(rows: Rows, texts: list[str]) -> NDArray[np.object_]:
    """Layers are sorted by their labels, so numbers must not stay text."""
    labels, places = Categories.of(texts, "layer")
    if gap := [text for text in map(str, labels) if text.lower() in MISSING]:
        is_among_names = "" not in gap and not any(map(is_number, map(str, labels)))
        if not is_among_names:  # where "NA" may be North America
            raise rows.error(texts.index(min(gap)), "this link has no layer")
    keys, place_of_label = keys_of(list(map(str, labels)))
    if all(isinstance(key, str) and is_number(key) for key in keys):
        numbers = [float(key.replace(",", ".")) for key in keys]
        keys = numbers if len(set(numbers)) == len(keys) and not padded_ids(keys) else keys
    return np.array(keys, object)[place_of_label[places]]


def _attributes(rows: Rows, texts: dict[str, list[str]], decimal: str | None) -> dict[str, Floats]:
    values = {}
    for name, column in texts.items():
        is_present = [text.lower() not in MISSING for text in column]
        numbers, present = np.full(len(column), np.nan), list(compress(column, is_present))
        with suppress(ValueError):
            numbers[is_present] = as_numbers(present, rows.error, rows.separator, decimal)
            values[name] = numbers
    if texts:
        warnings.warn(
            f"{rows.lines.path} has no column called weight, so each row weighs 1. Pass one of "
            f"{', '.join(map(quoted, texts))} as weight= to use it, or weight=None.",
            stacklevel=4,
        )
    return values


def _with_sides_apart(contents: Contents) -> Contents:
    """Let the targets' ids continue after the sources'."""
    source, target = (np.array(contents.keys)[end] for end in (contents.source, contents.target))
    last = source.max()
    ids, places = distinct_ids(np.append(source, target + last + (target.min() == 0)))
    sides = [{SIDE: int(id_ > last)} for id_ in ids]
    source, target = places.reshape(2, -1)
    return replace(contents, keys=ids.tolist(), source=source, target=target, node_data=sides)


def _is_link(layout: Layout, position: int, line: str) -> bool:
    """Tell a link from a name such as "#metoo" from a comment."""
    lines, separator = layout.rows.lines, layout.rows.separator
    cells, width = cells_of(line, separator), len(layout.names)
    if line.startswith(FORMULA_ERRORS):
        return True
    if not 2 <= len(cells) <= width:
        return False
    if layout.has_header and separator:
        return line.count(separator) >= width - 1
    usual = layout.sample[0].cells if layout.sample else cells
    if not line[1:2].isalnum() or len(cells) != len(usual):
        return False
    if any(is_number(other) and not is_number(c) for c, other in zip(cells, usual, strict=True)):
        return False
    if line[0] in layout.marks_in_names:
        return True
    cause = f"this may be a comment or a link. Put a space after {line[0]}, or the name in quotes."
    raise lines.error(lines.number_at(position), cause)
