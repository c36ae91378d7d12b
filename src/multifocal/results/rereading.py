"""A graph, read under the model of a result that is to be scored or shown on it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from multifocal.adapters import adapter_for, column_options
from multifocal.adapters.columns import ENDS
from multifocal.adapters.edge_list import Graph
from multifocal.adapters.matching import matching_edges, matching_nodes
from multifocal.options import OPTIONS, checked_model
from multifocal.problem.node_values import OnNodes
from multifocal.problem.problem import Problem
from multifocal.problem.reading import read_problem
from multifocal.results.communities import Communities
from multifocal.results.found import Found


def read_like(partition: object, G: Graph, options: Mapping[str, Any]) -> Problem:
    """Read a graph. If the partition is a result, its model stands in for the defaults."""
    if isinstance(partition, Communities):
        options = _options_of(partition.found, G, options) | dict(options)
    return read_problem(G, checked_model(options))


def _options_of(found: Found, G: Graph, changed: Mapping[str, Any]) -> dict[str, Any]:
    model, edges, damping = found.problem.model, found.problem.edges, found.task.damping
    own = {
        name: value
        for name, value in model.items()
        if name in OPTIONS and (name in model["given"] or value != OPTIONS[name].default)
    }
    columns = column_options(G, model)
    own = {name: value for name, value in own.items() if name not in (*ENDS, "layer")} | columns
    own |= _node_values_of(found.problem)
    if changed.get("metadata", ()) is None:
        own.pop("metadata_rate", None)
    own["markov_time"] = found.task.markov_time
    if damping != math.inf:
        own |= {"variable": True, "damping": damping}
    else:
        own["variable"] = "damping" in changed or bool(changed.get("variable"))
    # Sequences may have been used up, changed or left out of a pickle, but the arrays have them.
    if "features" not in changed and not isinstance(model["features"], str | None):
        columns |= {end: changed[end] for end in (*ENDS, "layer") if end in changed}
        places = matching_nodes(edges.nodes, adapter_for(G, checked_model(columns)).nodes())
        own["features"] = [] if edges.is_feature is None else edges.is_feature[places]
    weight = model["weight"]
    if "weight" not in changed and not (isinstance(weight, str | int | None) or callable(weight)):
        own["weight"] = edges.weight[matching_edges(edges, model, G, "its weights")]
    return own


def _node_values_of(problem: Problem) -> dict[str, OnNodes]:
    """Return the node values as they were read, which this graph needn't have as attributes."""
    arrays: dict[str, Any] = {"teleport_to": problem.teleport_to, "metadata": problem.metadata}
    if (states := problem.states) is not None and states.layers is None:
        arrays["physical"] = np.fromiter(states.nodes, object)[states.physical]
    return {
        name: OnNodes(problem.edges.nodes, problem.nodes.outward(values))
        for name, values in arrays.items()
        if values is not None
    }
