import networkx as nx
import pytest

import multifocal as mf
from multifocal.viewer.scene.colours import PALETTE, community_colours
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.subject import subject_of


def frame(G, groups, before=None):
    return Frame.of(subject_of(G, groups, {}).results[0], before)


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
