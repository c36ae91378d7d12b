"""The short cut for clean files: NumPy reads their rows, a block at a time.

Whatever it is unsure of is `Irregular`, and left to the readers that go row by row. Those decide
what is right, and name faults.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multifocal.formats.text.lines import COMMENT_MARKS, Lines
from multifocal.formats.text.numbers import are_weights
from multifocal.formats.text.rows import Separator, cells_of

Table = NDArray[Any]

_PLAIN_COMMENT = re.compile(r"^[ \t]*+[#%](?!\w).*", re.MULTILINE)
_NETWORKX_WEIGHT = re.compile(r"^(\S++ \S++) \{(?:'weight':( [\d.e+-]++))?\}$", re.MULTILINE)
_NO_WEIGHT = -1


class Irregular(Exception):
    """The short cut doesn't apply."""


def width_of(line: str, separator: Separator) -> int:
    """Count a line's columns as `regular_tables` does."""
    return len(cells_of(_plain(line, separator), separator))


def regular_tables(
    lines: Lines, separator: Separator, types: Sequence[str], weight_is_optional: bool = False
) -> Iterator[Table]:
    """Yield blocks of rows with the columns "f0", "f1"... Floats are weights.

    A weight can be optional only as the third of three columns between spaces.
    """
    dtype = np.dtype([(f"f{column}", kind) for column, kind in enumerate(types)])
    weights = [f"f{column}" for column, kind in enumerate(types) if kind == "f8"]
    for block in lines.blocks():
        if not (text := _plain(block, separator)).strip():
            continue
        if weight_is_optional:
            table = _with_optional_weights(text, dtype)
        else:
            table = _table(text.split("\n"), dtype, delimiter=separator)
        if not all(are_weights(table[column]) for column in weights):
            raise Irregular
        yield table


def _table(rows: list[str], dtype: np.dtype[Any], **options: Any) -> Table:
    with warnings.catch_warnings():
        # Some versions of NumPy only warn as they cut "1.5" down to an int.
        warnings.simplefilter("error")
        try:
            return np.loadtxt(rows, dtype, comments=None, ndmin=1, **options)
        except (ValueError, Warning):
            raise Irregular from None


def _with_optional_weights(text: str, dtype: np.dtype[Any]) -> Table:
    """Give every row one more column, which is read only where the weight is missing."""
    end = f" {_NO_WEIGHT}"
    table = _table([row + end for row in text.split("\n") if row], dtype, usecols=range(3))
    missing = table["f2"] == _NO_WEIGHT
    if len(text.split()) != 3 * len(table) - missing.sum():
        raise Irregular
    table["f2"][missing] = 1
    return table


def _plain(text: str, separator: Separator) -> str:
    """Take out comments, quotes that change nothing, and NetworkX's {'weight': ...}."""
    if any(mark in text for mark in COMMENT_MARKS):
        text = _PLAIN_COMMENT.sub("", text)
        if any(mark in text for mark in COMMENT_MARKS):
            raise Irregular
    if separator is None and "{" in text:
        text = "".join(filter(None, _NETWORKX_WEIGHT.split(text)))
        if "{" in text:
            raise Irregular
    if '"' not in text:
        return text
    pieces = text.split('"')
    inside, around = "".join(pieces[1::2]), f"\n{text}\n".replace(separator or " ", "\n")
    are_cells = 2 * around.count('\n"') == 2 * around.count('"\n') == len(pieces) - 1
    splits = separator in inside if separator else inside.split() != [inside]
    if not are_cells or splits or "\n" in inside or '""' in text:
        raise Irregular
    return "".join(pieces)
