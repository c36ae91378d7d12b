"""A result depends on the network, and not on how its graph was built."""

import datetime

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.graphs import FORMS, to_igraph, to_networkx

import multifocal as mf

LABELLINGS = [
    lambda node: node,
    lambda node: 10**12 * (5 - node),
    lambda node: 10**30 - node,
    lambda node: f"node {node}",
    lambda node: (node % 3, str(node) if node % 2 else node),
    lambda node: frozenset({node, node + 1}),
    lambda node: datetime.date(2000, 1, 1 + node),
    lambda node: [np.int64(node), str(node), (node,), node + 0.5, node][node % 5],
]


@st.composite
def networks(draw, weights=(1, 1, 0.1, 0.7, 3, 0)):
    size = draw(st.integers(1, 16))
    node = st.integers(0, size - 1)
    link = st.tuples(node, node, st.sampled_from(weights))
    return size, draw(st.lists(link, min_size=size, max_size=40)), draw(st.booleans())


searches = st.fixed_dictionaries(
    {
        "hierarchical": st.booleans(),
        "damping": st.sampled_from(["auto", 0, 1]),
        "self_loops": st.booleans(),
        "seed": st.integers(0, 9),
        "num_trials": st.just(1),
    }
)
shuffles = st.randoms(use_true_random=True)


def shuffled(items, random):
    return random.sample(list(items), len(items))


def reordered(links, directed, random):
    return [
        (u, v, weight) if directed or random.random() < 0.5 else (v, u, weight)
        for u, v, weight in shuffled(links, random)
    ]


def by_label(result, labels):
    found = zip(result.membership, result.paths, result.flow.node_flow, strict=True)
    return dict(zip(labels, found, strict=True)), result.codelength


@settings(max_examples=150)
@given(networks(), searches, st.sampled_from(LABELLINGS), shuffles)
def test_the_order_of_nodes_and_links_doesnt_matter(network, options, label, random):
    size, links, directed = network
    outcomes = []
    for _ in range(2):
        graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
        labels = list(map(label, range(size)))
        graph.add_nodes_from(shuffled(labels, random))
        for u, v, weight in reordered(links, directed, random):
            graph.add_edge(labels[u], labels[v], weight=weight)
        result = graph.community_vmt(**options)
        assert dict(graph.nodes(data="community_vmt")) == result.to_dict()
        outcomes.append(by_label(result, result.nodes))
    assert outcomes[0] == outcomes[1]


@settings(max_examples=50)
@given(networks(), searches, shuffles)
def test_igraphs_names_count_as_labels(network, options, random):
    size, links, directed = network
    named = igraph.Graph(directed=directed)
    named.add_vertices(shuffled([str(node) for node in range(size)], random))
    for u, v, weight in reordered(links, directed, random):
        named.add_edge(str(u), str(v), weight=weight)
    expected = nx.relabel_nodes(to_networkx(*network), str).community_vmt(**options)
    result = named.community_vmt(**options)
    assert by_label(result, named.vs["name"]) == by_label(expected, expected.nodes)


@settings(max_examples=50)
@given(networks(weights=(1, 2, 4, 0)), searches)
def test_every_form_of_a_network_has_the_same_flow_and_codelength(network, options):
    model = {"directed": network[2], "damping": 0.5, "self_loops": options["self_loops"]}
    result = to_igraph(*network).community_vmt(**options | model)
    for form in FORMS:
        graph = form(*network)
        assert mf.flow(graph, **model).node_flow == pytest.approx(result.flow.node_flow)
        assert mf.codelength(graph, result) == pytest.approx(result.codelength, abs=1e-9)


@settings(max_examples=50)
@given(networks(), searches, st.integers(-1000, 1000))
def test_the_scale_of_weights_doesnt_matter(network, options, exponent):
    size, links, directed = network
    scaled = [(u, v, weight * 2.0**exponent) for u, v, weight in links]
    first, second = (
        to_igraph(size, each, directed).community_vmt(**options) for each in (links, scaled)
    )
    assert (first.paths, first.codelength) == (second.paths, second.codelength)


@settings(max_examples=100)
@given(networks(), searches)
def test_every_level_is_a_partition_within_components_by_falling_flow(network, options):
    graph = to_networkx(*network)
    result = graph.community_vmt(**options)
    linked = nx.empty_graph(network[0])
    linked.add_edges_from((u, v) for u, v, weight in network[1] if weight)
    components = list(nx.connected_components(linked))
    model = {"damping": result.damping, "self_loops": options["self_loops"]}
    assert result.codelength <= mf.codelength(graph, components, **model) + 1e-9
    for level in range(1, result.depth + 1):
        communities = result.at_level(level)
        assert nx.community.is_partition(graph, communities)
        assert all(any(each <= component for component in components) for each in communities)
        flows = [result.flow.node_flow[list(each)].sum() for each in communities]
        assert (np.diff(flows) <= 1e-6).all()
