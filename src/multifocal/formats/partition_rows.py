"""The rows of a partition's file: ours, Infomap's or Pajek's."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, islice, takewhile

from multifocal.formats.infomap_files import FORMAT_VERSION, VERSION_LINE
from multifocal.formats.names import unescaped
from multifocal.formats.numbers import as_id, is_number
from multifocal.formats.pajek_links import words_of
from multifocal.formats.rows import SEPARATORS, cells_of
from multifocal.formats.spreadsheet import VERSION_COLUMN, unguarded
from multifocal.formats.text import Lines, quoted

ModulePath = tuple[int, ...]

MAX_DEPTH = 100

_STATES = "partitions of state and multilayer networks are not supported yet"
_PATH = re.compile(r"\d{1,18}(:\d{1,18})*+")


@dataclass
class Rows:
    """A file's nodes. Each list is full or, if the format lacks it, empty."""

    lines: Lines
    #: The comments above the first row.
    comments: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    paths: list[ModulePath] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    #: What kind of label each name spells, in our CSV.
    types: list[str] = field(default_factory=list)

    def error(self, row: int, cause: str) -> ValueError:
        return self.lines.error(self.numbers[row], cause)

    def comment(self, start: str) -> str | None:
        """Return what follows `start` in a comment, or None."""
        return next((c.removeprefix(start) for c in self.comments if c.startswith(start)), None)


def read_tree(lines: Lines) -> Rows:
    rows = _with_comments(lines)
    for number, line in takewhile(lambda row: row[1][:6].lower() != "*links", lines.content()):
        before, quote, rest = line.partition('"')
        if quote:
            name, closed, after = rest.rpartition('"')
            start, end = before.split(), after.split() if closed else []
        else:
            words = line.split()
            start, name, end = words[:2], "".join(words[2:3]), words[3:]
        if quote and len(end) > 1 and all(map(str.isdecimal, end)):
            raise lines.error(number, _STATES)
        if len(start) != 2 or len(end) != 1 or not is_number(start[1]):
            raise lines.error(number, 'a row must have a path, a flow, a "name" and a node id')
        _add_leaf(rows, number, start[0], unescaped(name), end[0])
    return _from_zero(rows)


def read_clu(lines: Lines) -> Rows:
    rows = _with_comments(lines)
    content = lines.content()
    header_line, header = next(lines.content(), (0, ""))
    is_pajek = header.lower().startswith("*vertices")
    for number, line in islice(content, int(is_pajek), None):
        words = words_of(line)
        if is_pajek:
            words.insert(0, str(len(rows.ids) + 1))
        if len(words) > 3 and all(map(is_number, words)):
            raise lines.error(number, _STATES)
        if not 2 <= len(words) <= 3 - is_pajek or not all(map(is_number, words[2:])):
            shape = "one module" if is_pajek else "a node id, a module and perhaps a flow"
            raise lines.error(number, f"a row must have {shape}")
        rows.numbers.append(number)
        rows.ids.append(as_id(words[0], lines, number))
        rows.paths.append((_module(words[1], lines, number),))
    if is_pajek and header.split()[1:2] != [str(len(rows.ids))]:
        raise lines.error(header_line, f"the file has {len(rows.ids):,} rows")
    return _from_zero(rows)


def read_csv(lines: Lines, text: str) -> Rows:
    """Read our table or Infomap's. `text` has the file's own line ends, as labels may too."""
    header_line, separator, names = _find_header(lines)
    rows, is_infomaps = Rows(lines), "node" not in names
    if "state_id" in names or "layer_id" in names:
        raise lines.error(header_line, _STATES)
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
            return _from_zero(rows) if is_infomaps else rows
        if not "".join(cells).strip():
            continue
        if len(cells) < len(names) or "".join(cells[len(names) :]).strip():
            raise lines.error(number, f"the header has {len(names)} columns, and this row doesn't")
        row = dict(zip(names, cells, strict=False))
        if is_infomaps:
            _add_leaf(rows, number, row["path"].strip(), row["name"], row["node_id"].strip())
            continue
        _check_version(row.get(VERSION_COLUMN, "1"), lines, number)
        steps = [row[column].strip() for column in levels or ["community"]]
        while len(steps) > 1 and not steps[-1]:
            steps.pop()
        path = tuple(_module(step, lines, number) for step in steps)
        if levels and community_at.setdefault(path, row["community"]) != row["community"]:
            cause = "the community disagrees with the levels. To use it, delete the level columns."
            raise lines.error(number, cause)
        rows.numbers.append(number)
        rows.paths.append(path)
        rows.names.append(unguarded(row["node"]))
        rows.types.append(row.get("node_type", "").strip())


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


def _with_comments(lines: Lines) -> Rows:
    rows = Rows(lines)
    for number, line in takewhile(lambda row: row[1].strip()[:1] in "#", lines.numbered()):
        if line.startswith(VERSION_LINE):
            _check_version(line.removeprefix(VERSION_LINE).partition(",")[0], lines, number)
        if line.strip():
            rows.comments.append(line.strip())
    return rows


def _check_version(version: str, lines: Lines, number: int) -> None:
    if not is_number(version := version.strip()):
        raise lines.error(number, f"{quoted(version)} is not a format version")
    if float(version.replace(",", ".")) > FORMAT_VERSION:
        raise lines.error(number, "a later release of multifocal wrote this: upgrade to open it")


def _add_leaf(rows: Rows, number: int, path: str, name: str, id_: str) -> None:
    if not _PATH.fullmatch(path):
        raise rows.lines.error(number, f"{quoted(path)} is not a path such as 1:2:3")
    if path.count(":") > MAX_DEPTH:
        raise rows.lines.error(number, f"the limit is {MAX_DEPTH} levels")
    rows.numbers.append(number)
    # The last step is the node's place in its module. If it is the only one, there is one module.
    rows.paths.append(_steps_of(path.rpartition(":")[0]))
    rows.names.append(name)
    rows.ids.append(as_id(id_, rows.lines, number))


@lru_cache(1)  # a module's nodes follow one another
def _steps_of(path: str) -> ModulePath:
    return tuple(map(int, path.split(":"))) if path else ()


def _module(text: str, lines: Lines, number: int) -> int:
    whole = text.removesuffix(".0")
    if not whole.isdecimal() or len(whole) > 18:
        raise lines.error(number, f"{quoted(text)} is not a module's number")
    return int(whole)


def _from_zero(rows: Rows) -> Rows:
    """Number modules from 0, as results do, unless the file already does."""
    distinct = dict.fromkeys(rows.paths)
    parents = {path[:length] for path in distinct for length in range(len(path))}
    for path in distinct:
        if path in parents:
            raise rows.error(rows.paths.index(path), "this node's module also holds modules")
    first = int(all(0 not in path for path in distinct))
    renumbered = {path: tuple(step - first for step in path) or (0,) for path in distinct}
    rows.paths = list(map(renumbered.__getitem__, rows.paths))
    return rows
