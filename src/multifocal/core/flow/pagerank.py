"""The stationary distribution of a walker that steps and jumps."""

from collections.abc import Callable
from typing import Final, final

import numpy as np
from mypy_extensions import i32, i64

from multifocal.core.arrays import (
    Floats,
    accumulate,
    filled,
    float_array,
    float_vec,
    index_vec,
    zeros,
)
from multifocal.core.batches import batches
from multifocal.core.network import Network

TOLERANCE: Final = 1e-11
MOST_SWEEPS: Final = 100_000
SWEEPS_PER_LEAP: Final = 5


@final
class PageRank:
    """Gauss-Seidel sweeps over the nodes that have out-links, whose rank is all that flow needs.

    Each sweep uses the ranks that it has already updated, and so does about two power steps.
    """

    def __init__(
        self, network: Network, step_probability: Floats, landing_share: Floats, stay: Floats | None
    ) -> None:
        """`step_probability` is the chance to take each link from its source and not to jump."""
        num_nodes: i64 = network.num_nodes
        has_way_out = np.ones(num_nodes, np.bool_)
        if stay is None:
            has_way_out[:] = False
            has_way_out[network.source] = True
        self.landing_total = float((landing_share * has_way_out).sum())
        self.landing = float_vec(landing_share * has_way_out / (self.landing_total or 1.0))
        self.rank = self.landing[:]
        self.step = zeros(num_nodes)
        self.stay = zeros(num_nodes) if stay is None else float_vec(stay)
        self.jump = float_vec(1.0 - float_array(self.stay))
        self.start = filled(num_nodes + 1, 0)
        is_live, jump, start = index_vec(has_way_out), self.jump, self.start
        for batch in batches(network, step_probability):
            for link in range(len(batch.source)):
                tail, head = i64(batch.source[link]), i64(batch.target[link])
                if is_live[head]:  # from a dead end, the walker's next step is a jump
                    jump[tail] -= batch.value[link]
                    if head == tail:
                        self.stay[head] += batch.value[link]
                    else:
                        start[head] += 1
        accumulate(start)
        source = self.source = filled(i64(start[num_nodes]), 0)
        probability = self.probability = zeros(len(source))
        for batch in batches(network, step_probability):
            for link in range(len(batch.source)):
                tail, head = i64(batch.source[link]), i64(batch.target[link])
                if is_live[head] and head != tail:
                    entry = i64(start[head]) - 1
                    start[head], source[entry] = i32(entry), i32(tail)
                    probability[entry] = batch.value[link]

    def settle(self, tick: Callable[[], object]) -> bool:
        """Sweep until the ranks stand still, and say whether they did. `tick` lets Ctrl-C in."""
        leaping, last_change = True, 2.0
        for count in range(1, MOST_SWEEPS):
            change = self.sweep()
            if change < TOLERANCE:
                return True
            if change >= last_change:  # on long cycles, leaps overshoot
                leaping = False
            elif leaping and count % SWEEPS_PER_LEAP == 0:
                self.leap(change / last_change)
            last_change = change
            tick()
        return False

    def sweep(self) -> float:
        """Update every rank once. Returns the total change, as a share of the total rank."""
        rank, start, source, probability = self.rank, self.start, self.source, self.probability
        jumping = self.jumping()
        change = total = 0.0
        for node in range(len(rank)):
            arriving = jumping * self.landing[node]
            for entry in range(i64(start[node]), i64(start[node + 1])):
                arriving += rank[i64(source[entry])] * probability[entry]
            arriving /= 1.0 - self.stay[node]
            self.step[node] = arriving - rank[node]
            change += abs(arriving - rank[node])
            total += arriving
            rank[node] = arriving
        return change / total if total > 0.0 else 0.0

    def jumping(self) -> float:
        total = 0.0
        for node in range(len(self.rank)):
            total += self.rank[node] * self.jump[node]
        return total

    def leap(self, ratio: float) -> None:
        """Take at once all the steps that would follow if each were `ratio` times the last."""
        for node in range(len(self.rank)):
            self.rank[node] = max(0.0, self.rank[node] + self.step[node] * ratio / (1.0 - ratio))

    def ranks(self) -> Floats:
        """Scaled so that one unit of flow lands in all, on dead ends too."""
        return float_array(self.rank) * (self.landing_total / (self.jumping() or 1.0))
