"""A graph as arrays that no later change to it affects, with the model's options."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multifocal.adapters.edge_list import EdgeList
from multifocal.adapters.known_attributes import GEOMETRY_ATTRIBUTE
from multifocal.adapters.order import NodeOrder
from multifocal.core.arrays import Indices
from multifocal.core.flow.making import make_walk
from multifocal.core.flow.rules import Rules
from multifocal.core.flow.walk import Walk
from multifocal.core.network import Network
from multifocal.options import Model
from multifocal.problem.attributes import NodeAttributes
from multifocal.problem.geometry import Lines, lines_of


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
        return make_walk(self.network, Rules(self.model["teleportation_probability"]))
