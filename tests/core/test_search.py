"""What every result promises, with the shortcuts for large networks and without them."""

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st
from support.plain import (
    context,
    flat,
    flow_of,
    graph_of,
    paths_for,
    paths_in,
    plain_codelength,
    scaled_flows,
    seeds,
    tree_of,
)

from multifocal.core.search.steps import Search

contexts = st.builds(context, seeds, st.booleans())


def component_labels(flow):
    graph = graph_of(flow.network)
    return [min(nx.node_connected_component(graph, node)) for node in graph]


def searched(flow, context, hierarchical):
    search = Search(flow)
    tree = search.flat(search.sketch(context), context, context.thorough)
    return paths_in(search.multilevel(tree, context, 2) if hierarchical else tree)


def assert_every_module_pays(flow, paths):
    length = plain_codelength(flow, paths)
    for module in {path[:depth] for path in paths for depth in range(1, len(path))}:
        depth = len(module)
        dissolved = [
            (*path[: depth - 1], path[depth - 1 : depth + 1], *path[depth + 1 :])
            if path[:depth] == module
            else path
            for path in paths
        ]
        assert plain_codelength(flow, dissolved) > length


@given(scaled_flows(25), contexts, st.booleans())
def test_components_stay_apart_and_are_never_better(flow, context, hierarchical):
    paths, labels = searched(flow, context, hierarchical), component_labels(flow)
    tops = [path[0] for path in paths]
    assert len(set(zip(tops, labels, strict=True))) == len(set(tops))
    assert plain_codelength(flow, paths) <= plain_codelength(flow, flat(labels)) + 1e-12


@given(st.integers(20, 150), st.booleans(), contexts)
def test_every_module_of_a_deep_tree_pays(size, directed, context):
    graph = nx.random_labeled_tree(size, seed=size)
    flow = flow_of(size, [*graph.edges, *nx.path_graph(size // 4).edges], directed)
    assert_every_module_pays(flow, searched(flow, context, True))


@given(scaled_flows(20), contexts, st.integers(1, 3), st.data())
def test_a_search_is_never_worse_than_its_start(flow, context, rounds, data):
    drawn = data.draw(paths_for(flow.network.num_nodes))
    start = [
        (3 * label + path[0], *path[1:])
        for label, path in zip(component_labels(flow), drawn, strict=True)
    ]
    tree = paths_in(Search(flow).multilevel(tree_of(start), context, rounds))
    assert plain_codelength(flow, tree) <= plain_codelength(flow, start) + 1e-12
    assert_every_module_pays(flow, tree)
    finest = paths_in(Search(flow).flat_from(tree_of(start), context))
    assert plain_codelength(flow, finest) <= plain_codelength(flow, flat(start)) + 1e-12


@given(contexts, st.booleans())
def test_nodes_without_flow_follow_their_links(context, hierarchical):
    links = [(block + u, block + v) for block in (0, 5) for u in (0, 1, 2) for v in (3, 4)]
    assert searched(flow_of(10, links, True), context, hierarchical) == [(0,)] * 5 + [(1,)] * 5


@given(st.permutations([3, 4, 8]), contexts)
def test_the_top_level_divides_the_largest_component(rings, context):
    graph = nx.disjoint_union_all(nx.ring_of_cliques(count, 5) for count in rings)
    tops = [path[0] for path in searched(flow_of(len(graph), list(graph.edges)), context, True)]
    largest = max(nx.connected_components(graph), key=len)
    assert len({tops[node] for node in largest}) > 1
