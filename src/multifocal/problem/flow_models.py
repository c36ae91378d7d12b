"""The options that choose a flow model: which go together, and the node values that they name."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from multifocal.adapters.categories import Categories
from multifocal.adapters.edge_list import Adapter
from multifocal.adapters.known_attributes import PHYSICAL_KEY
from multifocal.adapters.layers import LayeredAdapter, LayerMapping
from multifocal.checks import is_missing, real_number
from multifocal.core.arrays import Floats, Indices
from multifocal.options import OPTIONS, Model
from multifocal.problem.node_values import node_values
from multifocal.problem.problem import Problem
from multifocal.problem.states import States

_TELEPORTING = ("teleportation", "teleport_to")


def with_flow_model(problem: Problem, adapter: Adapter) -> Problem:
    """Check the model against the network, and read the node values that it needs."""
    model, physical = problem.model, problem.model["physical"]
    if physical is None:
        parts = adapter.parts if isinstance(adapter, LayeredAdapter) else [adapter]
        physical = next(filter(None, (part.graph_value(PHYSICAL_KEY) for part in parts)), False)
    _check_combination(problem, has_physical=physical is not False)
    if not len(problem.nodes):
        return problem
    if physical is not False:
        problem = replace(problem, states=_states(problem, physical))
    if model["teleport_to"] is not None:
        problem = replace(problem, teleport_to=_landing(problem, model["teleport_to"]))
    if model["metadata"] is not None:
        problem = replace(problem, metadata=_categories(problem, model["metadata"], adapter))
    return problem


def _check_combination(problem: Problem, has_physical: bool) -> None:
    model, has_layers = problem.model, problem.edges.kind == "layers"

    def refuse(names: tuple[str, ...], cause: str) -> None:
        for name in names:
            if _is_set(model, name):
                raise ValueError(f"{name}= {cause}")

    if has_layers:
        if has_physical:
            raise ValueError("physical= is not defined for layers, which make their own states")
        refuse(("regularized", *_TELEPORTING), "is not defined for layers")
    else:
        refuse(
            ("relax_rate", "relax_limit", "relax_by"),
            "has no effect, as the network has no layers. Pass layer=, or a mapping of graphs.",
        )
    if has_physical:
        refuse(("regularized",), "is not defined for a network of states")
    if model["regularized"]:
        refuse(
            (*_TELEPORTING, "teleportation_probability"),
            "is not defined with regularized=, whose prior takes the place of teleportation",
        )
    if not problem.edges.directed:
        refuse(_TELEPORTING, "has no effect, as the network is undirected")
    if model["teleportation"] == "none":
        refuse(
            ("teleport_to", "teleportation_probability"), "has no effect with teleportation='none'"
        )
    if model["metadata"] is None:
        refuse(("metadata_rate",), "has no effect without metadata=")


def _is_set(model: Model, name: str) -> bool:
    """A rate is asked for even at its default: that is a sign of forgotten layers or metadata."""
    if name.endswith("_rate"):
        return name in model["given"]
    value, default = model.get(name), OPTIONS[name].default
    return value is not None and (default is None or value != default)


def _states(problem: Problem, given: Any) -> States:
    physical = Categories.of(node_values(problem, given, "physical"), "physical")
    if (missing := physical.missing()).any():
        state = problem.nodes.show(int(missing.argmax()))
        raise ValueError(f"physical= gives no node for the state {state}")
    return States(*physical.sorted())


def _landing(problem: Problem, given: Any) -> Floats:
    values = node_values(problem, given, "teleport_to")
    if isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype.kind in "biuf":
        landing = np.where(np.isnan(values), 0.0, values).astype(np.float64)
    else:
        landing = np.fromiter(map(_amount, values), np.float64, len(values))
    if (is_bad := (landing < 0) | np.isinf(landing)).any():
        node = int(is_bad.argmax())
        raise ValueError(
            f"teleport_to must be finite and at least 0, but node {problem.nodes.show(node)} has "
            f"{landing[node]:g}"
        )
    if not landing.any():
        raise ValueError("teleport_to is 0 on every node, so a jump has nowhere to land")
    return landing


def _amount(value: Any) -> float:
    if isinstance(value, bool | np.bool_):
        return float(value)
    return 0.0 if is_missing(value) else real_number("each value of teleport_to", value)


def _categories(problem: Problem, given: Any, adapter: Adapter) -> Indices:
    """Number the categories as they first appear in the inner order, the missing as one."""
    if isinstance(given, str) and isinstance(adapter, LayerMapping):
        given = adapter.node_values(given) or given  # a node's category may differ between layers
    categories = Categories.of(node_values(problem, given, "metadata"), "metadata")
    if (missing := categories.missing()).all():
        raise ValueError("metadata= has no effect, as it gives no node a category")
    places = np.where(missing, categories.places[missing.argmax()], categories.places)
    return np.unique(places, return_inverse=True)[1].astype(np.int32)
