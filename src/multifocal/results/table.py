"""Communities as data: a row for each, and the graph that they form."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from multifocal.checks import is_missing
from multifocal.core.arrays import Floats, Indices, Integers
from multifocal.core.objective.map_equation import module_flows
from multifocal.core.tree import flat_tree
from multifocal.problem.node_values import NodeValues, node_values
from multifocal.problem.problem import Problem
from multifocal.results.aggregates import flow_between, main_category, top_nodes, whole_link_flow
from multifocal.results.columns import as_index, import_pandas
from multifocal.results.found import Found
from multifocal.results.switching import Switching

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

TOP_NODES = 5


def community_table(found: Found, names: NodeValues | None) -> pd.DataFrame:
    columns = _columns(found, names)
    table = import_pandas().DataFrame(columns | {"name": as_index(columns["name"])})
    return table.rename_axis("community")


def community_graph(found: Found, names: NodeValues | None) -> nx.Graph:
    import networkx as nx

    walk, community, time = found.problem.walk, found.community, found.times.link
    network, columns = walk.network, _columns(found, names)
    G = nx.DiGraph() if network.directed else nx.Graph()
    rows = zip(*columns.values(), strict=True)
    G.add_nodes_from(enumerate(dict(zip(columns, row, strict=True)) for row in rows))
    flow = whole_link_flow(walk)
    if switching := Switching.of(walk):
        steps = switching.regrouped(community, network.source, network.target, flow, time)
    else:
        steps = community.take(network.source), community.take(network.target), flow * time
    links = flow_between(*steps, found.count, network.directed)
    cells = (column.tolist() for column in (links.row, links.col, links.data))
    G.add_weighted_edges_from(zip(*cells, strict=True), weight="flow")
    return G


def leading_nodes(found: Found, most: int, count: int) -> list[list[Any]]:
    """Return the most visited nodes of the first communities, as their user knows them."""
    problem, community = found.problem, found.community
    flow, names = problem.walk.node_flow, problem.nodes.names
    if (states := problem.states) is not None:
        # A node's states in one community count as one.
        size = max(len(states.nodes), 1)
        keys, pair = np.unique(
            community.astype(np.int64) * size + states.physical, return_inverse=True
        )
        community, physical = np.divmod(keys, size)
        flow = np.bincount(pair, flow).astype(np.float64)
        tops = top_nodes(community, flow, np.ones(len(keys), np.bool_), most, count)
        return [[states.nodes[physical[at]] for at in pairs] for pairs in tops]
    shown = np.ones(len(community), np.bool_)
    if (is_feature := problem.network.is_feature) is not None:
        # No visit to a feature is recorded, so they only stand in where there is nothing else.
        shown = ~is_feature | (np.bincount(community, ~is_feature) == 0)[community]
    tops = top_nodes(community, flow, shown, most, count)
    return [list(map(names.__getitem__, nodes)) for nodes in tops]


def numbered_names(problem: Problem, names: NodeValues) -> tuple[Indices, list[Any]]:
    """Return the number of each node's value, -1 for none, and what each number stands for."""
    given = node_values(problem, names, "names")
    number: dict[Any, int] = {}
    values = given.tolist() if isinstance(given, np.ndarray) else given
    try:
        numbers = [-1 if is_missing(v) else number.setdefault(v, len(number)) for v in values]
    except TypeError as error:
        raise TypeError(f"names must give each node one value, such as a text: {error}") from None
    return np.array(numbers, np.int32), list(number)


def main_names(
    community: Integers, flow: Floats, number: Integers, values: list[Any], otherwise: list[Any]
) -> list[Any]:
    """Name each community by the value that has most of its flow, if any node has one."""
    main = main_category(community, number, flow)[: len(otherwise)].tolist()
    return [name if at < 0 else values[at] for at, name in zip(main, otherwise, strict=True)]


def _columns(found: Found, names: NodeValues | None) -> dict[str, list[Any]]:
    problem, community = found.problem, found.community
    tops = leading_nodes(found, TOP_NODES, found.count)
    name = [nodes[0] for nodes in tops]
    if names is not None:
        name = main_names(community, problem.walk.node_flow, *numbered_names(problem, names), name)
    flows = module_flows(found.task.scaled(problem.walk), flat_tree(community))
    return {
        "name": name,
        "size": np.bincount(community).tolist(),
        "flow": flows.flow.tolist(),
        "enter": flows.enter.tolist(),
        "exit": flows.exit.tolist(),
        "top_nodes": tops,
    }
