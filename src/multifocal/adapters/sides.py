"""Direction, and the two sides of a bipartite network."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import Adapter, Nodes, listing
from multifocal.adapters.known_attributes import FEATURES_KEY
from multifocal.checks import is_instance, is_missing
from multifocal.core.arrays import Indices, Mask
from multifocal.options import Model


def read_direction(model: Model, graph_is_directed: bool, is_feature: Mask | None) -> bool:
    """Decide whether the walker follows the links' directions."""
    if is_feature is not None:
        return False
    if model["directed"] and not graph_is_directed:
        raise ValueError(
            "directed=True, but the graph is undirected, so its links have no direction to "
            "follow. Build it as a directed graph, or leave directed= out."
        )
    return graph_is_directed and model["directed"] is not False


def read_features(features: Any, adapter: Adapter, nodes: Nodes) -> Mask | None:
    """Mark the side that isn't recorded, or return None if the network has no such side."""
    if features is None:
        features = adapter.graph_value(FEATURES_KEY)
    if features is None or not len(nodes):
        return None
    if isinstance(features, str):
        is_feature = _marked_by(features, adapter, nodes)
    else:
        is_feature = selected(features, nodes, "features")
    return is_feature if is_feature.any() else None


def selected(selection: Any, nodes: Nodes, what: str) -> Mask:
    """Mark the nodes that are listed, or that a flag for each or a mapping to flags picks."""
    if isinstance(selection, Mapping):
        return _where_true(selection, nodes, what)
    if is_instance(selection, "pandas", "Series") and selection.dtype.kind == "b":
        return _where_true(selection.to_dict(), nodes, what)
    listed = selection.tolist() if isinstance(selection, np.ndarray) else list(selection)
    if not listed or not all(isinstance(item, bool | np.bool_) for item in listed):
        return _mask(listed, nodes, what)
    if len(listed) != len(nodes):
        raise ValueError(f"{what} has {len(listed):,} flags for {len(nodes):,} nodes")
    return np.array(listed, np.bool_)


def check_sides(
    is_feature: Mask, nodes: Nodes, source: Indices, target: Indices, counts: Mask
) -> None:
    """Refuse a link within one side, among the edges that count."""
    within = (is_feature[source] == is_feature[target]) & counts
    if within.any():
        edge = int(within.argmax())
        ends = "two features" if is_feature[source[edge]] else "two nodes that are not features"
        raise ValueError(
            f"link {nodes.show_link(source[edge], target[edge])} joins {ends}. "
            "With features=, every link must run between the two sides."
        )


def _marked_by(attribute: str, adapter: Adapter, nodes: Nodes) -> Mask:
    values = adapter.node_values(attribute)
    if not values:
        raise ValueError(
            f"features={attribute!r}, but no node has that attribute. "
            f"The nodes' attributes are: {listing(adapter.node_attributes())}"
        )
    return _where_true(values, nodes, f"features={attribute!r}")


def _where_true(values: Mapping[Any, Any], nodes: Nodes, what: str) -> Mask:
    text = next((value for value in values.values() if isinstance(value, str) and value), None)
    if text is not None:
        raise ValueError(
            f"{what} must be true on the nodes that it picks and false elsewhere, but it "
            f"holds text such as {text!r}. Pass the nodes instead."
        )
    marked = [node for node, value in values.items() if not is_missing(value) and value]
    return _mask(marked, nodes, what)


def _mask(marked: list[Any], nodes: Nodes, what: str) -> Mask:
    mask = np.zeros(len(nodes), np.bool_)
    mask[nodes.positions_of(marked, what)] = True
    return mask
