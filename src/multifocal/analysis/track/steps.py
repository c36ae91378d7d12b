"""Each step's nodes and communities, with the nodes numbered alike in all steps."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from multifocal.adapters.order import NodeOrder
from multifocal.core.arrays import Floats, Indices, Integers
from multifocal.results.communities import Communities
from multifocal.results.levels import numbered_by_flow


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


def layer_steps(result: Communities) -> tuple[list[Any], list[Step], list[Integers]]:
    """Return the physical nodes, a step for each layer, and its communities' own numbers."""
    found, states = result.found, result.found.problem.states
    assert states is not None
    assert states.layers is not None
    assert states.layer is not None
    order = np.argsort(states.layer, kind="stable").astype(np.int32)
    ends = np.cumsum(np.bincount(states.layer, minlength=len(states.layers)))
    steps = []
    numbers: list[Integers] = []
    for members in np.split(order, ends[:-1]):
        flow, own = found.problem.walk.node_flow[members], found.community[members]
        community = numbered_by_flow(own, flow)
        steps.append(
            Step(result, members, states.physical[members], flow / (flow.sum() or 1), community)
        )
        numbers.append(own[np.unique(community, return_index=True)[1]])
    return list(states.nodes), steps, numbers
