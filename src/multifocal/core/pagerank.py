"""The stationary distribution of a walker that teleports to links."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import (
    FloatArray,
    accumulate,
    filled,
    float_array,
    float_vec,
    zeros,
)
from multifocal.core.batches import batches
from multifocal.core.network import Network


@final
class PageRank:
    """Gauss-Seidel sweeps over the nodes that have out-links, whose rank is all that flow needs.

    Each sweep uses the ranks that it has already updated, and so does about two power steps.
    """

    def __init__(
        self, network: Network, step_probability: FloatArray, out_strength: FloatArray
    ) -> None:
        """`step_probability` is the chance to take each link from its source and not to jump."""
        num_nodes: i64 = network.num_nodes
        self.landing = float_vec(out_strength / out_strength.sum())
        self.rank = self.landing[:]
        self.stay = zeros(num_nodes)
        self.jump = vec[float]([1.0] * num_nodes)
        self.start = filled(num_nodes + 1, 0)
        landing, jump, start = self.landing, self.jump, self.start
        for batch in batches(network, step_probability):
            for link in range(len(batch.source)):
                tail, head = i64(batch.source[link]), i64(batch.target[link])
                if landing[head] > 0.0:  # from a dead end, the walker's next step is a jump
                    jump[tail] -= batch.value[link]
                    if head == tail:
                        self.stay[head] = batch.value[link]
                    else:
                        start[head] += 1
        accumulate(start)
        source = self.source = filled(i64(start[num_nodes]), 0)
        probability = self.probability = zeros(len(source))
        for batch in batches(network, step_probability):
            for link in range(len(batch.source)):
                tail, head = i64(batch.source[link]), i64(batch.target[link])
                if landing[head] > 0.0 and head != tail:
                    entry = i64(start[head]) - 1
                    start[head], source[entry] = i32(entry), i32(tail)
                    probability[entry] = batch.value[link]

    def sweep(self) -> float:
        """Update every rank once. Returns the total change, as a share of the total rank."""
        rank, start, source, probability = self.rank, self.start, self.source, self.probability
        jumping = 0.0
        for node in range(len(rank)):
            jumping += rank[node] * self.jump[node]
        change = total = 0.0
        for node in range(len(rank)):
            arriving = jumping * self.landing[node]
            for entry in range(i64(start[node]), i64(start[node + 1])):
                arriving += rank[i64(source[entry])] * probability[entry]
            arriving /= 1.0 - self.stay[node]
            change += abs(arriving - rank[node])
            total += arriving
            rank[node] = arriving
        return change / total

    def ranks(self) -> FloatArray:
        return float_array(self.rank)
