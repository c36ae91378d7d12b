"""A link list's labels: ids if all of them are whole numbers, and else names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from multifocal.core.arrays import Integers

# As people write them, and as pandas, NumPy and spreadsheets write a column of floats.
_WHOLE = re.compile(r"(-\d{1,40}|0|[1-9]\d{0,39})(\.0+)?|-?\d(\.\d{1,40})?[eE]\+\d\d?", re.ASCII)
_DIGITS = re.compile(r"\d+")


def keys_of(labels: Sequence[str]) -> tuple[list[Any], Integers]:
    """Return the nodes' keys, and each label's place among them. Labels may spell the same node."""
    if (ids := _as_ids(labels)) is not None:
        kind = np.int64 if max(map(abs, ids)) < 2**63 else object
        keys, places = np.unique(np.array(ids, kind), return_inverse=True)
        return keys.tolist(), places
    # Names that look the same, as "é" does in its two spellings, are one node under the first.
    place_of: dict[str, int] = {}
    composed = labels if all(map(str.isascii, labels)) else map(_composed, labels)
    places = np.array([place_of.setdefault(name, len(place_of)) for name in composed])
    return [labels[first] for first in np.unique(places, return_index=True)[1].tolist()], places


def padded_ids(keys: Sequence[Any]) -> list[int] | None:
    """Return the ids that Infomap reads from names such as "007", if all names are such."""
    if all(isinstance(key, str) and key.isdecimal() and len(key) < 20 for key in keys):
        ids = list(map(int, keys))
        return ids if len(set(ids)) == len(ids) else None
    return None


def looks_like_others(labels: Sequence[str], others: Sequence[str]) -> bool:
    """Tell whether a label is like another but for its numbers, or is one letter as others are."""
    shapes = {_shape(label) for label in labels}
    return any(_shape(other) in shapes for other in others)


def _shape(label: str) -> str:
    return "a" if len(label) == 1 and label.isalpha() else _DIGITS.sub("0", label)


def _composed(label: str) -> str:
    return unicodedata.normalize("NFC", label).replace("\N{NO-BREAK SPACE}", " ")


def _as_ids(labels: Sequence[str]) -> list[int] | None:
    if not all(map(_WHOLE.fullmatch, labels)):
        return None
    numbers = list(map(Decimal, labels))
    ids = list(map(int, numbers))
    return ids if ids == numbers else None
