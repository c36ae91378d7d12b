"""Small walks under every model, and their map equation with every pair of nodes spelled out."""

from collections import Counter
from dataclasses import replace

import numpy as np
from hypothesis import strategies as st
from support.plain import dampings, entropy, markov_times

from multifocal.core.flow.making import make_walk
from multifocal.core.flow.markov_time import time_scaled
from multifocal.core.flow.rules import Layers, Rules
from multifocal.core.network import merge_edges

KINDS = ("regularized", "bipartite", "recorded", "metadata", "states", "layers")


def network_of(size, links, directed, is_feature=None, self_loops=True):
    source, target, weight = np.array(links, dtype=float).T
    ends = source.astype(int), target.astype(int)
    return merge_edges(size, *ends, weight, directed, self_loops, is_feature)[0]


def random_walk_of(kind, size, seed):
    rng = np.random.default_rng(seed)
    directed = kind == "recorded" or (kind != "bipartite" and rng.random() < 0.5)
    ends = rng.integers(size, size=(rng.integers(size - 1, 2 * size), 2))
    is_feature, rules = None, Rules()

    def labels(count):
        return np.unique(rng.integers(count, size=size), return_inverse=True)[1].astype(np.int32)

    if kind in ("regularized", "bipartite"):
        rules = Rules(prior_strength=rng.choice([0.1, 1.0]), self_loops=rng.random() < 0.7)
    if kind == "bipartite":
        is_feature, ends = np.arange(size) % 2 == 1, ends % (size // 2) * 2 + [0, 1]
    elif kind == "recorded":
        rules = Rules(teleportation="recorded")
    elif kind == "states":
        rules = Rules(physical=labels(size // 2 + 1))
    elif kind == "layers":
        per_layer = (size + 2) // 3 + 1
        layer_of, physical = np.divmod(np.arange(size, dtype=np.int32), per_layer)
        ends[:, 1] = (layer_of[ends[:, 0]] * per_layer + ends[:, 1] % per_layer).clip(max=size - 1)
        limit = [None, None, (1, 1), (0, 1)][rng.integers(4)]
        layers = Layers(layer_of, rng.choice([0.15, 0.6, 1.0]), limit, rng.random() < 0.3)
        rules = Rules(physical=physical, layers=layers)
    if kind == "metadata" or rng.random() < 0.2:
        rules = replace(rules, metadata=labels(3), metadata_rate=rng.choice([0.3, 1.0]))
    links = np.column_stack([ends, rng.choice([1.0, 1.0, 0.3, 4.0], len(ends))])
    return make_walk(network_of(size, links, directed, is_feature), rules)


def scaled_walks(most_nodes=10):
    walks = st.builds(
        random_walk_of, st.sampled_from(KINDS), st.integers(4, most_nodes), st.integers(0, 10**6)
    )
    return st.builds(time_scaled, walks, dampings, markov_times)


def flow_between(walk):
    """The matrix of time-scaled flow, from what the walk says of links, jumps and ports."""
    network, relaxing, size = walk.network, walk.relaxing, walk.network.num_nodes

    def matrix(values):
        cells = np.zeros((size, size))
        cells[network.source, network.target] = values
        return cells if network.directed else np.maximum(cells, cells.T)

    if relaxing is None:
        flow = matrix(walk.link_flow)
    else:
        timed = matrix(network.weight * relaxing.link_time)
        to_port = np.zeros((size, size))
        to_port[relaxing.state, relaxing.port] = relaxing.flow
        through = to_port[:, relaxing.port_of] * relaxing.share_per_weight
        flow = (np.diag(relaxing.own_per_weight) + through) @ timed
    if walk.jump_flow is not None:
        sides = network.is_feature
        allowed = 1 if sides is None else sides[:, None] != sides
        flow = flow + np.outer(walk.jump_flow, walk.jumps.landing) * allowed
    return flow


def spelled_codelength(walk, paths, flow=None):
    flow, rules = flow_between(walk) if flow is None else flow, walk.rules
    modules = {path[:depth] for path in paths for depth in range(len(path) + 1)}
    words, bits = {module: [] for module in modules}, 0.0
    for module in modules - {()}:
        inside = np.array([path[: len(module)] == module for path in paths])
        words[module].append(flow[inside][:, ~inside].sum())
        words[module[:-1]].append(flow[~inside][:, inside].sum())

    def rates(module, label_of):
        totals = Counter()
        for path, label, rate in zip(paths, label_of, walk.node_flow, strict=True):
            totals[label] += rate * (path == module)
        return list(totals.values())

    for module in set(paths):
        words[module] += rates(
            module, range(len(paths)) if rules.physical is None else rules.physical
        )
        if rules.metadata is not None:
            bits += rules.metadata_rate * entropy(rates(module, rules.metadata))
    return bits + sum(map(entropy, words.values()))
