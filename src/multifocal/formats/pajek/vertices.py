"""Pajek's ``*Vertices`` section, and Infomap's ``*States``."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from multifocal.adapters.known_attributes import FILE_NODE_ID
from multifocal.formats.graph import FILE_ID
from multifocal.formats.text.lines import Lines, quoted
from multifocal.formats.text.names import unescaped
from multifocal.formats.text.numbers import as_id, is_number

MAX_VERTICES = 100_000_000

# A name may hold quotes, and so may the options after it: there they come in pairs.
_VERTEX = re.compile(
    r'(?P<id>\S++)\s*+(?:[#%].*|(?:(?P<word>[^"\s]\S*+)|"(?P<name>[^"]*+)"(?=[^"]*+$)'
    r'|"(?P<quotes>.{0,1000}?)"(?!\S)(?=(?:[^"]*+"[^"]*+")*[^"]*+$))(?P<rest>.*))?'
)


@dataclass
class Vertices:
    """What the header declares, and the vertices that are listed below it, by id."""

    header_line: int = 0
    count: int | None = None
    #: How many vertices the first mode has, in a two-mode network.
    first_mode: int | None = None
    noun: str = "vertices"
    names: dict[int, str] = field(default_factory=dict)
    data: dict[int, dict[str, Any]] = field(default_factory=dict)


def read_vertices(arguments: list[str], lines: Lines, are_states: bool = False) -> Vertices:
    """Read the numbers after the keyword, and the lines below it. A state's has its node's id."""
    number = lines.first_number
    if len(arguments) > 2 or not all(map(str.isdecimal, arguments)):
        raise lines.error(number, "*Vertices takes a count and, for two modes, the first's count")
    if any(float(argument) > MAX_VERTICES for argument in arguments):
        raise lines.error(number, f"the limit is {MAX_VERTICES:,} vertices")
    counts: list[Any] = [int(float(argument)) for argument in arguments]
    if counts[1:] > counts[:1]:
        raise lines.error(number, "the first mode has more vertices than the whole network")
    vertices = Vertices(number, *counts)
    vertices.noun = "states" if are_states else "vertices"
    for number, line in lines.content():
        of_state = {}
        if are_states:
            line, of_state[FILE_NODE_ID] = _without_node(line, lines, number)
        if (match := _VERTEX.fullmatch(line)) is None:
            raise lines.error(number, "the name's quote is not closed")
        id_ = as_id(match["id"], lines, number)
        if id_ in vertices.data:
            raise lines.error(number, f"vertex {id_} is listed twice")
        if len(vertices.data) == vertices.count:
            raise lines.error(
                number, f"the section declares only {vertices.count:,} {vertices.noun}"
            )
        data = vertices.data[id_] = {FILE_ID: id_, **of_state}
        if name := match["word"] or unescaped(match["name"] or match["quotes"] or ""):
            vertices.names[id_] = name
        if match["rest"]:
            data.update(_numbers_after_name(match["rest"].split(), lines, number))
    return vertices


def _without_node(line: str, lines: Lines, number: int) -> tuple[str, int]:
    """Turn a state's line into a vertex's, and return its node's id too."""
    state, node, rest = [*line.split(None, 2), "", ""][:3]
    if not node:
        raise lines.error(number, "a state needs its own id and its node's")
    no_name = '""' * is_number(rest)
    return f"{state} {no_name} {rest}".rstrip(), as_id(node, lines, number)


def _numbers_after_name(words: list[str], lines: Lines, number: int) -> dict[str, float]:
    """Read Pajek's coordinates or Infomap's node weight. Shapes and colours follow them."""
    spelled = list(takewhile(is_number, words[:3]))
    if len(spelled) < min(len(words), 3) and words[len(spelled)][0].isdecimal():
        raise lines.error(number, f"{quoted(words[len(spelled)])} is not a coordinate")
    values = [float(word.replace(",", ".")) for word in spelled]
    if not all(map(math.isfinite, values)):
        raise lines.error(number, "a coordinate is too large")
    return dict(zip(["weight"] if len(values) == 1 else "xyz", values, strict=False))
