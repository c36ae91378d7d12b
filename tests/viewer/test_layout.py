import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree, procrustes
from scipy.spatial.distance import pdist

import multifocal as mf
from multifocal.viewer.layout import _undirected
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.subject import subject_of


def positions(result):
    return result.found.problem.nodes.outward(Scene(result).position)


def laid_out(G, **options):
    return positions(mf.community_vmt(G, attribute=None, **options))


@pytest.mark.parametrize("length", [20, 2000])
def test_a_chain_looks_like_a_chain(length):
    position = laid_out(nx.path_graph(length))
    assert abs(np.corrcoef(position[:, 0], range(length))[0, 1]) > 0.99
    assert np.ptp(position[:, 1]) < 0.2 * np.ptp(position[:, 0])


@pytest.mark.parametrize("shape", [(15, 10), (60, 40)])
def test_a_grid_looks_like_a_map(shape):
    G = nx.grid_2d_graph(*shape)
    assert procrustes(np.array(list(G)), laid_out(G))[2] < 0.02


@pytest.mark.parametrize(("groups", "size"), [(6, 20), (40, 50)])
@pytest.mark.parametrize("hierarchical", [False, True])
def test_each_community_has_a_place_of_its_own(groups, size, hierarchical):
    G = nx.planted_partition_graph(groups, size, 10 / size, 2 / (groups * size), seed=1)
    position, planted = laid_out(G, hierarchical=hierarchical), np.array(list(G)) // size
    nearest = KDTree(position).query(position, k=4)[1]
    assert (planted[nearest] == planted[:, None]).mean() > 0.97


def test_a_sample_of_very_many_links_keeps_communities_and_components_together():
    random, planted = np.random.default_rng(0), np.arange(70_000) // 100
    source = np.tile(np.arange(70_000), 5)
    target = planted[source] * 100 + random.integers(100, size=len(source))
    # The last community hangs on one faint link.
    target[:69_900] = random.integers(69_900, size=69_900)
    links = sparse.lil_array(sparse.coo_array((np.ones(len(source)), (source, target))))
    links[0, 69_999] = 1e-6
    (result,) = subject_of(links + links.T, planted, {}).results
    position = positions(result)
    nearest = KDTree(position).query(position[::10], k=4)[1]
    assert (planted[nearest] == planted[::10, None]).mean() > 0.9
    sample = _undirected(result.found.problem.network, result.found.community)
    assert sample.nnz < 0.95 * (links + links.T).nnz
    assert connected_components(sample)[0] == 1


@pytest.mark.parametrize("G", [nx.karate_club_graph(), nx.barabasi_albert_graph(900, 2, seed=0)])
def test_the_layout_is_the_same_however_the_graph_was_built(G):
    backwards = nx.Graph(reversed(list(G.edges(data=True))))
    assert np.array_equal(laid_out(backwards), laid_out(G)[list(backwards)])


def test_components_keep_out_of_each_others_boxes():
    parts = [nx.cycle_graph(30), nx.star_graph(9), *[nx.path_graph(3)] * 120, nx.empty_graph(40)]
    G = nx.disjoint_union_all(parts)
    position = laid_out(G)
    for nodes in map(list, nx.connected_components(G)):
        low, high = position[nodes].min(axis=0), position[nodes].max(axis=0)
        assert ((position >= low) & (position <= high)).all(axis=1).sum() == len(nodes)
    assert 0.5 < np.divide(*np.ptp(position, axis=0)) < 3


@pytest.mark.parametrize(
    "G",
    [
        nx.star_graph(1500),
        nx.star_graph(70_000),
        nx.complete_bipartite_graph(3, 700),
        nx.balanced_tree(3, 6),
    ],
)
def test_nodes_with_the_same_neighbours_get_room(G):
    position = laid_out(G)
    assert np.median(KDTree(position).query(position, k=[2])[0]) > 0.4


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14), st.sampled_from([1, 1e-60, 1e9]))),
    st.sampled_from([nx.Graph, nx.DiGraph]),
)
def test_no_two_nodes_share_a_spot(links, kind):
    G = nx.empty_graph(2, kind)
    G.add_weighted_edges_from(links)
    assert pdist(laid_out(G)).min() > 0.2
