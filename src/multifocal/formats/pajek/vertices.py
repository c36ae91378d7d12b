"""Pajek's ``*Vertices`` section."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from multifocal.formats.graph import FILE_ID
from multifocal.formats.text.lines import COMMENT_MARKS, Lines, quoted
from multifocal.formats.text.names import unescaped
from multifocal.formats.text.numbers import as_id, is_number

MAX_VERTICES = 100_000_000


@dataclass
class Vertices:
    """What the header declares, and the vertices that are listed below it, by id."""

    header_line: int = 0
    count: int | None = None
    #: How many vertices the first mode has, in a two-mode network.
    first_mode: int | None = None
    names: dict[int, str] = field(default_factory=dict)
    data: dict[int, dict[str, Any]] = field(default_factory=dict)


def read_vertices(arguments: list[str], header_line: int, lines: Lines) -> Vertices:
    """Read the numbers after ``*Vertices``, and the lines below it."""
    vertices = Vertices(header_line, *_counts(arguments, header_line, lines))
    for number, line in lines.content():
        first, *others = line.split(None, 1)
        id_ = as_id(first, lines, number)
        if id_ in vertices.data:
            raise lines.error(number, f"vertex {id_} is listed twice")
        if len(vertices.data) == vertices.count:
            raise lines.error(number, f"*Vertices declares only {vertices.count:,} vertices")
        data = vertices.data[id_] = {FILE_ID: id_}
        if others and others[0][0] not in COMMENT_MARKS:
            name, rest = _split_name(others[0], lines, number)
            if name:
                vertices.names[id_] = name
            if rest:
                data.update(_numbers_after_name(rest.split(), lines, number))
    return vertices


def _counts(arguments: list[str], number: int, lines: Lines) -> tuple[int | None, int | None]:
    if len(arguments) > 2 or not all(map(str.isdecimal, arguments)):
        raise lines.error(number, "*Vertices takes a count and, for two modes, the first's count")
    if any(float(argument) > MAX_VERTICES for argument in arguments):
        raise lines.error(number, f"the limit is {MAX_VERTICES:,} vertices")
    counts = [int(float(argument)) for argument in arguments]
    if len(counts) == 2 and counts[1] > counts[0]:
        raise lines.error(number, "the first mode has more vertices than the whole network")
    return (counts[0] if counts else None), (counts[1] if len(counts) == 2 else None)


def _split_name(text: str, lines: Lines, number: int) -> tuple[str, str]:
    """Split off a name, which may hold quotes, from options, which may be quoted too."""
    if text[0] != '"':
        name, *rest = text.split(None, 1)
        return name, "".join(rest)
    left = text.count('"')
    if left == 2:
        _, name, after = text.split('"')
        return unescaped(name), after
    for quote in re.finditer('"', text):
        left -= 1
        end = quote.start()
        if end and left % 2 == 0 and not text[end + 1 : end + 2].strip():
            return unescaped(text[1:end]), text[end + 1 :]
    raise lines.error(number, "the name's quote is not closed")


def _numbers_after_name(words: list[str], lines: Lines, number: int) -> dict[str, float]:
    """Read Pajek's coordinates or Infomap's node weight. Shapes and colours follow them."""
    spelled = list(takewhile(is_number, words[:3]))
    if len(spelled) < min(len(words), 3) and words[len(spelled)][0].isdecimal():
        raise lines.error(number, f"{quoted(words[len(spelled)])} is not a coordinate")
    values = [float(word.replace(",", ".")) for word in spelled]
    if not all(map(math.isfinite, values)):
        raise lines.error(number, "a coordinate is too large")
    return dict(zip(["weight"] if len(values) == 1 else "xyz", values, strict=False))
