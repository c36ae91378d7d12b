"""Partitions in every form that users have them, turned into trees."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Graph, Nodes, listing
from multifocal.adapters.matching import matching_nodes, shared_nodes
from multifocal.checks import is_collection, is_instance, is_missing
from multifocal.core.arrays import Indices, Mask
from multifocal.core.tree import MAX_DEPTH, Tree, tree_from_paths
from multifocal.problem.problem import Problem
from multifocal.results.communities import Communities
from multifocal.results.levels import are_written_paths

#: A result, a list of node sets, a mapping from node to label or to path tuple, a list of labels
#: in node order, an igraph VertexClustering, or the name of a node attribute.
Partition: TypeAlias = Communities | str | Mapping[Any, Any] | Iterable[Any]

# These iterate over nodes or columns, which would pass for a list of labels.
_GRAPHS = (("networkx", "Graph"), ("pandas", "DataFrame"))
_MAP_EACH_NODE = "must map each node to a label or a path. For groups of nodes, pass a list."
_TUPLES_ARE_GROUPS = ". Each tuple is read as a group of nodes: for labels or paths, pass a dict."


def as_tree(partition: Partition, problem: Problem, what: str = "partition") -> Tree:
    """Return the partition's tree. It must have each node exactly once."""
    if isinstance(partition, Communities):
        places = matching_nodes(partition.columns.nodes, problem.edges.nodes)
        module_of = problem.nodes.inward(partition.columns.finest[places])
        return Tree(module_of, partition.found.tree.parent)
    return _tree_of(*numbered(labels_on(partition, problem, what), what), what)


def as_start(partition: Partition, problem: Problem) -> Tree:
    """Return the tree for a search to start from. Nodes that the partition lacks are alone."""
    nodes, what = problem.edges.nodes, "initial"
    G = problem.attributes.graph if isinstance(partition, str) else None
    labels, has_label = shared_labels(partition, nodes, G, what)
    if not isinstance(partition, Communities):
        labels = labels.astype(object)
        labels[~has_label] = [object() for _ in range(np.count_nonzero(~has_label))]
        return _tree_of(*numbered(problem.nodes.inward(labels), what), what)
    if has_label.all() and len(partition.columns.nodes) == len(nodes):
        return as_tree(partition, problem)
    places = shared_nodes(partition.columns.nodes, nodes)
    paths = partition.found.module_paths[partition.columns.finest[places]]
    paths[~has_label] = -1
    paths[~has_label, 0] = paths.max() + 1 + np.arange(np.count_nonzero(~has_label))
    return tree_from_paths(problem.nodes.inward(paths))


def labels_on(partition: Partition, problem: Problem, what: str) -> NDArray[Any]:
    """Return the label or path of each of a problem's nodes. A result counts at its level."""
    G = problem.attributes.graph if isinstance(partition, str) else None
    return problem.nodes.inward(labels_of(partition, problem.edges.nodes, G, what))


def labels_of(partition: Partition, nodes: Nodes, G: Graph, what: str) -> NDArray[Any]:
    """Return the label or path of each of `nodes`. A result counts at its level."""
    found_on = _nodes_of(partition)
    if found_on is not None:
        clustering: Any = partition
        return np.array(clustering.membership, np.int32)[matching_nodes(found_on, nodes)]
    labels, entry_of = _entries(_labelled(partition, nodes, G, what), nodes, what)
    if len(missed := np.flatnonzero(entry_of < 0)):
        raise ValueError(
            f"{what} misses {len(missed):,} of {nodes.owner}'s nodes, "
            f"such as {nodes.show(missed[0])}"
        )
    return labels[entry_of]


def shared_labels(
    partition: Partition, nodes: Nodes, G: Graph, what: str
) -> tuple[NDArray[Any], Mask]:
    """As `labels_of`, for a partition whose nodes may differ. Also tell which nodes it has."""
    if (found_on := _nodes_of(partition)) is not None:
        clustering: Any = partition
        labels, entry_of = np.array(clustering.membership, np.int32), shared_nodes(found_on, nodes)
    else:
        mapping = _labelled(partition, nodes, G, what)
        known = {*nodes.labels, *(nodes.names or ())}
        for node in mapping.keys() - known:
            if not is_instance(node, "igraph", "Vertex"):
                del mapping[node]
        labels, entry_of = _entries(mapping, nodes, what)
    if len(nodes) and entry_of.max() < 0:
        raise ValueError(f"{what} has none of {nodes.owner}'s nodes, such as {nodes.show(0)}")
    return labels[entry_of], entry_of >= 0


def _labelled(partition: Partition, nodes: Nodes, G: Graph, what: str) -> dict[Any, Any]:
    mapping = as_mapping(partition, G, what, nodes.labels)
    if len(mapping) < len(nodes) and {*map(type, mapping.values())} in ({set}, {list}):
        raise TypeError(f"{what} {_MAP_EACH_NODE}")
    return {node: label for node, label in mapping.items() if not is_missing(label)}


def _entries(mapping: dict[Any, Any], nodes: Nodes, what: str) -> tuple[NDArray[Any], Indices]:
    """Return a mapping's labels, and the place of each node's among them, or -1."""
    entry_of: Indices = np.full(len(nodes), -1, np.int32)
    entry_of[nodes.positions_of(mapping, what)] = np.arange(len(mapping))
    return np.fromiter(mapping.values(), object, len(mapping)), entry_of


