"""Which of a link list's first rows is its header, and which are a title."""

from __future__ import annotations

import re
from statistics import mode

from multifocal.adapters.column_names import are_numbered, role_of
from multifocal.adapters.columns import Chosen, columns_are, names_both_ends, suggests_links
from multifocal.adapters.ends import MISSING
from multifocal.formats.text.labels import looks_like_others
from multifocal.formats.text.lines import Lines
from multifocal.formats.text.numbers import is_figure
from multifocal.formats.text.rows import Row

_MAX_TITLE_ROWS = 30


def is_named(cells: list[str], chosen: Chosen) -> bool:
    """Know a header by the names in the keywords, or by known names for both ends."""
    if names := {column for column in chosen.values() if isinstance(column, str)}:
        return len(cells) > 1 and names <= set(cells)
    return names_both_ends(cells[:100]) and not any(map(is_figure, cells))


def is_numeric(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows for cell in row.cells[column : column + 1]]
    present = [cell for cell in cells if cell.lower() not in MISSING]
    return 2 * sum(map(is_figure, present)) > len(present)


def has_row_names(header: Row, below: list[Row]) -> bool:
    """Tell whether each row may begin with its own number, for which R's header has no cell."""
    firsts = {row.cells[0] for row in below if len(row.cells) == len(header.cells) + 1}
    return len(firsts) == len(below) > 0 and all(map(str.isdecimal, firsts))


def find_header(lines: Lines, rows: list[Row], chosen: Chosen) -> tuple[Row | None, int]:
    """Return the header, if there is one, and how many of the rows stand above the links."""
    later = rows[len(rows) // 2 :]
    width = max(len(row.cells) for row in later)
    numeric = [column for column in range(min(width, 50)) if is_numeric(later, column)]

    def could_be_link(row: Row) -> bool:
        if not 2 <= len(row.cells) <= max(width, 3) or not row.cells[0]:
            return False
        cells = [row.cells[column] for column in numeric if column < len(row.cells)]
        return not numeric or any(is_figure(c) or (c and c.lower() in MISSING) for c in cells)

    for place, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if is_named(row.cells if chosen else row.cells[: max(width, 2)], chosen):
            # An empty row sets a title apart.
            is_apart = place > 0 and row.number > rows[place - 1].number + 1
            for title in rows[:place]:
                is_full = len(title.cells) == len(row.cells) and all(title.cells)
                if could_be_link(title) and (not is_apart or (is_full and numeric)):
                    cause = f"this may be a link or a title, as line {row.number} is a header"
                    raise lines.error(title.number, f"{cause}. Begin a title with '# '.")
            return row, place + 1

    first = next((p for p, row in enumerate(rows[:_MAX_TITLE_ROWS]) if could_be_link(row)), 0)
    above, links = rows[:first], rows[first:]
    if _is_header_though_like_a_link(lines, links, numeric):
        return links[0], first + 1
    if not above:
        return None, 0
    last, nodes = above[-1], {cell for row in links for cell in row.cells[:2]}
    fits = len(last.cells) >= max(2, mode(len(row.cells) for row in links))
    # Damaged links must be refused, not skipped.
    are_links = any(is_figure(r.cells[0]) or nodes.intersection(r.cells[:2]) for r in above)
    if fits and (not last.cells[0] or any(map(role_of, last.cells[2:]))):
        return last, first
    if are_links:
        return None, 0
    if has_row_names(last, links) or (
        fits and (len(last.cells) <= width or suggests_links(last.cells))
    ):
        return last, first
    return None, first if numeric[:2] == [0, 1] else 0


def _is_header_though_like_a_link(lines: Lines, rows: list[Row], numeric: list[int]) -> bool:
    """Judge a first row whose ends no other row has."""
    (number, cells), below = rows[0], rows[1:]
    ends, others = cells[:2], [cell for row in below for cell in row.cells[:2]]
    if len(ends) < 2 or not below or set(ends).intersection(others):
        return False
    if cells[0] == "0" and are_numbered(cells) and not any(map(is_figure, others)):
        return True  # as pandas names columns
    is_alike = looks_like_others(ends, others)
    # "user1,user2" may be either, even above "user10,user11".
    if any(map(is_figure, ends)) or (is_alike and (numeric or not suggests_links(cells))):
        return False
    start = lines.from_line(below[0].number).start
    for end in map(re.escape, ends):
        if re.compile(rf'{end}(?<=[\s,;|"]{end}) *(?![^\s,;|"])').search(lines.text, start):
            return False
    if suggests_links(cells):
        if not numeric and not is_alike:
            return True
    elif numeric[:2] != [0, 1] and (numeric or len(set(others)) == len(others)):
        return False  # it has its weight, or no node has two links
    raise lines.error(
        number,
        "this may be a header, or a link between two nodes that have no others. For a header, pass "
        "its names as source= and target=. For a link, put the header source,target above it. "
        + columns_are(cells),
    )
