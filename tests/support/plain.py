"""The map equation written plainly and slowly, and small flows to try the core on."""

import math
from collections import Counter

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from multifocal.core.context import Context
from multifocal.core.flow.making import make_walk
from multifocal.core.flow.markov_time import time_scaled
from multifocal.core.flow.rules import Rules
from multifocal.core.network import merge_edges
from multifocal.core.tree import paths_of, tree_from_paths


def entropy(rates):
    """The bits that a codebook with these rates of use costs for each step of the walk."""
    total = sum(rates)
    return -sum(rate * math.log2(rate / total) for rate in rates if rate > 0)


def plain_codelength(flow, paths):
    """One codebook for each module, with a word for its exit and one for each of its children."""
    network = flow.network
    arcs = list(zip(network.source, network.target, flow.link_flow, strict=True))
    if not network.directed:
        arcs += [(head, tail, rate) for tail, head, rate in arcs]
    above = [{path[:depth] for depth in range(len(path) + 1)} for path in paths]
    enter, leave = Counter(), Counter()
    for tail, head, rate in arcs:
        leave.update(dict.fromkeys(above[tail] - above[head], rate))
        enter.update(dict.fromkeys(above[head] - above[tail], rate))
    words = {module: [leave[module]] for module in set().union(*above)}
    for module in words.keys() - {()}:
        words[module[:-1]].append(enter[module])
    for path, rate in zip(paths, flow.node_flow, strict=True):
        words[path].append(rate)
    return sum(map(entropy, words.values()))


def flat(labels):
    return [(label,) for label in labels]


def paths_in(tree):
    return [tuple(step for step in row if step >= 0) for row in paths_of(tree).tolist()]


def tree_of(paths):
    depth = max(map(len, paths))
    return tree_from_paths(np.array([[*path, *[-1] * (depth - len(path))] for path in paths]))


def graph_of(network):
    graph = nx.empty_graph(network.num_nodes)
    graph.add_edges_from(zip(network.source.tolist(), network.target.tolist(), strict=True))
    return graph


def flow_of(size, links, directed=False):
    source, target, *weight = np.array(links, dtype=float).T
    weight = weight[0] if weight else None
    network, _ = merge_edges(size, source.astype(int), target.astype(int), weight, directed)
    return make_walk(network, Rules())


def context(seed=0, thorough=True):
    return Context(seed, thorough, lambda: None)


dampings = st.sampled_from([math.inf, 0.0, 1.0, 2.0])
markov_times = st.sampled_from([1.0, 0.5, 2.0])
seeds = st.integers(0, 1000)


@st.composite
def flows(draw, most_nodes=12):
    """Weighted, with self-loops, parallel links and isolated nodes, directed or not."""
    size = draw(st.integers(2, most_nodes))
    node = st.integers(0, size - 1)
    link = st.tuples(node, node, st.sampled_from([1.0, 1.0, 0.3, 4.0]))
    links = draw(st.lists(link, min_size=size - 1, max_size=3 * size))
    return flow_of(size, links, draw(st.booleans()))


def scaled_flows(most_nodes=12):
    return st.builds(time_scaled, flows(most_nodes), dampings, markov_times)


@st.composite
def paths_for(draw, size):
    """A tree whose branches differ in depth."""
    paths = draw(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=size, max_size=size))
    depth_of_branch = draw(st.tuples(*[st.integers(1, 3)] * 3))
    return [path[: depth_of_branch[path[0]]] for path in paths]
