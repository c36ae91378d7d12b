"""Ids and weights, from text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from multifocal.adapters.columns import Refuse
from multifocal.core.arrays import Floats, Integers
from multifocal.formats.text.lines import Lines, quoted

MAX_ID = 2**63 - 1

_NUMBER = re.compile(r"[+-]?(\d++([.,]\d*+)?|[.,]\d++)([eE][+-]?\d++)?")
_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{other}\d*)?")
    for mark, other in (".,", ",.")
}


def is_number(text: str) -> bool:
    """Tell whether this is a number, with a decimal point or comma."""
    return _NUMBER.fullmatch(text) is not None


def is_figure(text: str) -> bool:
    """Tell whether this is a number, perhaps with its thousands set apart."""
    return is_number(text) or any(pattern.fullmatch(text) for pattern in _GROUPED.values())


def as_id(text: str, lines: Lines, number: int) -> int:
    """Read a node's id on a numbered line."""
    if fault := _fault_of_id(text):
        raise lines.error(number, fault)
    return int(text)


def as_ids(texts: Sequence[str], refuse: Refuse) -> Integers:
    """Read a column of ids."""
    if "".join(texts).isdecimal() or not texts:
        with suppress(ValueError, OverflowError):
            return np.fromiter(map(int, texts), np.int64, len(texts))
    raise refuse(*next((row, f) for row, text in enumerate(texts) if (f := _fault_of_id(text))))


def _fault_of_id(text: str) -> str | None:
    if text.isdecimal() and len(text) < 40 and int(text) <= MAX_ID:
        return None
    return f"{quoted(text)} is not a node id, which is a whole number from 0 to 2**63 - 1"


def as_weights(
    texts: Sequence[str], refuse: Refuse, separator: str | None = None, decimal: str | None = None
) -> Floats:
    """Read a column of weights. What separates the columns is a clue to the decimal mark."""
    weights = as_numbers(texts, refuse, separator, decimal)
    if (weights < 0).any():
        row = int((weights < 0).argmax())
        cause = "is negative, and a weight is a link's strength"
        raise refuse(row, f"the weight {quoted(texts[row])} {cause}")
    return weights


def as_numbers(
    texts: Sequence[str], refuse: Refuse, separator: str | None, decimal: str | None
) -> Floats:
    joined, spelled = "".join(texts), texts
    if decimal is None:
        _check_marks(texts, joined, refuse, separator)
    elif (mark := "," if decimal == "." else ".") in joined:
        ungrouped = (t.replace(mark, "" if _GROUPED[mark].fullmatch(t) else "?") for t in texts)
        spelled = list(ungrouped)
    if "," in joined:
        spelled = [text.replace(",", ".") for text in spelled]
    with suppress(ValueError):
        numbers = np.fromiter(map(float, spelled), np.float64, len(texts))
        if "_" not in joined and np.isfinite(numbers).all():
            return numbers
    row = next(r for r, t in enumerate(spelled) if not is_number(t) or not np.isfinite(float(t)))
    if not texts[row]:
        raise refuse(row, "the weight is missing. Give one, or 0 for no link.")
    fault = "is too large" if is_number(spelled[row]) else "is not a number"
    raise refuse(row, f"the weight {quoted(texts[row])} {fault}")


def _check_marks(texts: Sequence[str], joined: str, refuse: Refuse, separator: str | None) -> None:
    """Refuse points and commas that may as well set thousands apart."""
    # Semicolons go with decimal commas, and commas and spaces with points. Tabs go with either.
    mark = "," if "," in joined else "."
    if mark not in joined or (mark == "." and separator not in (";", "\t")):
        return
    marked = [row for row, text in enumerate(texts) if mark in text]
    first = texts[marked[0]]
    is_plain = separator == ";" if mark == "," else separator == "\t" and len(marked) == len(texts)
    is_plain = is_plain and all(texts[row].count(mark) == 1 for row in marked)
    if mark == "," and "." in joined:
        cause = f"has a comma, but {quoted(next(t for t in texts if '.' in t))} has a point"
    elif not is_plain and all(_GROUPED[mark].fullmatch(texts[row]) for row in marked):
        cause = "is ambiguous: it may have decimals, or thousands set apart"
    else:
        return
    if is_figure(first):
        raise refuse(marked[0], f"the weight {quoted(first)} {cause}. Pass decimal='.' or ','.")
    raise refuse(marked[0], f"the weight {quoted(first)} is not a number")
