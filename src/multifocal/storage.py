"""The form in which results are pickled.

Later releases must open what this one stores. So a pickle names nothing of ours but the `restore_`
functions below, whose names and module never change, and holds only built-in values, arrays and
the user's own objects. It is in the graph's order of nodes, and has every option's value, so it
depends neither on the core's order nor on a default. To store more, raise `VERSION`, go on reading
every earlier one, and add its samples to the tests.
"""

from __future__ import annotations

import copyreg
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import chain
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import EdgeList, Nodes
from multifocal.adapters.igraph_ids import vertex_labels
from multifocal.adapters.igraph_snapshot import Contents, IgraphSnapshot
from multifocal.adapters.known_attributes import (
    IDS_KEY,
    NAME_ATTRIBUTES,
    POSITION_ATTRIBUTES,
    STATE_IDS,
)
from multifocal.adapters.state_labels import StateLabels
from multifocal.checks import is_missing
from multifocal.core.search.task import Reasons, Task
from multifocal.core.tree import Tree
from multifocal.options import OPTIONS, checked_model
from multifocal.problem.attributes import NodeAttributes
from multifocal.problem.geometry import Lines
from multifocal.problem.layer_attributes import LayerAttributes
from multifocal.problem.problem import Problem
from multifocal.problem.reading import problem_of
from multifocal.problem.states import States
from multifocal.results.building import wrapped
from multifocal.results.communities import Communities
from multifocal.results.flow import Flow
from multifocal.results.found import Found

VERSION = 3

State = dict[str, Any]

# Version 2 held only the options that the user gave. These were the others' values.
_VERSION_2_DEFAULTS = {
    "weight": "weight",
    "variable": True,
    "damping": "auto",
    "markov_time": 1.0,
    "directed": None,
    "self_loops": True,
    "teleportation_probability": 0.15,
    "features": None,
    "regularized": False,
    "teleportation": "unrecorded",
}
_NODE_VALUES = ("teleport_to", "metadata")


def reduce_problem(problem: Problem) -> tuple[Any, ...]:
    edges, model = problem.edges, problem.model
    options = {name: value for name, value in model.items() if name in OPTIONS}
    # Functions and iterators don't pickle, and what they gave is in the arrays.
    for name in ("weight", "features", *_NODE_VALUES, "physical"):
        if not isinstance(options[name], str | int | None):
            options[name] = ()
    geometry = None if edges.kind == "igraph" else problem.geometry
    labels, layers, physical = edges.nodes.labels, None, None
    if isinstance(labels, StateLabels):
        layers = labels.layers, labels.physical, labels.layer
        labels = labels.nodes
    elif (states := problem.states) is not None:
        physical = states.nodes, problem.nodes.outward(states.physical)
    arrays = {name: getattr(problem, name) for name in _NODE_VALUES}
    state = {
        "kind": edges.kind,
        "labels": labels,
        "layers": layers,
        "physical": physical,
        "node_values": {k: problem.nodes.outward(v) for k, v in arrays.items() if v is not None},
        "names": edges.nodes.names,
        "origins": edges.nodes.origins,
        "source": edges.source,
        "target": edges.target,
        "weight": edges.weight[:1].copy() if edges.weight.strides == (0,) else edges.weight,
        "weighted_by": edges.weighted_by,
        "directed": edges.directed,
        "is_feature": edges.is_feature,
        "options": options,
        "given": sorted(model["given"]),
        "kept": _kept_attributes(problem, labels),
        "crs": problem.crs,
        "geometry": geometry and tuple(geometry),
        "igraph": problem.attributes.source.contents() if edges.kind == "igraph" else None,
    }
    return restore_prepared, (VERSION, state)


