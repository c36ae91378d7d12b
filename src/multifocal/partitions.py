"""Partitions in every form that users have them, turned into trees."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from multifocal.adapters import adapter_for, is_instance
from multifocal.adapters.edge_list import Graph, is_missing, listing
from multifocal.communities import Communities
from multifocal.core.tree import Tree
from multifocal.matching import matching_nodes

if TYPE_CHECKING:
    from multifocal.prepared import Prepared

#: A result, a list of node sets, a mapping from node to label or to path tuple, a list of labels
#: in node order, an igraph VertexClustering, or the name of a node attribute.
Partition: TypeAlias = Communities | str | Mapping[Any, Any] | Iterable[Any]

_WRITTEN_PATH = re.compile(r"\d+(:\d+)*")


def as_mapping(
    partition: Partition,
    G: Graph = None,
    what: str = "partition",
    nodes: Sequence[Hashable] | None = None,
) -> dict[Any, Any]:
    """Map each node to its community's label, or to its path as a tuple.

    A list of labels is taken to be in the order of `nodes`, or else of `G`'s, or of 0, 1, 2...
    """
    if isinstance(partition, Communities):
        return dict(zip(partition.nodes, partition.paths, strict=True))
    if isinstance(partition, str):
        return _from_attribute(partition, G, what)
    if is_instance(partition, "igraph", "Clustering"):
        return dict(enumerate(partition.membership))  # type: ignore[union-attr]
    if isinstance(partition, Mapping):
        return dict(partition)
    if is_instance(partition, "pandas", "Series"):
        series: Any = partition
        return _without_repeats(series.index.tolist(), series.tolist(), what)
    if not isinstance(partition, Iterable):
        raise TypeError(
            f"{what} must be a result, a list of node sets, a mapping from node to label, a "
            f"VertexClustering or a node attribute's name, not {type(partition).__name__}"
        )
    items = partition.tolist() if isinstance(partition, np.ndarray) else list(partition)
    if all(isinstance(item, Iterable) and not isinstance(item, str) for item in items):
        groups = [list(item) for item in items]
        labels = [label for label, group in enumerate(groups) for _ in group]
        return _without_repeats([node for group in groups for node in group], labels, what)
    if nodes is None:
        nodes = range(len(items)) if G is None else adapter_for(G).nodes().labels
    if len(items) != len(nodes):
        raise ValueError(f"{what} has {len(items):,} labels for {len(nodes):,} nodes")
    return dict(zip(nodes, items, strict=True))


def as_tree(partition: Partition, prepared: Prepared, what: str = "partition") -> Tree:
    """Return the partition's tree over the core's nodes. It must have each node exactly once."""
    nodes = prepared.edges.nodes
    if isinstance(partition, Communities):
        tree, source = partition.tree, partition.prepared
        module_of = source.to_graph_order(tree.module_of)[matching_nodes(source.edges.nodes, nodes)]
        return Tree(prepared.to_core_order(module_of), tree.parent)
    mapping = as_mapping(partition, prepared.graph, what, nodes.labels)
    mapping = {node: label for node, label in mapping.items() if not is_missing(label)}
    entry_of = np.full(len(nodes), -1)
    entry_of[nodes.positions_of(mapping, what)] = np.arange(len(mapping))
    if len(mapping) < len(nodes):
        count, first = len(nodes) - len(mapping), nodes.show(int(entry_of.argmin()))
        raise ValueError(f"{what} misses {count:,} of the graph's nodes, such as {first}")
    labels = list(mapping.values())
    return _tree_of([labels[entry] for entry in prepared.to_core_order(entry_of).tolist()], what)


def _tree_of(labels: list[Any], what: str) -> Tree:
    """Build the tree of each node's label or path. Modules are numbered as they first appear."""
    labels = [tuple(label) if isinstance(label, list | np.ndarray) else label for label in labels]
    try:
        finest = dict.fromkeys(labels, -1)
    except TypeError:
        raise TypeError(
            f"{what} must map each node to a label or a path. For groups of nodes, pass a list."
        ) from None
    modules: dict[tuple[int, Hashable], int] = {}
    for label in finest:
        module = -1
        for step in label if isinstance(label, tuple) and label else (label,):
            module = modules.setdefault((module, step), len(modules))
        finest[label] = module
    parent = np.array([parent for parent, _ in modules], np.int32)
    parents = set(parent.tolist())
    for label, module in finest.items():
        if module in parents:
            raise ValueError(
                f"in {what}, module {label!r} holds both nodes and modules. "
                "Give its own nodes a submodule."
            )
    return Tree(np.fromiter(map(finest.__getitem__, labels), np.int32, len(labels)), parent)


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


def are_written_paths(values: Collection[Any]) -> bool:
    """Tell whether these are all paths as we write them, such as ``"0:2:1"``."""
    return all(isinstance(value, str) for value in values) and all(
        map(_WRITTEN_PATH.fullmatch, set(values))
    )


def _without_repeats(nodes: Sequence[Any], labels: Sequence[Any], what: str) -> dict[Any, Any]:
    mapping = dict(zip(nodes, labels, strict=True))
    if len(mapping) < len(nodes):
        repeated = Counter(nodes).most_common(1)[0][0]
        raise ValueError(f"{what} has node {repeated!r} more than once")
    return mapping
