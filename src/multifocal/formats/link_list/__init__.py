"""Link lists: a source, a target and perhaps a weight on each row."""

from __future__ import annotations

import ast
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice, product

import numpy as np

from multifocal.adapters.known_attributes import IDS_KEY
from multifocal.core.arrays import Floats, Integers, Mask
from multifocal.formats.graph import FILE_ID, SIDE, Contents, distinct_ids
from multifocal.formats.link_list.column_names import could_name_ends
from multifocal.formats.link_list.layout import NAME_THE_COLUMNS, Layout, find_layout
from multifocal.formats.text.labels import keys_of, looks_like_others, padded_ids
from multifocal.formats.text.lines import Lines, quoted
from multifocal.formats.text.numbers import as_weights, is_number
from multifocal.formats.text.regular import Irregular, Table, regular_tables, width_of
from multifocal.formats.text.rows import cells_of, read_rows

# NumPy would read "007" and "+46" as numbers, but they are names.
_NOT_PLAIN = (re.compile(r"0(?<![\d.+-]0)\d"), re.compile(r"\+(?<![eE]\+)"))
_DIGITS_AND_SEPARATORS = re.compile(r"[\d,;]+")
_TYPES = {"directed": True, "undirected": False, "mutual": False}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_FORMULA_ERRORS = ("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!")
_MISSING = frozenset(("na", "n/a", "nan", "null", "none"))


@dataclass
class _Columns:
    """The cells that matter."""

    #: Sources and targets by turns: places in `labels` or, if that is empty, ids.
    ends: Integers
    labels: list[str]
    values: dict[str, Floats]
    directions: Sequence[str]


class _Places:
    """Numbers labels as they first appear."""

    def __init__(self) -> None:
        self._place_of: dict[str, int] = defaultdict(count().__next__)

    def of(self, labels: list[str]) -> Integers:
        return np.fromiter(map(self._place_of.__getitem__, labels), np.int32, len(labels))

    def labels(self) -> list[str]:
        return list(map(str.strip, self._place_of))


def read_link_list(lines: Lines) -> Contents:
    layout = find_layout(lines)
    reader = _Reader(layout)
    columns = reader.regular_columns() or reader.columns_by_row()
    if not len(columns.ends):
        raise ValueError(f"{lines.path} has no links")
    is_arc = reader.directions(columns.directions)
    if kept := ", ".join(map(repr, sorted(columns.values.keys() - {"weight"}))):
        warnings.warn(
            f"{lines.path} has no column called weight. Its links have the attributes {kept}: "
            "pass one as weight= to use it.",
            stacklevel=3,
        )
    places, labels, values = columns.ends, columns.labels, columns.values
    if not labels:
        return _numbered(layout, places, values, is_arc)
    reader.check_labels(labels, places)
    if reader.first_row_is_header(labels, places, is_weighted=bool(values)):
        labels, places = labels[2:], places[2:] - 2
    keys, place_of_label = keys_of(labels)
    places = place_of_label.take(places)
    if layout.two_mode:
        if not isinstance(keys[0], int) or not 0 <= keys[0] <= keys[-1] < 2**62:
            raise reader.error(0, "a list that is marked 'bip' must number its nodes")
        return _numbered(layout, np.array(keys).take(places), values, is_arc)
    contents = Contents(keys, places[0::2], places[1::2], values, is_arc)
    if ids := padded_ids(keys):
        node_data = [{FILE_ID: id_} for id_ in ids]
        return replace(contents, node_data=node_data, graph_data={IDS_KEY: FILE_ID})
    return contents


def _numbered(
    layout: Layout, ends: Integers, values: dict[str, Floats], is_arc: Mask | bool
) -> Contents:
    last_source = ends[0::2].max()
    if layout.two_mode:
        ends[1::2] += last_source + (ends[1::2].min() == 0)
    ids, places = distinct_ids(ends)
    keys = ids.tolist()
    sides = [{SIDE: int(key > last_source)} for key in keys] if layout.two_mode else None
    return Contents(keys, places[0::2], places[1::2], values, is_arc, sides)


def _first_row(places: Integers, place: int) -> int:
    return int((places == place).argmax()) // 2


