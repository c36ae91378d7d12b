"""The form in which results are pickled.

Later releases must open what this one stores. So a pickle names nothing of ours but the `restore_`
functions below, whose names and module never change, and holds only built-in values, arrays and
the user's own objects. It is in the graph's order of nodes, so it doesn't depend on the core's.
To store more, raise `VERSION`, and go on reading every earlier one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from itertools import chain
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import EdgeList, Nodes, is_missing
from multifocal.communities import Communities, Found, result_of
from multifocal.core.tree import Tree
from multifocal.flows import Flow
from multifocal.options import Model
from multifocal.prepared import NAME_ATTRIBUTES, POSITION_ATTRIBUTES, Prepared
from multifocal.trials import Task

VERSION = 2

State = dict[str, Any]


def reduce_prepared(prepared: Prepared) -> tuple[Any, ...]:
    edges, model = prepared.edges, prepared.model
    options = {name: getattr(model, name) for name in sorted(model.given)}
    # Functions and iterators don't pickle, and what they gave is in the arrays.
    if not isinstance(model.weight, str | None):
        options["weight"] = ()
    if not isinstance(model.features, str | None):
        options["features"] = ()
    state = {
        "kind": edges.kind,
        "labels": edges.nodes.labels,
        "names": edges.nodes.names,
        "origins": edges.nodes.origins,
        "source": edges.source,
        "target": edges.target,
        "weight": edges.weight[:1].copy() if edges.weight.strides == (0,) else edges.weight,
        "weighted_by": edges.weighted_by,
        "directed": edges.directed,
        "is_feature": edges.is_feature,
        "options": options,
        "kept": prepared.kept | _drawn_by(prepared),
        "graph": prepared.graph if edges.kind == "igraph" else None,
    }
    return restore_prepared, (VERSION, state)


def _drawn_by(prepared: Prepared) -> dict[str, Sequence[Any]]:
    """Return the node attributes without which a result would be drawn differently."""
    kept = {}
    for name in dict.fromkeys(chain(*POSITION_ATTRIBUTES, NAME_ATTRIBUTES)):
        values = prepared.node_values(name)
        if values and name in NAME_ATTRIBUTES:  # they may be any objects, which needn't pickle
            values = [None if is_missing(value) else str(value) for value in values]
        if values:
            kept[name] = values
    return kept


def restore_prepared(version: int, state: State) -> Prepared:
    check_version(version)
    source, weight = state["source"], state["weight"]
    edges = EdgeList(
        state["kind"],
        Nodes(state["labels"], state["names"], state.get("origins")),
        source,
        state["target"],
        weight if len(weight) == len(source) else np.broadcast_to(weight[0], len(source)),
        state["weighted_by"],
        state["directed"],
        state["is_feature"],
    )
    return Prepared(edges, Model.of(state["options"]), state["graph"], state["kept"])


def reduce_result(found: Found, level: int) -> tuple[Any, ...]:
    state = {
        "prepared": found.prepared,
        "module_of": found.finest,
        "parent": found.tree.parent,
        "codelength": found.codelength,
        "damping": found.task.damping,
        "markov_time": found.task.markov_time,
        "hierarchical": found.task.hierarchical,
        "auto": found.auto,
        "level": level,
    }
    return restore_result, (VERSION, state)


def restore_result(version: int, state: State) -> Communities:
    check_version(version)
    prepared = state["prepared"]
    tree = Tree(prepared.to_core_order(state["module_of"]), state["parent"])
    task = Task(state["damping"], state["markov_time"], state["hierarchical"])
    found = Found(prepared, tree, state["codelength"], task, state["auto"])
    return result_of(found, state["level"])


def reduce_flow(flow: Flow) -> tuple[Any, ...]:
    return restore_flow, (VERSION, {item.name: getattr(flow, item.name) for item in fields(flow)})


def restore_flow(version: int, state: State) -> Flow:
    check_version(version)
    return Flow(**state)


def check_version(version: int) -> None:
    if version > VERSION:
        raise ValueError("this was saved by a later release of multifocal: upgrade to open it")
