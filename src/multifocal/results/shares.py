"""How each physical node's flow is divided between communities."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from multifocal.core.arrays import Floats, Indices, Integers
from multifocal.core.network import link_keys
from multifocal.results.columns import NodeColumns


class Shares(NamedTuple):
    """A row for each node and community that meet: by node, and then by falling share."""

    node: Indices
    community: Indices
    share: Floats
    #: The row's state with the most flow.
    state: Integers

    @classmethod
    def of(cls, physical: Indices, community: Indices, flow: Floats) -> Shares:
        """Sum over states. Those of a node without flow count alike."""
        flow = np.where(np.bincount(physical, flow)[physical] > 0, flow, 1.0)
        keys = link_keys(physical, community)
        order = np.argsort(keys, kind="stable")
        is_first, flow = np.diff(keys[order], prepend=-1) > 0, flow[order]
        row, first = is_first.cumsum() - 1, np.flatnonzero(is_first)
        leading = np.flatnonzero(flow == np.maximum.reduceat(flow, first)[row])
        state = order[leading[np.diff(row[leading], prepend=-1) > 0]]
        node, total = physical[state], np.bincount(row, flow)
        share = total / np.bincount(node, total)[node]
        rows = np.lexsort((-share, node))
        return cls(node[rows], community[state[rows]], share[rows], state[rows])

    @property
    def leading_states(self) -> Integers:
        """For each node, a state in the community that has most of its flow."""
        return self.state[np.diff(self.node, prepend=-1) > 0]


def shares_by_label(columns: NodeColumns) -> dict[Hashable, dict[int, float]]:
    found, states = columns.found, columns.found.problem.states
    if states is None:
        pairs = zip(columns.nodes.labels, columns.community.tolist(), strict=True)
        return {node: {community: 1.0} for node, community in pairs}
    rows = Shares.of(states.physical, found.community, found.problem.walk.node_flow)
    shares: list[dict[int, float]] = [{} for _ in states.nodes]
    for node, community, share in zip(*(column.tolist() for column in rows[:3]), strict=True):
        if share > 0:
            shares[node][community] = share
    return dict(zip(states.nodes, shares, strict=True))
