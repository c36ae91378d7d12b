"""The one way from a user's graph to the arrays that are searched, and back to a result."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from multifocal import partitions
from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import EdgeList, Floats, Graph, Indices
from multifocal.adapters.sides import check_sides
from multifocal.communities import Communities
from multifocal.core.flow import Flow as CoreFlow
from multifocal.core.flow import walk_flow
from multifocal.core.markov_time import time_scaled
from multifocal.core.network import merge_edges
from multifocal.core.tree import Tree
from multifocal.flows import Flow, flow_on_edges
from multifocal.matching import matching_edges, matching_nodes
from multifocal.options import Model, ModelOptions
from multifocal.ordering import inverse, sorted_places
from multifocal.trials import Searcher, Solution, Task

Value = TypeVar("Value", bound=np.generic)

#: The graph attribute with which a file's reader names the node attribute that holds its ids.
IDS_KEY = "multifocal_ids"

#: The node attributes by which a result is drawn, in order of preference. A pickle keeps them.
DEGREE_ATTRIBUTES = (
    ("lon", "lat"),
    ("lng", "lat"),
    ("longitude", "latitude"),
    ("Longitude", "Latitude"),
)
POSITION_ATTRIBUTES = (("x", "y"), ("pos",), *DEGREE_ATTRIBUTES)
NAME_ATTRIBUTES = ("label", "name")


def prepare(G: Graph, **model: Unpack[ModelOptions]) -> Prepared:
    """Check the options and read a graph, ready for any number of searches."""
    return Prepared.of(G, Model.of(model))


def prepare_like(partition: object, G: Graph, **model: Unpack[ModelOptions]) -> Prepared:
    """As `prepare`, but if the partition is a result, its model stands in for the defaults."""
    if not isinstance(partition, Communities):
        return prepare(G, **model)
    source = partition.prepared
    own: dict[str, Any] = {name: getattr(source.model, name) for name in source.model.given}
    own["markov_time"] = partition.markov_time
    if partition.damping != math.inf:
        own |= {"variable": True, "damping": partition.damping}
    elif "damping" in model or model.get("variable"):
        own["variable"] = True
    else:
        own["variable"] = False
    # Sequences may have been used up, changed or left out of a pickle, but the arrays have them.
    marked = source.edges.is_feature
    if "features" not in model and not isinstance(source.model.features, str | None):
        places = matching_nodes(source.edges.nodes, adapter_for(G).nodes())
        own["features"] = [] if marked is None else marked[places]
    weight = source.model.weight
    if "weight" not in model and not (isinstance(weight, str | None) or callable(weight)):
        own["weight"] = source.edges.weight[matching_edges(source, G, "its weights")]
    return Prepared.of(G, Model.of(own | model))


class Prepared:
    """A graph as arrays that no later change to it affects, with the model's options.

    There are two orders of nodes. Users see the graph's own. The core sees them sorted by label,
    so that results don't depend on how the graph was built: `network`, `searcher` and every
    `Tree` are in that order, and `to_graph_order` and `to_core_order` convert.

    Attributes
    ----------
    edges : EdgeList
        The graph's own nodes and edges, in its own order.
    network : Network
        The merged links, in the core's order.
    graph
        The user's graph, to look up attributes such as positions. It may have changed since, and
        is None once pickled, unless it is igraph's.
    """

    def __init__(
        self,
        edges: EdgeList,
        model: Model,
        graph: Graph = None,
        kept: Mapping[str, Sequence[Any]] | None = None,
    ) -> None:
        self.model = model
        self.graph = graph
        #: Node attributes that outlive the graph, in its order, with None where one is missing.
        self.kept = dict(kept or {})
        #: Each core node's place in the graph's order, and the reverse; None if they are the same.
        self._place = sorted_places(edges.nodes)
        self._rank = None if self._place is None else inverse(self._place)
        is_feature = edges.is_feature
        if is_feature is not None:
            counts = (edges.weight > 0) & ((edges.source != edges.target) | model.self_loops)
            check_sides(is_feature, edges.nodes, edges.source, edges.target, counts)
        equal_weights = edges.weight.strides == (0,) and edges.weight[:1].all()
        source, target = self.core_nodes(edges.source), self.core_nodes(edges.target)
        self.network, link_of_edge = merge_edges(
            len(edges.nodes),
            source,
            target,
            None if equal_weights else edges.weight,
            edges.directed,
            model.self_loops,
            None if is_feature is None else self.to_core_order(is_feature),
        )
        # A matrix's edges are the links already, and a second copy would only take memory.
        same = np.array_equal(edges.source, self.network.source)
        same = same and self._rank is None and np.array_equal(edges.target, self.network.target)
        if same and np.array_equal(link_of_edge, np.arange(len(source), dtype=np.int32)):
            edges = replace(edges, source=self.network.source, target=self.network.target)
        else:
            self.link_of_edge = link_of_edge
        self.edges = edges

    @classmethod
    def of(cls, G: Graph, model: Model) -> Prepared:
        """Read a graph under checked options."""
        adapter = adapter_for(G)
        edges = adapter.read(model.request())
        kept = {}
        if (attribute := adapter.graph_value(IDS_KEY)) is not None:
            kept[IDS_KEY] = tuple(map(adapter.node_values(attribute).get, edges.nodes.labels))
        return cls(edges, model, G, kept)

    @property
    def labels(self) -> Sequence[Hashable]:
        """The nodes, in the graph's order."""
        return self.edges.nodes.labels

    @property
    def names(self) -> Sequence[Any]:
        """What to call the nodes: igraph's vertex names where it has them, or else the labels."""
        return self.edges.nodes.names or self.labels

    @property
    def file_ids(self) -> Sequence[int | None] | None:
        """The ids that the nodes had in the file that the graph was read from."""
        return self.kept.get(IDS_KEY)

    def node_values(self, attribute: str) -> Sequence[Any] | None:
        """Return a node attribute in the graph's order, or None if no node has it."""
        if self.graph is None:
            return self.kept.get(attribute)
        values = adapter_for(self.graph).node_values(attribute)
        return list(map(values.get, self.labels)) if values else None

    @cached_property
    def link_of_edge(self) -> Indices:
        """The link that each edge is part of, or -1 if it was dropped."""
        return np.arange(len(self.edges.source), dtype=np.int32)

    def to_graph_order(self, values: NDArray[Value]) -> NDArray[Value]:
        """Reorder a value or row for each of the core's nodes."""
        return values if self._rank is None else values[self._rank]

    def to_core_order(self, values: NDArray[Value]) -> NDArray[Value]:
        """Reorder a value or row for each of the graph's nodes."""
        return values if self._place is None else values[self._place]

    @cached_property
    def places(self) -> Indices:
        """Each of the core's nodes' place in the graph's order."""
        return self.to_core_order(np.arange(len(self.labels), dtype=np.int32))

    def labels_at(self, places: NDArray[np.integer[Any]]) -> list[Hashable]:
        """Return the nodes at some places in the graph's order."""
        return list(map(self.labels.__getitem__, places.tolist()))

    @property
    def node_flow(self) -> Floats:
        """Each node's flow, in the graph's order."""
        return self.to_graph_order(self.walk.node_flow)

    def core_nodes(self, positions: Indices) -> Indices:
        """Turn places in the graph's order into the core's node numbers."""
        return positions if self._rank is None else self._rank.take(positions)

    def positions_of(self, nodes: Iterable[Any], what: str = "nodes") -> Indices:
        """Find the user's nodes in the graph's order; `what` names the argument in errors."""
        return self.edges.nodes.positions_of(list(nodes), what)

    @cached_property
    def walk(self) -> CoreFlow:
        """The flow at Markov time 1."""
        return walk_flow(self.network, self.model.teleportation_probability)

    @cached_property
    def searcher(self) -> Searcher:
        """The search over `walk`. It holds only arrays, so this is what workers get."""
        return Searcher(self.walk)

    def release_searcher(self) -> None:
        """Free the search's scratch space, which a result would otherwise keep alive."""
        vars(self).pop("searcher", None)

    def damping(self, tick: Callable[[], None] = lambda: None) -> float:
        """Return the model's damping as a number, choosing it if need be."""
        if not self.model.variable:
            return math.inf
        if self.model.damping == "auto":
            return self.searcher.auto_damping(tick)
        return self.model.damping

    def task(self, hierarchical: bool = False, tick: Callable[[], None] = lambda: None) -> Task:
        """Return the search that the model's options ask for."""
        return Task(self.damping(tick), self.model.markov_time, hierarchical)

    def scaled(self, damping: float, markov_time: float) -> CoreFlow:
        """Return the time-scaled flow on the core's links."""
        return time_scaled(self.walk, damping, markov_time)

    def flow(self, damping: float, markov_time: float) -> Flow:
        """Return flows and times on the graph's own nodes and edges."""
        return flow_on_edges(self, damping, markov_time)

    def tree(self, partition: partitions.Partition, what: str = "partition") -> Tree:
        """Turn any partition of the user's into a tree over the core's nodes."""
        return partitions.as_tree(partition, self, what)

    def communities(
        self, solution: Solution, task: Task, level: int = -1, *, auto: bool | None = None
    ) -> Communities:
        """Turn a solution of a task into a result.

        `auto` says whether the task's damping was chosen for the user. By default it was if the
        model asks for that.
        """
        if auto is None:
            auto = self.model.variable and self.model.damping == "auto"
        return Communities.of(self, solution, task, level, auto)

    def __reduce__(self) -> tuple[Any, ...]:
        from multifocal.storage import reduce_prepared

        return reduce_prepared(self)
