"""Infomap, on the same model as ours and by its fastest route from an array of links."""

import math
from typing import Any, NamedTuple

import infomap
import numpy as np
from numpy.typing import NDArray

from benchmarks.networks import Network


class Mode(NamedTuple):
    """What to search for. An infinite damping is constant Markov time."""

    hierarchical: bool = False
    damping: float = math.inf

    def __str__(self) -> str:
        time = "constant time" if self.damping == math.inf else f"damping {self.damping:g}"
        return f"{'multilevel' if self.hierarchical else 'two-level'}, {time}"

    @property
    def model(self) -> dict[str, Any]:
        """multifocal's keywords for this Markov time."""
        return {"variable": False} if self.damping == math.inf else {"damping": self.damping}


def link_array(network: Network) -> NDArray[Any]:
    """The rows (source, target[, weight]) that Infomap reads without a Python loop."""
    if network.weights is None:
        return np.ascontiguousarray(network.links, dtype=np.uint32)
    return np.column_stack([network.links, network.weights])


def run_infomap(
    network: Network,
    links: NDArray[Any],
    mode: Mode,
    seed: int,
    num_trials: int = 1,
    markov_time: float = 1.0,
) -> infomap.Result:
    """One whole call on `link_array(network)`. Seeds start at 1.

    Infomap never sees isolated nodes: they have no flow, and would only cost it time.
    """
    engine = infomap.Network().add_links(links)
    if network.first_feature is not None:
        engine.bipartite_start_id = network.first_feature
    options = infomap.Options(
        seed=seed,
        num_trials=num_trials,
        markov_time=markov_time,
        two_level=not mode.hierarchical,
        flow_model="directed" if network.directed else "undirected",
        variable_markov_time=mode.damping != math.inf,
        variable_markov_damping=1.0 if mode.damping == math.inf else mode.damping,
    )
    return engine.run(options=options)


def paths(network: Network, result: infomap.Result) -> dict[int, tuple[int, ...]]:
    """Infomap's tree as a partition for multifocal, with each isolated node on its own."""
    alone = {node: (network.num_nodes + 1 + node,) for node in range(network.num_nodes)}
    return alone | {node.node_id: tuple(node.path[:-1]) for node in result.nodes()}
