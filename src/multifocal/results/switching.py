"""Steps that may change layer. They follow a link, but may come from another module than it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from multifocal.core.arrays import Floats, Indices
from multifocal.core.flow.steps import ratio
from multifocal.core.flow.walk import Walk


class Switching(NamedTuple):
    """`Relaxing`, as far as the flow between groups needs it."""

    port_of: Indices
    #: Which share of each port's flow comes from each state.
    state: Indices
    port: Indices
    share: Floats
    #: The part of each link's flow that comes through a port: along the link, and against it.
    along: Floats
    against: Floats

    @classmethod
    def of(cls, walk: Walk) -> Switching | None:
        if (relaxing := walk.relaxing) is None:
            return None
        network, port_of, port = walk.network, relaxing.port_of, relaxing.port
        total = np.bincount(port, relaxing.flow, network.num_nodes).astype(np.float64)
        per_weight = relaxing.share_per_weight * total[port_of]
        has_way_back = (network.source != network.target) & (not network.directed)
        return cls(
            *(port_of, relaxing.state, port, ratio(relaxing.flow, total[port])),
            network.weight * per_weight[network.source],
            network.weight * per_weight[network.target] * has_way_back,
        )

    def regrouped(
        self, group: Indices, source: Indices, target: Indices, flow: Floats, factor: NDArray[Any]
    ) -> tuple[Indices, Indices, NDArray[Any]]:
        """Return the links between groups, with what comes through a port moved to where it began.

        Each link's flow is multiplied by its factor.
        """
        shape = int(group.max()) + 1, len(group)
        into = sparse.csr_array((self.share, (group[self.state], self.port)), shape=shape)
        ported = np.concatenate([self.along * factor, self.against * factor])
        ends = self.port_of[np.append(source, target)], group[np.append(target, source)]
        more = sparse.coo_array(into @ sparse.csr_array((ported, ends), shape=shape[::-1]))
        more.eliminate_zeros()
        own = flow * factor - (self.along + self.against) * factor
        return (
            np.append(group.take(source), more.row),
            np.append(group.take(target), more.col),
            np.append(own, more.data),
        )
