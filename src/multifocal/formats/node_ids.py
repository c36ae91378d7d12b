"""The ids that a graph's nodes have in Infomap's formats."""

from __future__ import annotations

import zlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

_INTEGERS = (int, np.integer)


@dataclass(frozen=True)
class NodeIds:
    ids: list[int]
    #: Whether some ids are only places in the graph's order.
    by_order: bool


def node_ids(labels: Sequence[Hashable], file_ids: Sequence[Any] | None) -> NodeIds:
    """Keep the file's ids, or else labels that are ids, and number the other nodes in order."""
    own = [_as_file_id(value) for value in file_ids or ()]
    taken = {id_ for id_ in own if id_ is not None}
    # Graphs from two files may have been joined.
    if taken and len(taken) == len(own) - own.count(None):
        first = max(taken) + 1
    else:
        own = [_as_file_id(label) for label in labels]
        taken, first = {id_ for id_ in own if id_ is not None}, 1
    free = (id_ for id_ in count(first) if id_ not in taken)
    return NodeIds([next(free) if id_ is None else id_ for id_ in own], len(taken) < len(own))


def _as_file_id(label: Any) -> int | None:
    return int(label) if is_integer(label) and label >= 0 else None


def is_integer(label: Any) -> bool:
    return isinstance(label, _INTEGERS) and not isinstance(label, bool)


def order_checksum(names: Sequence[Any]) -> str:
    """Tell one order of nodes from another, for a file that has only their places."""
    text = "\n".join(map(spelled, names))
    return f"{zlib.crc32(text.encode(errors='backslashreplace')):08x}"


def spelled(label: Any) -> str:
    """Spell a label the same way in every run, although a set's order differs between them."""
    if isinstance(label, frozenset):
        return "{" + ", ".join(sorted(map(spelled, label))) + "}"
    return str(label)
