"""A graph as arrays that no later change to it affects, with the model's options."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multifocal.adapters import plain_adapter
from multifocal.adapters.edge_list import EdgeList
from multifocal.adapters.known_attributes import CRS_ATTRIBUTE, GEOMETRY_ATTRIBUTE
from multifocal.adapters.order import NodeOrder
from multifocal.checks import is_missing
from multifocal.core.arrays import Floats, Indices
from multifocal.core.flow.making import make_walk
from multifocal.core.flow.rules import Layers, Rules
from multifocal.core.flow.walk import Walk
from multifocal.core.network import Network
from multifocal.options import Model
from multifocal.problem.attributes import NodeAttributes
from multifocal.problem.geometry import Lines, lines_of
from multifocal.problem.states import States


@dataclass(frozen=True, eq=False)
class Problem:
    """All that searches, results and pictures know of a graph."""

    model: Model
    #: The graph's own nodes and edges, in its own order.
    edges: EdgeList
    nodes: NodeOrder
    attributes: NodeAttributes
    #: The merged links.
    network: Network
    #: None if the edges are the links already.
    merging: Indices | None
    #: What `geometry` was when the graph was left behind.
    kept_geometry: Lines | None = None
    #: None if the nodes are no states.
    states: States | None = None
    #: For each node: how much a jump is drawn to it, and the number of its category.
    teleport_to: Floats | None = None
    metadata: Indices | None = None
    kept_crs: str | None = None

    @property
    def crs(self) -> str | None:
        """The coordinate system that the graph names, as text."""
        graph = self.attributes.graph
        crs = self.kept_crs if graph is None else plain_adapter(graph).graph_value(CRS_ATTRIBUTE)
        return None if is_missing(crs) else str(crs)

    @property
    def geometry(self) -> Lines | None:
        """The line that each edge follows, if any has one."""
        values = self.attributes.edge_column(GEOMETRY_ATTRIBUTE, self.edges)
        return self.kept_geometry if values is None else lines_of(values)

    @property
    def link_of_edge(self) -> Indices:
        """The link that each edge is part of, or -1 if it was dropped."""
        if self.merging is None:
            return np.arange(self.network.num_links, dtype=np.int32)
        return self.merging

    @cached_property
    def walk(self) -> Walk:
        """The flow at Markov time 1."""
        return make_walk(self.network, self._rules())

    def _rules(self) -> Rules:
        model, states, layers = self.model, self.states, None
        if states is not None and states.layer is not None:
            limit = model["relax_limit"]
            assert not isinstance(limit, int)  # checking made it a pair
            by_similarity = model["relax_by"] == "similarity"
            layers = Layers(states.layer, model["relax_rate"], limit, by_similarity)
        return Rules(
            teleportation_probability=model["teleportation_probability"],
            teleportation=model["teleportation"],
            teleport_to=self.teleport_to,
            prior_strength=float(model["regularized"]),
            self_loops=model["self_loops"],
            physical=None if states is None else states.physical,
            layers=layers,
            metadata=self.metadata if model["metadata_rate"] else None,
            metadata_rate=model["metadata_rate"],
        )
