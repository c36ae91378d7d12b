"""The two columns of ends, in tables and in files: from labels to numbered nodes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from numbers import Real
from typing import Any

import numpy as np

from multifocal.adapters.columns import ENDS, Refuse
from multifocal.adapters.objects import BATCH, Numbering
from multifocal.adapters.weights import Values
from multifocal.checks import is_missing
from multifocal.core.arrays import Indices, Integers

#: How text leaves a gap, in lower case.
MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "none"))
FORMULA_ERRORS = ("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!")


def numbered_ends(source: Values, target: Values) -> tuple[list[Any], Indices]:
    """Return the labels as they first appear, and a row of two places among them for each link."""
    numbering, size = Numbering(), 2 * len(source)
    if (places := numbering.by_value(_in_turn(source, target), size)) is not None:
        return numbering.distinct, places.reshape(-1, 2)
    place_of_label: dict[Any, int] = defaultdict(count().__next__)
    places = np.fromiter(map(place_of_label.__getitem__, _in_turn(source, target)), np.int32, size)
    return list(place_of_label), places.reshape(-1, 2)


def _in_turn(source: Values, target: Values) -> Iterator[Any]:
    def batch(start: int) -> list[Any]:
        rows = slice(start, start + BATCH)
        ends = [None] * (2 * len(source[rows]))
        ends[0::2], ends[1::2] = source[rows], target[rows]
        return ends

    return chain.from_iterable(map(batch, range(0, len(source), BATCH)))


def distinct_ids(ids: Integers) -> tuple[Integers, Integers]:
    """Return the distinct ids in rising order, and each given id's place among them."""
    if len(ids) and ids.min() >= 0 and ids.max() < 4 * len(ids):
        is_used = np.zeros(int(ids.max()) + 1, np.bool_)
        is_used[ids] = True
        return np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.int32) - 1).take(ids)
    return np.unique(ids, return_inverse=True)


def check_labels(
    labels: list[Any],
    ends: Indices,
    refuse: Refuse,
    names: Sequence[Hashable],
    places: Mapping[str, int],
) -> None:
    """Refuse labels that are no nodes, such as a missing value or a second header."""

    def fault(place: int, cause: str) -> ValueError:
        return refuse(int((ends == place).any(axis=1).argmax()), cause)

    kinds = set(map(type, labels))
    if kinds == {int}:
        return
    texts = set(labels) if kinds == {str} else {each for each in labels if isinstance(each, str)}
    if kinds != {str} or not all(map(str.strip, labels)):
        for place, label in enumerate(labels):
            if is_missing(label) or label != label or (label in texts and not label.strip()):
                raise fault(place, "a link needs both a source and a target")
            if isinstance(label, Real) and (text := str(label).removesuffix(".0")) in texts:
                raise fault(place, f"{label} is a number here, and elsewhere the text {text!r}")
    if failed := texts.intersection(FORMULA_ERRORS):
        raise fault(labels.index(min(failed)), "a spreadsheet's error stands where a node should")
    # Among names, "NA" may be Namibia.
    words = list(islice((text for text in texts if not _is_numeral(text)), len(MISSING)))
    if 0 < len(words) < len(labels) and all(word.lower() in MISSING for word in words):
        raise fault(labels.index(min(words)), f"{min(words)!r} marks a missing node")
    header = [names[places[end]] for end in ENDS]
    # Nodes may be called as the columns are, but then their link's weight is a number.
    if "weight" not in places and texts.issuperset(header):
        is_header = (ends == list(map(labels.index, header))).all(axis=1)
        if is_header.any():
            raise refuse(int(is_header.argmax()), "this repeats the header")


def _is_numeral(text: str) -> bool:
    return text.lstrip("+-").replace(".", "", 1).isdecimal()
