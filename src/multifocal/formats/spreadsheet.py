"""A result as CSV, with labels that stay text in a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Hashable
from typing import Any, TextIO

from multifocal.communities import Communities
from multifocal.formats.infomap_files import FORMAT_VERSION
from multifocal.formats.node_ids import is_integer, spelled

VERSION_COLUMN = "multifocal_format"

# A label that already has apostrophes before such a start gets one more, so that it reads back.
_FORMULA = re.compile(r"'*+(\s*+[=+\-@]|[\t\r\n])")


def write_csv(result: Communities, file: TextIO) -> None:
    prepared, flow = result.prepared, result.flow
    columns: dict[str, Any] = {"node": map(_guarded, prepared.labels)}
    if prepared.edges.nodes.names is not None:
        columns["name"] = map(_guarded, prepared.names)
    columns["community"] = result.membership
    # A path such as 1:2 would turn into a time of day.
    paths = result.paths
    for level in range(result.depth if result.depth > 1 else 0):
        columns[f"level_{level + 1}"] = [path[level] if level < len(path) else "" for path in paths]
    columns["flow"], columns["time"] = flow.node_flow.tolist(), flow.node_time.tolist()
    if prepared.edges.is_feature is not None:
        columns["feature"] = prepared.edges.is_feature.astype(int).tolist()
    columns["node_type"] = map(type_of, prepared.labels)
    columns[VERSION_COLUMN] = [FORMAT_VERSION] * len(paths)
    # Excel reads UTF-8 only after a byte-order mark.
    file.write("\ufeff" + ",".join(columns) + "\r\n")
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(zip(*columns.values(), strict=True))


def type_of(label: Hashable) -> str:
    return "int" if is_integer(label) else "str" if isinstance(label, str) else "other"


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(label: Hashable) -> str | int:
    text = spelled(label)
    if _FORMULA.match(text):
        return "'" + text
    return int(text) if is_integer(label) and text.isdecimal() else text
