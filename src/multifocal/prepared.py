"""The one way from a user's graph to the arrays that are searched, and back to a result."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from multifocal import partitions
from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import EdgeList, Graph, Indices, Nodes, Request, Weight
from multifocal.adapters.sides import check_sides
from multifocal.communities import Communities
from multifocal.core.flow import Flow as CoreFlow
from multifocal.core.flow import walk_flow
from multifocal.core.markov_time import time_scaled
from multifocal.core.network import merge_edges
from multifocal.core.tree import Tree
from multifocal.flows import Flow, flow_on_edges
from multifocal.options import Model, ModelOptions
from multifocal.trials import Searcher, Solution, Task

Value = TypeVar("Value", bound=np.generic)

#: The graph attribute with which a file's reader names the node attribute that holds its ids.
IDS_KEY = "multifocal_ids"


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
    if not isinstance(source.model.features, str | None):
        marked = source.edges.is_feature
        own["features"] = [] if marked is None else list(compress(source.labels, marked))
    if "weight" not in model and not is_recipe(source.model.weight):
        own["weight"] = source.edges.weight[source.matching_edges(G, "its weights")]
    return Prepared.of(G, Model.of(own | model))


def is_recipe(weight: Weight) -> bool:
    """Tell whether a weight option applies to any graph, as a sequence of values doesn't."""
    return weight is None or isinstance(weight, str) or callable(weight)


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
        self._place = _sorted_places(edges.nodes)
        self._rank = None if self._place is None else _inverse(self._place)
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

    def core_nodes(self, positions: Indices) -> Indices:
        """Turn places in the graph's order into the core's node numbers."""
        return positions if self._rank is None else self._rank.take(positions)

    def positions_of(self, nodes: Iterable[Any], what: str = "nodes") -> Indices:
        """Find the user's nodes in the graph's order; `what` names the argument in errors."""
        return self.edges.nodes.positions_of(list(nodes), what)

    def places_of(self, labels: Sequence[Hashable]) -> Indices:
        """Find each node of a graph that must have the same nodes as this one."""
        position = self.edges.nodes.position
        if len(labels) == len(position) and all(map(position.__contains__, labels)):
            return self.positions_of(labels)
        stray = next(iter(position.keys() ^ set(labels)))
        raise ValueError(
            f"the graph and the result have different nodes: only one of them has {stray!r}. "
            "For part of a NetworkX graph, pass G.subgraph(result.nodes)."
        )

    def matching_edges(self, G: Graph, what: str) -> NDArray[np.intp]:
        """Find each edge of a graph that must have the same edges, in any order, as this one."""
        own, model = self.edges, self.model
        features = (
            model.features if own.kind == "matrix" and isinstance(model.features, str) else ()
        )
        directed = own.directed if own.kind == "matrix" else None
        other = adapter_for(G).read(Request(None, False, directed, model.self_loops, features))
        places = self.places_of(other.nodes.labels)
        ends = (own.source, own.target), (places[other.source], places[other.target])
        if not other.directed:
            ends = tuple((np.minimum(*pair), np.maximum(*pair)) for pair in ends)
        ours, theirs = ((source.astype(np.int64) << 32) | target for source, target in ends)
        # Stable sorts pair parallel edges off in the order in which they were added.
        our_order, their_order = np.argsort(ours, kind="stable"), np.argsort(theirs, kind="stable")
        if not np.array_equal(ours[our_order], theirs[their_order]):
            raise ValueError(
                f"the graph doesn't have the links that the result was found on, so {what} "
                "can't be carried over"
            )
        matches = np.empty_like(our_order)
        matches[their_order] = our_order
        return matches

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
            return self.searcher.auto_damping(tick).damping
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


def _sorted_places(nodes: Nodes) -> Indices | None:
    """Sort the nodes by name or label, or return None to leave them as they are."""
    keys: Sequence[Any] = nodes.labels if nodes.names is None else nodes.names
    if isinstance(keys, range):
        return None
    for key in (keys.__getitem__, lambda place: _by_kind(keys[place])):
        try:
            places = np.array(sorted(range(len(keys)), key=key), np.int32)
        except (TypeError, ValueError):
            continue
        return None if (places[1:] > places[:-1]).all() else places
    return None


def _by_kind(label: Any) -> tuple[str, Any]:
    """Order labels of mixed types: each kind apart."""
    if isinstance(label, int | float | np.number):
        return "number", label
    if isinstance(label, tuple):
        return "tuple", tuple(map(_by_kind, label))
    return "str" if isinstance(label, str) else type(label).__name__, label


def _inverse(permutation: Indices) -> Indices:
    inverse = np.empty_like(permutation)
    inverse[permutation] = np.arange(len(permutation), dtype=np.int32)
    return inverse
