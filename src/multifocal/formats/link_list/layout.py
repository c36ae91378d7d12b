"""Where a link list's rows begin, and which column holds what. Its first lines decide."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

from multifocal.adapters.column_names import role_of
from multifocal.adapters.columns import ENDS, Chosen, link_columns, suggests_links
from multifocal.adapters.known_attributes import LAYER
from multifocal.formats.link_list.edgelist import delimiter_of, weights_for_dicts
from multifocal.formats.link_list.header import find_header, has_row_names, is_named, is_numeric
from multifocal.formats.text.lines import COMMENT_MARKS, Lines
from multifocal.formats.text.numbers import is_number
from multifocal.formats.text.rows import SEPARATORS, Row, Rows, Separator, cells_of, separator_of

SAMPLE = 200
MAX_COLUMNS = 1_000

_ROW_NUMBERS = ("", "id", "unnamed: 0")
_OTHER_READINGS = ". A matrix has the same labels on both sides, and a title begins with '# '."
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,; ]*\n', re.IGNORECASE)
_KONECT = re.compile(r"%\s*(sym|asym|bip)\b", re.IGNORECASE)
_MARKED_NAME = re.compile(r'(?<=[ \t,;|"])[#%](?=\w)')
_DIRECTED = re.compile(
    r"[#%\s]*+directed\s*+($|graph|network|links|edges|[=:]\s*+(1|true|yes))", re.IGNORECASE
)


@dataclass(frozen=True)
class Layout:
    #: The rows below the header, and the first of them.
    rows: Rows
    sample: list[Row]
    #: The columns' names, or else their places. A row may have this many cells.
    names: list[str] | range
    #: The column for each role, such as "source".
    places: dict[str, int]
    #: Named columns of numbers whose meaning we don't know, in a list that has no weights.
    other_numbers: dict[str, int]
    #: Whether the names are a row of their own, and not a comment.
    has_header: bool
    #: Whether the comments say that the links are directed.
    directed: bool
    #: Whether the two columns number their nodes separately, as KONECT's bipartite lists do.
    two_mode: bool

    @cached_property
    def marks_in_names(self) -> set[str]:
        """The marks of comments with which names begin further on in a row."""
        lines = self.rows.lines
        return set(_MARKED_NAME.findall(lines.text, lines.start))


def find_rows(lines: Lines, chosen: Chosen) -> tuple[Rows, Chosen]:
    """Find how the lines split. Where they hold dicts, the chosen weight becomes a column."""
    if hint := _EXCEL_HINT.match(lines.text):
        return Rows(lines.from_line(2), hint[1]), chosen
    head = list(islice(filter(str.strip, lines), SAMPLE))
    sample = [line for _, line in islice(lines.content(), SAMPLE)] or head
    if head and head[0].startswith(("<?xml", "{", "```")):
        raise lines.error(next(lines.content())[0], "this is markup, not a link list")
    # Below a CSV header, a dict is a cell like any other.
    is_spaced = sample and delimiter_of(sample[-1]) == " "
    if sample and (delimiter := " " if is_spaced else delimiter_of(sample[0])):
        layer = chosen.get("layer", LAYER)
        if layer is not None and (position := lines.text.find(f"{layer!r}: ")) >= 0:
            cause = "the links have layers. Use networkx.read_edgelist, or layer=False to add them."
            raise lines.error(lines.number_at(position), cause)
        key = chosen.get("weight")
        separator, rewrite = weights_for_dicts(delimiter, key if isinstance(key, str) else "weight")
        weight = {"weight": 2} if isinstance(key, str) else {}
        return Rows(lines, separator, rewrite=rewrite), {**chosen, **weight}
    return Rows(lines, _separator(sample, chosen)), chosen


def _separator(sample: list[str], chosen: Chosen) -> Separator:
    """Go by the header if it names the ends, as names may hold any separator."""
    top, separators = sample[:30], (*SEPARATORS, "|")
    for line in top:
        for separator in separators:
            if is_named(cells_of(line, separator), chosen):
                return separator
    for line, below in pairwise(top):
        words = cells_of(line, None)
        is_spaced = not any(separator in line for separator in separators)
        if is_spaced and is_named(words[:3], chosen) and len(words) == len(cells_of(below, None)):
            return None
    return separator_of(sample)


def find_layout(rows: Rows, chosen: Chosen) -> Layout:
    lines, sample = rows.lines, _sample_of(rows)
    if wide := next((row for row in sample if len(row.cells) > MAX_COLUMNS), None):
        raise lines.error(wide.number, f"the limit is {MAX_COLUMNS:,} columns")
    header, skipped = find_header(lines, sample, chosen) if sample else (None, 0)
    body = lines.from_line(sample[skipped - 1].number + 1) if skipped else lines
    sample = sample[skipped:]
    top = lines.between(lines.start, lines.from_line(sample[0].number).start) if sample else lines
    comments = [(n, t.strip()) for n, t in top.numbered() if t.lstrip().startswith(COMMENT_MARKS)]
    konect = next((m[1].lower() for _, line in comments if (m := _KONECT.match(line))), None)
    width = max((len(row.cells) for row in sample), default=2)
    named = header or _named_by_comment(comments, rows.separator, width, chosen)
    if not named and sample and any(isinstance(column, str) for column in chosen.values()):
        named = sample[0]  # for the message, which lists its cells

    names: list[str] | range
    if named:
        body = lines.from_line(named.number + 1)
        names = named.cells
        is_quoted = bool(sample) and lines.text.startswith('"', top.end)
        if is_quoted and has_row_names(named, sample):
            names = ["", *names]
    else:
        taken = [chosen.get(role) for role in (*ENDS, "layer")]
        # KONECT's fourth column is a time. Other wide rows may begin with anything.
        is_chosen = chosen.keys() >= set(ENDS)
        names = range(4 if konect else max(width, 3) if is_chosen else 3)
        weight = 2 if (konect or len(names) == 3) and 2 not in taken else None
        chosen = {"source": 0, "target": 1, "weight": weight, **chosen}
    try:
        places = link_columns(names, chosen)
    except ValueError as error:
        number = named.number if named else sample[0].number if sample else 1
        hint = "" if chosen else _OTHER_READINGS
        raise lines.error(number, str(error).removesuffix(".") + hint) from None
    directed = konect == "asym" or any(_DIRECTED.match(line) for _, line in comments)
    unused = [] if "weight" in {*places, *chosen} else set(range(len(names))) - {*places.values()}
    others = {str(names[c]): c for c in sorted(unused) if is_numeric(sample, c)}
    others = {name: place for name, place in others.items() if role_of(name) != "layer"}
    others = {name: place for name, place in others.items() if name.lower() not in _ROW_NUMBERS}
    rows = replace(rows, lines=body)
    return Layout(rows, sample, names, places, others, bool(header), directed, konect == "bip")


def _sample_of(rows: Rows) -> list[Row]:
    """Return the first rows. Below the very first, they may all begin as "#metoo" does."""
    sample = list(islice(rows, SAMPLE))
    if not sample or not rows.separator:
        return sample
    start, width = rows.lines.from_line(sample[0].number).start, len(sample[-1].cells)

    def is_row(at: int, line: str) -> bool:
        return at > start and line[1:2].isalnum() and len(cells_of(line, rows.separator)) == width

    return list(islice(replace(rows, is_row=is_row), SAMPLE))


def _named_by_comment(
    comments: list[tuple[int, str]], separator: Separator, width: int, chosen: Chosen
) -> Row | None:
    """Take the columns from a comment such as "# target source weight" just above the links."""
    for number, comment in comments[-1:]:
        for each in (separator, None):
            cells = cells_of(comment.lstrip("#% "), each)
            # "#gene1,gene2" may as well be a link.
            is_comment = (width > 2 or comment[1:2] == " ") and not any(map(is_number, cells))
            is_header = is_named(cells[:width], chosen) or (is_comment and suggests_links(cells))
            if is_header and width <= len(cells) <= max(width, 3):
                return Row(number, cells)
    return None
