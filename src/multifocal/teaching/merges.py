"""A flat partition that knows what merging two of its modules would save."""

import math
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from multifocal.core.flow.walk import Walk
from multifocal.core.objective.codebook import module_cost, plogp
from multifocal.core.objective.map_equation import module_flows
from multifocal.core.tree import flat_tree
from multifocal.teaching.walks import flow_matrix


class Modules:
    """Modules with running totals of their flows. At first each node is alone, in its own number.

    Moving a node is taking it out, and then merging it with its new module, so one formula serves
    both searches. `between` is always the flow between two modules, both directions together.
    """

    def __init__(self, flow: Walk) -> None:
        count = flow.network.num_nodes
        self.module_of = list(range(count))
        self.members = [{node} for node in range(count)]
        self._unused: list[int] = []
        self._alone = module_flows(flow, flat_tree(np.arange(count)))
        self._visits, self._enter, self._exit = (rates.tolist() for rates in self._alone)
        self._index_rate = sum(self._enter)
        self._links: list[dict[int, float]] = [defaultdict(float) for _ in range(count)]
        for (source, target), link_flow in flow_matrix(flow).todok().items():
            if source != target:
                self._links[source][int(target)] += float(link_flow)
                self._links[target][int(source)] += float(link_flow)

    def flow_between(self, nodes: Iterable[int]) -> dict[int, float]:
        """The flow between some nodes and each module that they have a link with."""
        between: dict[int, float] = defaultdict(float)
        for node in nodes:
            for neighbour, flow in self._links[node].items():
                between[self.module_of[neighbour]] += flow
        return between

    def neighbours(self, module: int) -> dict[int, float]:
        """The flow between a module and each other module that it has a link with."""
        between = self.flow_between(self.members[module])
        between.pop(module, None)
        return between

    def saving(self, one: int, other: int, between: float) -> float:
        """The bits per step that merging two modules would save."""
        visits, enter, exit = self._visits, self._enter, self._exit
        apart = plogp(self._index_rate) + sum(
            module_cost(enter[module], exit[module], visits[module]) for module in (one, other)
        )
        merged = plogp(self._index_rate - between) + module_cost(
            enter[one] + enter[other] - between,
            exit[one] + exit[other] - between,
            visits[one] + visits[other],
        )
        return (apart - merged) / math.log(2)

    def merge(self, kept: int, gone: int) -> None:
        """Move all the nodes of one module into another."""
        between = self.neighbours(gone).get(kept, 0.0)
        self._visits[kept] += self._visits[gone]
        self._enter[kept] += self._enter[gone] - between
        self._exit[kept] += self._exit[gone] - between
        self._index_rate -= between
        for node in self.members[gone]:
            self.module_of[node] = kept
        self.members[kept] |= self.members[gone]
        self.members[gone] = set()
        self._unused.append(gone)

    def take_out(self, node: int) -> int:
        """Put a node in a module of its own, and return that module."""
        old = self.module_of[node]
        if len(self.members[old]) == 1:
            return old
        between = self.flow_between([node]).get(old, 0.0)
        new = self.module_of[node] = self._unused.pop()
        self.members[old].remove(node)
        self.members[new].add(node)
        visits, enter, exit = (float(rates[node]) for rates in self._alone)
        self._visits[new], self._enter[new], self._exit[new] = visits, enter, exit
        self._visits[old] -= visits
        self._enter[old] -= enter - between
        self._exit[old] -= exit - between
        self._index_rate += between
        return new