def _kept_attributes(problem: Problem, labels: Sequence[Any]) -> dict[str, Sequence[Any]]:
    """Return the node attributes without which a result would be drawn or written differently."""
    kept, own = {}, problem.attributes
    column = own.physical_column if isinstance(own, LayerAttributes) else own.column
    drawn_by = () if problem.edges.kind == "igraph" else (*POSITION_ATTRIBUTES, NAME_ATTRIBUTES)
    for name in dict.fromkeys(chain([IDS_KEY], STATE_IDS, *drawn_by)):
        values = column(name, labels)
        if values and name in NAME_ATTRIBUTES:  # they may be any objects, which needn't pickle
            values = [None if is_missing(value) else str(value) for value in values]
        if values:
            kept[name] = values
    return kept


def restore_prepared(version: int, state: State) -> Problem:
    check_version(version)
    labels, source, weight = state["labels"], state["source"], state["weight"]
    if state["kind"] == "igraph":
        labels = vertex_labels(len(labels), state["names"])
    layers = state.get("layers")
    edges = EdgeList(
        state["kind"],
        Nodes(StateLabels(labels, *layers) if layers else labels, state["names"], state["origins"]),
        source,
        state["target"],
        weight if len(weight) == len(source) else np.broadcast_to(weight[0], len(source)),
        state["weighted_by"],
        state["directed"],
        state["is_feature"],
    )
    model = checked_model(_VERSION_2_DEFAULTS | state["options"])
    model["given"] = frozenset(state["options" if version == 2 else "given"])
    kept = {name: dict(zip(labels, values, strict=True)) for name, values in state["kept"].items()}
    attributes = (LayerAttributes if layers else NodeAttributes)(_snapshot(state, edges), kept)
    problem = problem_of(edges, model, attributes)
    inward, geometry = problem.nodes.inward, state.get("geometry")
    if physical := state.get("physical"):
        problem = replace(problem, states=States(physical[0], inward(physical[1])))
    arrays: State = {name: inward(each) for name, each in state.get("node_values", {}).items()}
    return replace(
        problem, kept_geometry=geometry and Lines(*geometry), kept_crs=state.get("crs"), **arrays
    )


def _snapshot(state: State, edges: EdgeList) -> IgraphSnapshot | None:
    if edges.kind != "igraph":
        return None
    if "igraph" in state:
        return IgraphSnapshot(edges, state["igraph"])
    # Version 2 held the graph itself, which may have changed between the search and the pickle.
    graph, names = state["graph"], edges.nodes.names
    on_vertices = {} if names is None else {"name": list(names)}
    bare = Contents(
        directed=graph.is_directed(), graph_attrs={}, vertex_attrs=on_vertices, edge_attrs={}
    )
    return IgraphSnapshot(edges, bare, graph)


def reduce_result(result: Communities) -> tuple[Any, ...]:
    found = result.found
    state = {
        "prepared": found.problem,
        "module_of": result.columns.finest,
        "parent": found.tree.parent,
        "codelength": found.codelength,
        "damping": found.task.damping,
        "markov_time": found.task.markov_time,
        "hierarchical": found.task.hierarchical,
        "min_size": found.task.min_size,
        "reasons": tuple(found.task.reasons),
        "level": found.level,
    }
    return restore_result, (VERSION, state)


def restore_result(version: int, state: State) -> Communities:
    check_version(version)
    problem = state["prepared"]
    tree = Tree(problem.nodes.inward(state["module_of"]), state["parent"])
    if version == 2:
        state = state | {"min_size": 1, "reasons": ("auto" if state["auto"] else "given", "given")}
    settings = (state[name] for name in ("damping", "markov_time", "hierarchical", "min_size"))
    task = replace(Task(*settings), reasons=Reasons(*state["reasons"]))
    return wrapped(Found(problem, tree, state["codelength"], task, state["level"]))


def reduce_flow(flow: Flow) -> tuple[Any, ...]:
    return restore_flow, (VERSION, {item.name: getattr(flow, item.name) for item in fields(flow)})


def restore_flow(version: int, state: State) -> Flow:
    check_version(version)
    return Flow(**state)


def check_version(version: int) -> None:
    if version > VERSION:
        raise ValueError("this was saved by a later release of multifocal: upgrade to open it")


copyreg.pickle(Problem, reduce_problem)
copyreg.pickle(Communities, reduce_result)
copyreg.pickle(Flow, reduce_flow)
