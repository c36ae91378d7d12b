"""Where a link list's rows begin, and which column holds what. Its first lines decide."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from statistics import mode

from multifocal.formats.link_list.column_names import could_name_ends, role_of
from multifocal.formats.text.lines import COMMENT_MARKS, Lines, quoted
from multifocal.formats.text.numbers import is_number
from multifocal.formats.text.rows import (
    SEPARATORS,
    Row,
    Separator,
    cells_of,
    read_rows,
    separator_of,
)

_SAMPLE = 200
_MAX_TITLE_ROWS = 30
MAX_COLUMNS = 1_000
NAME_THE_COLUMNS = "Name the columns in a header, such as source, target and weight."

_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,; ]*\n', re.IGNORECASE)
_KONECT = re.compile(r"%\s*(sym|asym|bip)\b", re.IGNORECASE)
_DIRECTED = re.compile(
    r"[#%\s]*+directed\s*+($|graph|network|links|edges|[=:]\s*+(1|true|yes))", re.IGNORECASE
)


@dataclass(frozen=True)
class Layout:
    body: Lines
    separator: Separator
    #: How many cells a row may have.
    width: int = 3
    source: int = 0
    target: int = 1
    weight: int | None = 2
    #: A column that may say whether each link is directed.
    direction: int | None = None
    #: Named columns of numbers, in a list that has no weights.
    others: dict[str, int] = field(default_factory=dict)
    header: Row | None = None
    #: Whether the comments say that the links are directed.
    directed: bool = False
    #: Whether the two columns number their nodes separately, as KONECT's bipartite lists do.
    two_mode: bool = False


def find_layout(lines: Lines) -> Layout:
    hint = _EXCEL_HINT.match(lines.text)
    if hint:
        lines = lines.from_line(2)
    filled = ((number, line) for number, line in lines.numbered() if line.strip(" \t,;"))
    head = list(islice(filled, _SAMPLE))
    if head and head[0][1].lower().startswith("%%matrixmarket"):
        raise lines.error(head[0][0], "this is a Matrix Market file. Read it with scipy.io.mmread.")
    if head and head[0][1].startswith(("<?xml", "{", "```")):
        raise lines.error(head[0][0], "this is markup, not a link list or a Pajek file")
    sample = [line for _, line in islice(lines.content(), _SAMPLE)] or [line for _, line in head]
    separator = hint[1] if hint else _separator(sample)
    rows = [Row(*row) for row in islice(read_rows(lines, separator), _SAMPLE)]
    if wide := next((row for row in rows if len(row.cells) > MAX_COLUMNS), None):
        raise lines.error(wide.number, f"the limit is {MAX_COLUMNS:,} columns")
    layout = _from_rows(Layout(lines, separator), rows)
    rows = [row for row in rows if row.number >= layout.body.first_number]
    above = [(n, line.strip()) for n, line in head if not rows or n < rows[0].number]
    comments = [(n, line) for n, line in above if line.startswith(COMMENT_MARKS)]
    if layout.header is None and comments:
        layout = _from_comment(layout, *comments[-1], rows)
    if konect := next(filter(None, (_KONECT.match(line) for _, line in comments)), None):
        kind = konect[1].lower()
        # The fourth column is a time.
        return replace(layout, width=4, directed=kind == "asym", two_mode=kind == "bip")
    return replace(layout, directed=any(_DIRECTED.match(line) for _, line in comments))


def _separator(sample: list[str]) -> Separator:
    """Go by the header if it names the ends, as names may hold any separator."""
    top = sample[:_MAX_TITLE_ROWS]
    for line in top:
        for separator in SEPARATORS:
            if _names_both_ends(cells_of(line, separator)):
                return separator
    for line, below in pairwise(top):
        words = cells_of(line, None)
        is_spaced = not any(separator in line for separator in SEPARATORS)
        if is_spaced and _names_both_ends(words, 3) and len(words) == len(cells_of(below, None)):
            return None
    return separator_of(sample)


def _names_both_ends(cells: list[str], width: int | None = None) -> bool:
    return len(cells) <= MAX_COLUMNS and {"source", "target"} <= set(map(role_of, cells[:width]))


def _from_rows(layout: Layout, rows: list[Row]) -> Layout:
    """Find the header, by its names or because it is text above numbers."""
    if not rows:
        return layout
    later = rows[len(rows) // 2 :]
    width = max(len(row.cells) for row in later)
    numeric = [column for column in range(min(width, 50)) if _is_numeric(later, column)]

    def could_be_link(row: Row) -> bool:
        cells = row.cells
        if len(cells) < 2 or len(cells) > max(width, 3):
            return False
        return not numeric or any(is_number(cells[c]) for c in numeric if c < len(cells))

    for place, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if _names_both_ends(row.cells, width) and not any(map(is_number, row.cells)):
            # An empty row sets a title apart.
            is_apart = place > 0 and row.number > rows[place - 1].number + 1
            for above in rows[:place]:
                is_full = len(above.cells) == len(row.cells) and all(above.cells)
                if could_be_link(above) and (is_full or not is_apart) and (numeric or not is_apart):
                    cause = f"this may be a link or a title, as line {row.number} is a header"
                    raise layout.body.error(above.number, f"{cause}. Begin a title with '# '.")
            return _with_header(layout, row, rows[place + 1 :])

    first = next((p for p, row in enumerate(rows[:_MAX_TITLE_ROWS]) if could_be_link(row)), 0)
    if first == 0:
        return layout
    last, links = rows[first - 1], rows[first:]
    nodes = {cell for row in links for cell in row.cells[:2]}
    if any(is_number(row.cells[0]) or nodes.intersection(row.cells[:2]) for row in rows[:first]):
        return layout
    is_numbered = numeric[:2] == [0, 1]
    # Above plain numbers, words that we don't know say nothing new, and may well be a title.
    says_more = not is_numbered or width > 3 or not last.cells[0] or any(map(role_of, last.cells))
    if says_more and len(last.cells) >= max(2, mode(len(row.cells) for row in links)):
        return _with_header(layout, last, links)
    # Above numbered nodes, or a pair of names that may be a header, the rest is a title.
    if is_numbered or not _nodes_recur(links[0], links[1:]):
        return replace(layout, body=layout.body.from_line(last.number + 1))
    return layout


def _nodes_recur(row: Row, others: list[Row]) -> bool:
    return any(cell in row.cells[:2] for other in others for cell in other.cells[:2])


def _is_numeric(rows: list[Row], column: int) -> bool:
    cells = [row.cells[column] for row in rows if column < len(row.cells) and row.cells[column]]
    return 2 * sum(map(is_number, cells)) > len(cells)


def _from_comment(layout: Layout, number: int, comment: str, rows: list[Row]) -> Layout:
    """Take the columns from a comment such as "# target source weight" just above the links."""
    names = comment.lstrip("".join(COMMENT_MARKS))
    width = max((len(row.cells) for row in rows), default=2)
    for separator in (layout.separator, None):
        cells = cells_of(names.strip(), separator)
        if width <= len(cells) <= max(width, 3) and _names_both_ends(cells, width):
            named = _with_header(layout, Row(number, cells), rows)
            return replace(named, body=layout.body, header=None)
    return layout


def _with_header(layout: Layout, header: Row, rows: list[Row]) -> Layout:
    lines, names = layout.body, header.cells
    roles = list(map(role_of, names))
    if "layer" in roles:
        raise lines.error(header.number, "multilayer networks are not supported yet")

    def column_of(role: str) -> int | None:
        columns = [column for column, found in enumerate(roles) if found == role]
        # "source" goes before "source_name", and before "origin".
        best = [column for column in columns if names[column].lower() == role] or columns
        if len(best) > 1:
            both = " and ".join(quoted(names[column]) for column in best[:2])
            raise lines.error(header.number, f"{both} may both be the link's {role}. Rename one.")
        return best[0] if best else None

    source, target, weight = column_of("source"), column_of("target"), column_of("weight")
    if weight is None:
        weight = column_of("strength")
    if source is None or target is None:
        source, target = _ends_by_place(lines, header, roles, rows)
        if weight is None and len(names) == target + 2 and _is_numeric(rows, target + 1):
            weight = target + 1
    others = {
        name: column
        for column, name in enumerate(names)
        if weight is None
        and column not in (source, target)
        and name.lower() not in ("", "id")
        and roles[column] != "directed"
        and _is_numeric(rows, column)
    }
    direction = column_of("directed" if "directed" in roles else "type")
    body = lines.from_line(header.number + 1)
    return Layout(
        body, layout.separator, len(names), source, target, weight, direction, others, header
    )


def _ends_by_place(
    lines: Lines, header: Row, roles: list[str | None], rows: list[Row]
) -> tuple[int, int]:
    """Take the first two columns, after a column of row numbers, if nothing speaks against it."""
    names = header.cells
    first = 1 if not names[0] and _is_numeric(rows, 0) else 0
    ends = names[first : first + 2]
    if len(ends) == 2 and all(ends):
        fits = roles[first] in (None, "source") and roles[first + 1] in (None, "target")
        # Where only one end is named, the other's column may be missing.
        is_plain = len(names) <= first + 3 and not {"source", "target"} & set(roles)
        if fits and (is_plain or could_name_ends(*ends)):
            return first, first + 1
    cause = "this header doesn't say which columns are the source and the target"
    raise lines.error(header.number, f"{cause}. {NAME_THE_COLUMNS}")
