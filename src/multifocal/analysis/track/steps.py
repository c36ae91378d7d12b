"""Each step's nodes and communities, with the nodes numbered alike in all steps."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from multifocal.adapters.order import NodeOrder
from multifocal.core.arrays import Floats, Indices
from multifocal.results.communities import Communities


@dataclass(frozen=True, eq=False)
class Step:
    result: Communities
    #: Which of the result's nodes are in this step. The arrays below have an item for each.
    members: Indices
    #: Their numbers among the nodes of all steps.
    node: Indices
    #: Their shares of the step's flow.
    flow: Floats
    #: Numbered from 0 by falling flow.
    community: Indices

    @cached_property
    def count(self) -> int:
        return int(self.community.max(initial=-1)) + 1


def steps_of(keys: Sequence[Hashable], results: list[Communities]) -> tuple[list[Any], list[Step]]:
    """Return the nodes of all results, and a step for each result."""
    orders = {result.found.problem.nodes: key for key, result in zip(keys, results, strict=True)}
    number: dict[Any, int] = {}
    numbers: dict[NodeOrder, Indices] = {}
    for order, key in orders.items():
        names = order.names
        if order.given.names is not None and len(set(names)) < len(names):
            if len(orders) > 1:
                raise ValueError(
                    f"the vertex names repeat at step {key!r}, so they can't be matched to those "
                    "of other steps"
                )
            names = order.labels
        found = [number.setdefault(name, len(number)) for name in names]
        numbers[order] = np.array(found, np.int32)
    return list(number), [
        Step(
            result,
            np.arange(len(result.found.community), dtype=np.int32),
            numbers[result.found.problem.nodes],
            result.found.problem.walk.node_flow,
            result.found.community,
        )
        for result in results
    ]