def origin_of(partition: Any) -> tuple[Nodes | None, Graph]:
    """Return the nodes and the graph that a result or a ``VertexClustering`` was found on."""
    if isinstance(partition, Communities):
        return partition.columns.nodes, partition.found.problem.attributes.graph
    nodes = _nodes_of(partition)
    return nodes, None if nodes is None else partition.graph


def _nodes_of(partition: Any) -> Nodes | None:
    if isinstance(partition, Communities):
        return partition.columns.nodes
    if is_instance(partition, "igraph", "VertexClustering"):
        if partition.graph.vcount() != partition.n:
            raise ValueError("the clustering's graph has gained or lost vertices since it was made")
        return adapter_for(partition.graph).nodes()
    return None


def as_mapping(
    partition: Any, G: Graph, what: str, nodes: Sequence[Hashable] | None = None
) -> dict[Any, Any]:
    """Map each node to its label or path, for a partition that has no graph of its own.

    A list of labels is taken to be in the order of `nodes`, or else of 0, 1, 2...
    """
    if isinstance(partition, str):
        return _from_attribute(partition, G, what)
    if isinstance(partition, Mapping):
        return dict(partition)
    if is_instance(partition, "pandas", "Series"):
        return _without_repeats(partition.index.tolist(), partition.tolist(), what)
    if not is_collection(partition) or any(is_instance(partition, *kind) for kind in _GRAPHS):
        _refuse_type(partition, what)
    items = partition.tolist() if isinstance(partition, np.ndarray) else list(partition)
    if any(isinstance(item, Communities) for item in items[:1]):
        _refuse_type(partition, what)
    if all(map(is_collection, items)):
        groups = [list(item) for item in items]
        labels = [label for label, group in enumerate(groups) for _ in group]
        # Such as a result's paths, or pairs of a node and its label.
        hint = _TUPLES_ARE_GROUPS if items and isinstance(items[0], tuple) else ""
        return _without_repeats([node for group in groups for node in group], labels, what, hint)
    if isinstance(partition, Set):
        _refuse_type(partition, what)
    nodes = range(len(items)) if nodes is None else nodes
    if len(items) != len(nodes):
        raise ValueError(f"{what} has {len(items):,} labels for {len(nodes):,} nodes")
    return dict(zip(nodes, items, strict=True))


def numbered(labels: NDArray[Any], what: str) -> tuple[Indices, list[Hashable]]:
    """Number labels or paths as they first appear. Return the numbers, and what each stands for."""
    number: dict[Hashable, int] = {}
    keys = (tuple(key) if isinstance(key, list | np.ndarray) else key for key in labels.tolist())
    try:
        numbers = [number.setdefault(key, len(number)) for key in keys]
    except TypeError:
        raise TypeError(f"{what} {_MAP_EACH_NODE}") from None
    return np.array(numbers, np.int32), list(number)


def _tree_of(path_of: Indices, paths: list[Hashable], what: str) -> Tree:
    """Build the tree of the distinct labels or paths. Modules are numbered as they first appear."""
    modules: dict[tuple[int, Hashable], int] = {}
    finest = []
    for path in paths:
        if isinstance(path, tuple) and len(path) > MAX_DEPTH:
            raise ValueError(f"{what} is over {MAX_DEPTH} levels deep, which is the limit")
        module = -1
        for step in path if isinstance(path, tuple) and path else (path,):
            module = modules.setdefault((module, step), len(modules))
        finest.append(module)
    parent = np.array([parent for parent, _ in modules], np.int32)
    if (is_parent := np.isin(finest, parent)).any():
        raise ValueError(
            f"in {what}, module {paths[is_parent.argmax()]!r} holds both nodes and modules. "
            "Give its own nodes a submodule."
        )
    return Tree(np.array(finest, np.int32)[path_of], parent)


def _refuse_type(partition: object, what: str) -> NoReturn:
    raise TypeError(
        f"{what} must be a result, a list of node sets, a mapping from node to label, a "
        f"VertexClustering or a node attribute's name, not {type(partition).__name__}"
    )


def _from_attribute(attribute: str, G: Graph, what: str) -> dict[Any, Any]:
    if G is None:
        raise ValueError(f"{what}={attribute!r} names a node attribute, which needs a graph")
    adapter = adapter_for(G)
    values = adapter.node_values(attribute)
    if not values and (not adapter.is_writable or len(adapter.nodes())):
        raise ValueError(
            f"{what}={attribute!r}, but no node has that attribute. "
            f"The nodes' attributes are: {listing(adapter.node_attributes())}"
        )
    if attribute.endswith("_path") and are_written_paths(values.values()):
        return {node: tuple(path.split(":")) for node, path in values.items()}
    return values


def _without_repeats(
    nodes: Sequence[Any], labels: Sequence[Any], what: str, hint: str = ""
) -> dict[Any, Any]:
    mapping = dict(zip(nodes, labels, strict=True))
    if len(mapping) < len(nodes):
        repeated = Counter(nodes).most_common(1)[0][0]
        raise ValueError(f"{what} has node {repeated!r} more than once{hint}")
    return mapping
