"""Vertex ids that can be told from vertex names, where those are numbers too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from numbers import Real
from typing import Any


class VertexId(int):
    """An id that we gave out, and know for an id when it comes back."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class _VertexIds(Sequence[VertexId]):
    """A range of them. A tuple would take a tenth of a search's time to make."""

    def __init__(self, count: int) -> None:
        self._ids = range(count)

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[VertexId]:
        return map(VertexId, self._ids)

    def __getitem__(self, index: Any) -> Any:
        found = self._ids[index]
        return list(map(VertexId, found)) if isinstance(index, slice) else VertexId(found)

    def __reduce__(self) -> tuple[Any, ...]:
        return range, (len(self),)


def vertex_labels(count: int, names: Sequence[Any] | None) -> Sequence[int]:
    if names is None or not any(issubclass(kind, Real) for kind in set(map(type, names))):
        return range(count)
    return _VertexIds(count)
