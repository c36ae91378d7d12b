"""The one way from a user's graph to a problem."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import EdgeList, Graph
from multifocal.adapters.layers import LayeredAdapter
from multifocal.adapters.order import NodeOrder
from multifocal.adapters.sides import check_sides
from multifocal.adapters.state_labels import StateLabels
from multifocal.core.network import merge_edges
from multifocal.options import Model
from multifocal.problem.attributes import NodeAttributes
from multifocal.problem.flow_models import with_flow_model
from multifocal.problem.layer_attributes import LayerAttributes
from multifocal.problem.problem import Problem
from multifocal.problem.states import States


def read_problem(G: Graph, model: Model) -> Problem:
    """Read a graph under checked options, ready for any number of searches."""
    adapter = adapter_for(G, model)
    problem = problem_of(adapter.read(model), model, NodeAttributes(None, {}))
    if isinstance(adapter, LayeredAdapter):
        problem = replace(problem, attributes=LayerAttributes.of_layers(adapter))
    else:
        problem = replace(problem, attributes=NodeAttributes.of(G, problem.edges))
    return with_flow_model(problem, adapter)


def problem_of(edges: EdgeList, model: Model, attributes: NodeAttributes) -> Problem:
    nodes, is_feature = NodeOrder(edges.nodes), edges.is_feature
    if is_feature is not None:
        counts = (edges.weight > 0) & ((edges.source != edges.target) | model["self_loops"])
        check_sides(is_feature, edges.nodes, edges.source, edges.target, counts)
    equal_weights = edges.weight.strides == (0,) and edges.weight[:1].all()
    network, link_of_edge = merge_edges(
        len(nodes),
        nodes.numbers_at(edges.source),
        nodes.numbers_at(edges.target),
        None if equal_weights else edges.weight,
        edges.directed,
        model["self_loops"],
        None if is_feature is None else nodes.inward(is_feature),
    )
    states = None
    if isinstance(labels := edges.nodes.labels, StateLabels):
        states = States.in_layers(labels.at(nodes.inward(np.arange(len(nodes)))))
    # A matrix's edges are the links already, and a second copy would only take memory.
    if (
        np.array_equal(edges.source, network.source)
        and np.array_equal(edges.target, network.target)
        and np.array_equal(link_of_edge, np.arange(len(link_of_edge), dtype=np.int32))
    ):
        edges = replace(edges, source=network.source, target=network.target)
        return Problem(model, edges, nodes, attributes, network, None, states=states)
    return Problem(model, edges, nodes, attributes, network, link_of_edge, states=states)
