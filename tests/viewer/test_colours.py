import networkx as nx
import numpy as np
import pytest

import multifocal as mf
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.palette import PALETTE
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.subject import subject_of


def frame(G, groups, before=None):
    (result,) = subject_of(G, groups, {}).results
    return Frame.of(result, Scene(result).colourer, before)


def community_colours(result, **options):
    return mf.view(result, **options).community_colours()


def node_colours(frame):
    return frame.colouring.colour[frame.colouring.community].tolist()


@pytest.mark.parametrize(
    "G",
    [
        nx.grid_2d_graph(30, 30),
        nx.planted_partition_graph(16, 15, 0.9, 0.02, seed=0),
        nx.ring_of_cliques(50, 4),
    ],
)
def test_adjacent_communities_differ(G):
    result = mf.community_vmt(G, attribute=None)
    colours, community = community_colours(result), result.to_dict()
    assert len(result) > 10
    for u, v in G.edges:
        assert (colours[community[u]] == colours[community[v]]) == (community[u] == community[v])


@pytest.mark.parametrize("seed", range(5))
def test_communities_that_touch_on_the_page_differ_without_a_link(seed):
    """A grid of separate pairs, which are numbered in no order."""
    cells = [divmod(cell, 12) for cell in np.random.default_rng(seed).permutation(144).tolist()]
    G = nx.Graph([((*cell, 0), (*cell, 1)) for cell in cells])
    nx.set_edge_attributes(G, {edge: 200 - rank for rank, edge in enumerate(G.edges)}, "weight")
    result = mf.community_vmt(G)
    colours = community_colours(result, pos={(x, y, end): (x + end / 2, y) for x, y, end in G})
    colour = {node[:2]: colours[community] for node, community in result.to_dict().items()}
    assert all(colour[u] != colour[v] for u, v in nx.grid_2d_graph(12, 12).edges)


def test_a_few_communities_each_have_a_colour_and_unlinked_nodes_are_grey():
    G = nx.ring_of_cliques(9, 5)
    G.add_node(99)
    assert community_colours(mf.community_vmt(G)) == [*PALETTE[:9], PALETTE[-1]]


def test_colours_stay_with_the_larger_part_when_numbers_change():
    G = nx.cycle_graph(12)
    first = frame(G, [range(6), range(6, 10), range(10, 12)])
    second = frame(G, [[0], range(1, 3), range(3, 6), range(6, 12)], first)
    before, after = node_colours(first), node_colours(second)
    assert after[3:10] == before[3:10]
    assert len(set(after)) == 4


def test_a_modules_largest_submodule_has_its_colour():
    paths = {node: (node // 6, node % 6 < 2) for node in range(12)}
    top, finest = (
        colour[community] for community, colour in frame(nx.cycle_graph(12), paths).levels
    )
    assert (top == finest).tolist() == [node % 6 >= 2 for node in range(12)]
