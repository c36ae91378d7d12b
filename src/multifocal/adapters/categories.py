"""Values that put links or nodes into groups: layers, physical nodes and metadata."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from multifocal.adapters.edge_list import Nodes
from multifocal.adapters.order import NodeOrder
from multifocal.checks import is_missing
from multifocal.core.arrays import Indices, Mask


class Categories(NamedTuple):
    #: The distinct values.
    labels: Sequence[Hashable]
    #: Each item's place among them.
    places: Indices

    @classmethod
    def of(cls, values: Iterable[Any], what: str) -> Categories:
        """Number values as they first appear."""
        number: dict[Any, int] = defaultdict(count().__next__)
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        try:
            places = np.fromiter(map(number.__getitem__, listed), np.int32)
        except TypeError as error:
            raise TypeError(f"each value of {what} must be one label: {error}") from None
        return cls(list(number), places)

    def missing(self) -> Mask:
        """Mark the items that have no value. Only NaN and NaT differ from themselves."""
        gaps = [is_missing(label) or label != label for label in self.labels]
        return np.array(gaps, np.bool_)[self.places]

    def sorted(self) -> Categories:
        order = NodeOrder(Nodes(self.labels))
        return Categories(order.labels, order.numbers_at(self.places))
