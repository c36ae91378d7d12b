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
    index_vec,
    zeros,
)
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
        source, target = index_vec(network.source), index_vec(network.target)
        probability = float_vec(step_probability)
        self.landing = float_vec(out_strength / out_strength.sum())
        self.rank = self.landing[:]
        self.stay = zeros(num_nodes)
        self.jump = vec[float]([1.0] * num_nodes)
        self.start = filled(num_nodes + 1, 0)
        for link in range(len(source)):
            node = i64(target[link])
            if self.landing[node] > 0.0:  # from a dead end, the walker's next step is a jump
                self.jump[i64(source[link])] -= probability[link]
                if node == i64(source[link]):
                    self.stay[node] = probability[link]
                else:
                    self.start[node] += 1
        accumulate(self.start)
        self.source = filled(i64(self.start[num_nodes]), 0)
        self.probability = zeros(len(self.source))
        for link in range(len(source)):
            node = i64(target[link])
            if self.landing[node] > 0.0 and node != i64(source[link]):
                self.start[node] -= i32(1)
                self.source[i64(self.start[node])] = source[link]
                self.probability[i64(self.start[node])] = probability[link]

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