class _Reader:
    """Reads the rows below the header, and finds a row's line again if it is at fault."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.lines = layout.body
        self.first = next(read_rows(self.lines, layout.separator), (0, []))
        self._marks_in_names: dict[str, bool] = {}

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        return read_rows(self.lines, self.layout.separator, self._is_link)

    def error(self, row: int, cause: str) -> ValueError:
        return self.lines.error(next(islice(self.rows(), row, None))[0], cause)

    def regular_columns(self) -> _Columns | None:
        """Read a clean list by the short cut, or return None."""
        layout, number = self.layout, self.first[0]
        if not number or next(self.rows())[0] != number or layout.others or layout.two_mode:
            return None
        lines = self.lines.from_line(number)
        try:
            width = width_of(next(iter(lines)), layout.separator)
        except Irregular:
            return None
        ends, weight = (layout.source, layout.target), layout.weight
        if not max(*ends, layout.direction or 0) < width <= layout.width:
            return None
        shapes = [] if layout.header and (weight or 0) >= width else [(width, False)]
        if width <= 3 and weight == 2 and layout.header is None and layout.separator is None:
            shapes.append((3, True))
        are_plain = not any(pattern.search(lines.text, lines.start) for pattern in _NOT_PLAIN)
        for end_type, (width, is_optional) in product(["i8", "O"] if are_plain else ["O"], shapes):
            type_of = {layout.source: end_type, layout.target: end_type, weight: "f8"}
            types = [type_of.get(column, "O") for column in range(width)]
            with suppress(Irregular):
                tables = regular_tables(lines, layout.separator, types, is_optional)
                return self._from_tables(tables, weight if "f8" in types else None)
        return None

    def _from_tables(self, tables: Iterator[Table], weight: int | None) -> _Columns:
        layout, places = self.layout, _Places()
        ends, weights = [], []
        directions: list[str] = []
        for table in tables:
            pairs = np.stack([table[f"f{layout.source}"], table[f"f{layout.target}"]], 1).ravel()
            ends.append(places.of(pairs.tolist()) if pairs.dtype == object else pairs)
            if weight is not None:
                weights.append(table[f"f{weight}"].copy())
            if layout.direction is not None:
                directions += map(sys.intern, table[f"f{layout.direction}"].tolist())
        labels = places.labels()
        if not all(labels):
            raise Irregular
        values = {"weight": np.concatenate(weights)} if weights else {}
        return _Columns(np.concatenate(ends), labels, values, directions)

    def columns_by_row(self) -> _Columns:
        layout = self.layout
        source, target, width = layout.source, layout.target, layout.width
        named = layout.others if layout.weight is None else {"weight": layout.weight}
        texts: dict[int, list[str]] = {column: [] for column in named.values()}
        if layout.direction is not None:
            texts[layout.direction] = []
        ends: list[str] = []
        for number, cells in self.rows():
            if layout.separator is None and len(cells) > 2 and cells[2].startswith("{"):
                cells[2:] = [self._weight_in(" ".join(cells[2:]), number)]
            if len(cells) > width:
                raise self.lines.error(number, self._too_wide(len(cells)))
            cells += [""] * (width - len(cells))
            if not (cells[source] and cells[target]):
                raise self.lines.error(number, "a link needs both a source and a target")
            ends += cells[source], cells[target]
            for column, column_texts in texts.items():
                column_texts.append(cells[column])
        values = {}
        for name, column in named.items():
            if not any(spelled := texts[column]):
                continue
            if layout.header is None:
                spelled = [text or "1" for text in spelled]
            try:
                values[name] = as_weights(spelled, self.error, layout.separator == ";")
            except ValueError:
                # Any other column is kept only if it could serve as the weights.
                if name == "weight":
                    raise
        places = _Places()
        directions = [] if layout.direction is None else texts[layout.direction]
        return _Columns(places.of(ends), places.labels(), values, directions)

    def directions(self, texts: Sequence[str]) -> Mask | bool:
        """Read a column that says which links are directed. A "type" may also be anything else."""
        layout = self.layout
        is_flag = layout.header is not None and "directed" in map(str.lower, layout.header.cells)
        meanings = _TYPES | _FLAGS if is_flag else _TYPES
        meaning = {text: meanings.get(text.strip().lower()) for text in dict.fromkeys(texts)}
        if all(value is None for value in meaning.values()):
            return layout.directed
        for text, value in meaning.items():
            if value is None:
                cause = f"{quoted(text)} doesn't say whether the link is directed, as other rows do"
                raise self.error(texts.index(text), cause)
        return np.fromiter(map(meaning.__getitem__, texts), np.bool_, len(texts))

    def check_labels(self, labels: list[str], places: Integers) -> None:
        """Refuse labels that are no nodes, such as a second header or a missing value."""
        if failed := set(_FORMULA_ERRORS).intersection(labels):
            row = _first_row(places, min(map(labels.index, failed)))
            raise self.error(row, "a spreadsheet's error stands where a node should")
        header = self.layout.header
        if header is not None:
            names = [header.cells[column] for column in (self.layout.source, self.layout.target)]
            if all(name in labels for name in names):
                is_header = (places.reshape(-1, 2) == list(map(labels.index, names))).all(axis=1)
                if is_header.any():
                    raise self.error(int(is_header.argmax()), "this repeats the header")
        texts = list(islice((label for label in labels if not is_number(label)), len(_MISSING)))
        if texts and len(texts) < len(labels) and all(text.lower() in _MISSING for text in texts):
            row = _first_row(places, labels.index(texts[0]))
            raise self.error(row, f"{quoted(texts[0])} marks a missing node")
        if self.layout.separator is None and all(map(_DIGITS_AND_SEPARATORS.fullmatch, labels)):
            stray = (place for place, label in enumerate(labels) if not label.isdecimal())
            if (place := next(stray, None)) is not None:
                raise self.error(
                    _first_row(places, place), "the other rows are separated by spaces alone"
                )

    def first_row_is_header(self, labels: list[str], places: Integers, is_weighted: bool) -> bool:
        """Judge a first row of two names that no other row has."""
        first, others = labels[:2], labels[2:]
        if self.layout.header or not others or places[1] != 1 or places[2:].min() < 2:
            return False
        if any(map(is_number, first)) or looks_like_others(first, others):
            return False
        if is_weighted:
            if not all(map(is_number, others)):
                return False
        elif could_name_ends(*first):
            return True
        elif len(others) == len(places) - 2:
            # No node has two links, so this pair is like all the others.
            return False
        cause = "this may be a header, or a link between two nodes that have no others"
        raise self.error(0, f"{cause}. {NAME_THE_COLUMNS}")

    def _is_link(self, number: int, line: str) -> bool:
        """Tell a link from a name such as "#metoo" from a comment."""
        layout, text = self.layout, line.strip()
        if text.startswith(_FORMULA_ERRORS):
            return True
        if not text[1:2].isalnum():
            return False
        cells, usual = cells_of(text, layout.separator), self.first[1]
        if not 2 <= len(cells) <= layout.width or (usual and len(cells) != len(usual)):
            return False
        pairs = zip(cells, usual, strict=False)
        if any(is_number(other) and not is_number(cell) for cell, other in pairs):
            return False
        mark = text[0]
        if mark not in self._marks_in_names:
            inside = re.compile(rf"{mark}(?<=[ \t,;\"]{mark})\w")
            self._marks_in_names[mark] = bool(inside.search(self.lines.text, self.lines.start))
        if self._marks_in_names[mark] or (layout.header and layout.separator):
            return True
        cause = f"this may be a comment or a link. Put a space after {mark}, or the name in quotes."
        raise self.lines.error(number, cause)

    def _weight_in(self, attributes: str, number: int) -> str:
        """Read what NetworkX's `write_edgelist` puts after a link."""
        try:
            weight = ast.literal_eval(attributes[:10_000]).get("weight", "")
        except (ValueError, SyntaxError, TypeError, AttributeError, RecursionError, MemoryError):
            raise self.lines.error(number, "the link's attributes are not plain values") from None
        return str(weight)

    def _too_wide(self, width: int) -> str:
        if self.layout.header:
            return f"the row has {width} columns, but the header has {self.layout.width}"
        return (
            f"the row has {width} columns, and a link has a source, a target and a weight. "
            f"{NAME_THE_COLUMNS} Multilayer networks are not supported yet. For a matrix, pass "
            "pandas.read_csv's table to community_vmt."
        )
