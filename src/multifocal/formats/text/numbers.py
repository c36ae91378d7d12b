"""Ids and weights, from text."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from multifocal.core.arrays import Floats
from multifocal.formats.text.lines import Lines, quoted

#: Makes the error for the value at an index, from the cause.
Refuse = Callable[[int, str], ValueError]

MAX_ID = 2**63 - 1

_NUMBER = re.compile(r"[+-]?(\d++([.,]\d*+)?|[.,]\d++)([eE][+-]?\d++)?")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def is_number(text: str) -> bool:
    """Tell whether this is a number, with a decimal point or comma."""
    return _NUMBER.fullmatch(text) is not None


def as_id(text: str, lines: Lines, number: int) -> int:
    """Read a node's id on a numbered line."""
    if text.isdecimal() and len(text) < 40 and (value := int(text)) <= MAX_ID:
        return value
    cause = f"{quoted(text)} is not a node id, which is a whole number from 0 to 2**63 - 1"
    raise lines.error(number, cause)


def as_weights(texts: Sequence[str], refuse: Refuse, commas_are_decimal: bool = False) -> Floats:
    """Read a column of weights, which may have decimal commas."""
    joined = "".join(texts)
    spelled = _with_points(texts, refuse, commas_are_decimal) if "," in joined else texts
    try:
        weights = np.fromiter(map(float, spelled), np.float64, len(texts))
        if "_" not in joined and are_weights(weights):
            return weights
    except ValueError:
        pass
    faults = ((index, fault) for index, text in enumerate(texts) if (fault := _fault_of(text)))
    raise refuse(*next(faults))


def are_weights(values: Floats) -> bool:
    return bool(((values >= 0) & (values < np.inf)).all())


def _with_points(texts: Sequence[str], refuse: Refuse, commas_are_decimal: bool) -> list[str]:
    with_comma = [index for index, text in enumerate(texts) if "," in text]
    first = with_comma[0]
    weight = f"the weight {quoted(texts[first])}"
    if fault := _fault_of(texts[first]):
        raise refuse(first, fault)
    if point := next((text for text in texts if "." in text), None):
        raise refuse(first, f"{weight} has a comma, but {quoted(point)} has a point. Use one kind.")
    if not commas_are_decimal and all(_MAYBE_THOUSANDS.fullmatch(texts[i]) for i in with_comma):
        cause = "may have a decimal comma or a thousands separator. Use a point, or no separator."
        raise refuse(first, f"{weight} {cause}")
    return [text.replace(",", ".") for text in texts]


def _fault_of(text: str) -> str | None:
    if not text:
        return "the weight is missing. Give one, or 0 for no link."
    if not is_number(text):
        return f"the weight {quoted(text)} is not a number"
    value = float(text.replace(",", "."))
    if value < 0:
        return f"the weight {quoted(text)} is negative, and a weight is a link's strength"
    return f"the weight {quoted(text)} is too large" if value == math.inf else None
