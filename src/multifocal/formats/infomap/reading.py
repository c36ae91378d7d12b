"""Read Infomap's .tree, .ftree and .clu, and Pajek's .clu."""

from __future__ import annotations

import re
from collections.abc import Hashable
from itertools import islice, takewhile

from multifocal.formats.infomap.header import LAYER_LINE, NO_NAME, VERSION_LINE, is_of_first_release
from multifocal.formats.partition_rows import (
    Rows,
    add_ids,
    add_leaf,
    check_file_version,
    from_zero,
    module_number,
)
from multifocal.formats.text.lines import COMMENT_MARKS, Lines
from multifocal.formats.text.names import unescaped
from multifocal.formats.text.numbers import is_number

_LAYER = re.compile(LAYER_LINE + r'(\d{1,19}) "(.*)"')


def read_tree(lines: Lines) -> Rows:
    rows = _with_comments(lines)
    no_name = NO_NAME if rows.comment(VERSION_LINE) and not is_of_first_release(rows) else ""
    for number, line in takewhile(lambda row: row[1][:6].lower() != "*links", lines.content()):
        before, quote, rest = line.partition('"')
        if quote:
            name, closed, after = rest.rpartition('"')
            start, end = before.split(), after.split() if closed else []
        else:
            words = line.split()
            start, name, end = words[:2], "".join(words[2:3]), words[3:]
        if len(start) != 2 or not 1 <= len(end) <= (3 if quote else 1) or not is_number(start[1]):
            raise lines.error(number, 'a row must have a path, a flow, a "name" and a node id')
        add_leaf(rows, number, start[0], "" if name == no_name else unescaped(name), end)
    return _finished(rows)


def read_clu(lines: Lines) -> Rows:
    rows = _with_comments(lines)
    content = lines.content()
    header_line, header = next(lines.content(), (0, ""))
    is_pajek = rows.in_order = header.lower().startswith("*vertices")
    for number, line in islice(content, int(is_pajek), None):
        words = list(takewhile(lambda word: word[0] not in COMMENT_MARKS, line.split()))
        if is_pajek:
            words.insert(0, str(len(rows.ids) + 1))
        if not 2 <= len(words) <= (2 if is_pajek else 5) or not all(map(is_number, words[2:])):
            shape = "one module" if is_pajek else "a node id, a module and perhaps a flow"
            raise lines.error(number, f"a row must have {shape}")
        add_ids(rows, number, [words[0], *words[3:]])
        rows.paths.append((module_number(words[1], lines, number),))
    if is_pajek and header.split()[1:2] != [str(len(rows.ids))]:
        raise lines.error(header_line, f"the file has {len(rows.ids):,} rows")
    return _finished(rows)


def _finished(rows: Rows) -> Rows:
    named = filter(None, map(_LAYER.fullmatch, rows.comments))
    label_of: dict[Hashable, str] = {
        int(match[1]): "" if match[2] == NO_NAME else unescaped(match[2]) for match in named
    }
    rows.layers = [label_of.get(id_, id_) for id_ in rows.layers]
    return from_zero(rows)


def _with_comments(lines: Lines) -> Rows:
    rows = Rows(lines)
    for number, line in takewhile(lambda row: row[1].strip()[:1] in "#", lines.numbered()):
        if line.startswith(VERSION_LINE):
            check_file_version(line.removeprefix(VERSION_LINE).partition(",")[0], lines, number)
        if line.strip():
            rows.comments.append(line.strip())
    return rows
