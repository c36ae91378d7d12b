"""A partition as CSV, with labels that stay text in a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Hashable
from itertools import count, islice, takewhile
from typing import Any, TextIO

from multifocal.adapters.known_attributes import LAYER, PHYSICAL
from multifocal.formats.node_ids import is_integer, spelled
from multifocal.formats.partition_rows import (
    FORMAT_VERSION,
    ModulePath,
    Rows,
    add_leaf,
    check_file_version,
    from_zero,
    module_number,
)
from multifocal.formats.states import labels_by_state
from multifocal.formats.text.lines import Lines
from multifocal.formats.text.rows import SEPARATORS, cells_of
from multifocal.results.communities import Communities

VERSION_COLUMN = "multifocal_format"
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")

# A label that already has apostrophes before such a start gets one more, so that it reads back.
_FORMULA = re.compile(r"'*+(\s*+[=+\-@]|[\t\r\n])")


def write_csv(result: Communities, file: TextIO) -> None:
    nodes, is_feature = result.columns.nodes, result.found.problem.edges.is_feature
    labels = {"node": nodes.labels} | ({} if nodes.names is None else {"name": nodes.names})
    labels |= labels_by_state(result.found.problem)
    columns: dict[str, Any] = {name: map(_guarded, each) for name, each in labels.items()}
    columns["community"] = result.membership
    # A path such as 1:2 would turn into a time of day.
    paths = result.paths
    for level in range(result.depth if result.depth > 1 else 0):
        columns[f"level_{level + 1}"] = [path[level] if level < len(path) else "" for path in paths]
    columns["flow"], columns["time"] = result.columns.flow.tolist(), result.columns.time.tolist()
    if is_feature is not None:
        columns["feature"] = is_feature.astype(int).tolist()
    columns |= {f"{name}_type": map(type_of, each) for name, each in labels.items()}
    columns[VERSION_COLUMN] = [FORMAT_VERSION] * len(paths)
    # Excel reads UTF-8 only after a byte-order mark.
    file.write("\ufeff" + ",".join(columns) + "\r\n")
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(zip(*columns.values(), strict=True))


def type_of(label: Hashable) -> str:
    return "int" if is_integer(label) else "str" if isinstance(label, str) else "other"


def typed(text: str, may_be_integer: bool) -> Hashable:
    return int(text) if may_be_integer and INTEGER.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(label: Hashable) -> str | int:
    text = spelled(label)
    if _FORMULA.match(text):
        return "'" + text
    return int(text) if is_integer(label) and text.isdecimal() else text


def read_csv(lines: Lines, text: str) -> Rows:
    """Read our table or Infomap's. `text` has the file's own line ends, as labels may too."""
    header_line, separator, names = _find_header(lines)
    rows, is_infomaps = Rows(lines), "node" not in names
    id_columns = ["state_id", "node_id", "layer_id"] if "state_id" in names else ["node_id"]
    has_layers = {PHYSICAL, LAYER} <= set(names)
    node = PHYSICAL if has_layers else "node"
    vertex_names: list[tuple[str, str]] = []
    levels = list(takewhile(names.__contains__, (f"level_{level}" for level in count(1))))
    community_at: dict[ModulePath, str] = {}
    below = islice(io.StringIO(text, newline=""), header_line, None)
    reader = csv.reader(below, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = header_line + reader.line_num + 1
        try:
            cells = next(reader, None)
        except csv.Error as error:
            raise lines.error(number, f"a quote is unpaired or out of place ({error})") from None
        if cells is None:
            if is_infomaps:
                return from_zero(rows)
            return _by_vertex_name(rows, vertex_names, "name_type" in names)
        if not "".join(cells).strip():
            continue
        if len(cells) < len(names) or "".join(cells[len(names) :]).strip():
            raise lines.error(number, f"the header has {len(names)} columns, and this row doesn't")
        row = dict(zip(names, cells, strict=False))
        if is_infomaps:
            ids = [row[column].strip() for column in id_columns if column in row]
            add_leaf(rows, number, row["path"].strip(), row["name"], ids)
            continue
        check_file_version(row.get(VERSION_COLUMN, "1"), lines, number)
        steps = [row[column].strip() for column in levels or ["community"]]
        while len(steps) > 1 and not steps[-1]:
            steps.pop()
        path = tuple(module_number(step, lines, number) for step in steps)
        if levels and community_at.setdefault(path, row["community"]) != row["community"]:
            cause = "the community disagrees with the levels. To use it, delete the level columns."
            raise lines.error(number, cause)
        rows.numbers.append(number)
        rows.paths.append(path)
        rows.names.append(unguarded(row[node]))
        rows.types.append(row.get(f"{node}_type", "").strip())
        if has_layers:
            kind = row.get(f"{LAYER}_type", "").strip()
            rows.layers.append(typed(unguarded(row[LAYER]), kind in ("int", "")))
        elif "name" in row:
            vertex_names.append((unguarded(row["name"]), row.get("name_type", "str").strip()))


def _by_vertex_name(rows: Rows, names: list[tuple[str, str]], are_typed: bool) -> Rows:
    """Where the nodes are igraph's vertex ids, it is the names beside them that tell who is who."""
    if not names or not all(node.isdecimal() and len(node) < 19 for node in rows.names):
        return rows
    ids = list(map(int, rows.names))
    if are_typed or sorted(ids) == list(range(len(ids))):
        rows.ids, (rows.names, rows.types) = ids, map(list, zip(*names, strict=True))
    return rows


def _find_header(lines: Lines) -> tuple[int, str, list[str]]:
    for number, line in islice(lines.content(), 30):
        for separator in SEPARATORS:
            names = [cell.lower() for cell in cells_of(line, separator)]
            if {"node", "community"} <= set(names) or {"path", "name", "node_id"} <= set(names):
                return number, separator, names
    raise lines.error(
        next(lines.content(), (1, ""))[0],
        "the header must have node and community or, as Infomap's does, path, name and node_id",
    )
