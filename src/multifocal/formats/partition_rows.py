"""What the files of partitions share: their rows, paths and version."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from multifocal.core.tree import MAX_DEPTH
from multifocal.formats.text.lines import Lines, quoted
from multifocal.formats.text.numbers import as_id, is_number

ModulePath = tuple[int, ...]

#: Raise this when a file's meaning changes, and go on reading every earlier version.
FORMAT_VERSION = 1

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
    #: In Infomap's files of states, where `ids` are those of their physical nodes.
    state_ids: list[int] = field(default_factory=list)
    #: The layers of states: their labels, or their ids where the file has no others.
    layers: list[Hashable] = field(default_factory=list)
    #: Whether the ids only count the rows, as in Pajek's .clu.
    in_order: bool = False

    def error(self, row: int, cause: str) -> ValueError:
        return self.lines.error(self.numbers[row], cause)

    def at(self, places: Sequence[int]) -> Rows:
        """Return some rows, without their states and layers."""
        lists = {
            name: getattr(self, name) for name in ("numbers", "paths", "ids", "names", "types")
        }
        chosen = {name: each and [each[at] for at in places] for name, each in lists.items()}
        return Rows(self.lines, self.comments, in_order=self.in_order, **chosen)

    def comment(self, start: str) -> str | None:
        """Return what follows `start` in a comment, or None."""
        return next((c.removeprefix(start) for c in self.comments if c.startswith(start)), None)


def check_file_version(version: str, lines: Lines, number: int) -> None:
    if not is_number(version := version.strip()):
        raise lines.error(number, f"{quoted(version)} is not a format version")
    if float(version.replace(",", ".")) > FORMAT_VERSION:
        raise lines.error(number, "a later release of multifocal wrote this: upgrade to open it")


def add_leaf(rows: Rows, number: int, path: str, name: str, ids: Sequence[str]) -> None:
    if not _PATH.fullmatch(path):
        raise rows.lines.error(number, f"{quoted(path)} is not a path such as 1:2:3")
    if path.count(":") > MAX_DEPTH:
        raise rows.lines.error(number, f"the limit is {MAX_DEPTH} levels")
    add_ids(rows, number, ids)
    # The last step is the node's place in its module. If it is the only one, there is one module.
    rows.paths.append(_steps_of(path.rpartition(":")[0]))
    rows.names.append(name)


def add_ids(rows: Rows, number: int, ids: Sequence[str]) -> None:
    """Add a node's id, or else those of a state, its node and perhaps its layer."""
    if rows.ids and len(ids) != 1 + bool(rows.state_ids) + bool(rows.layers):
        raise rows.lines.error(number, "this row has more or fewer ids than the first")
    rows.numbers.append(number)
    rows.ids.append(as_id(ids[len(ids) > 1], rows.lines, number))
    if len(ids) > 1:
        rows.state_ids.append(as_id(ids[0], rows.lines, number))
    if len(ids) > 2:
        rows.layers.append(as_id(ids[2], rows.lines, number))


@lru_cache(1)  # a module's nodes follow one another
def _steps_of(path: str) -> ModulePath:
    return tuple(map(int, path.split(":"))) if path else ()


def module_number(text: str, lines: Lines, number: int) -> int:
    whole = text.removesuffix(".0")
    if not whole.isdecimal() or len(whole) > 18:
        raise lines.error(number, f"{quoted(text)} is not a module's number")
    return int(whole)


def from_zero(rows: Rows) -> Rows:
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
