import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import multifocal as mf


@given(st.lists(st.lists(st.integers(0, 3), max_size=6).map(tuple)), st.integers(1, 3))
def test_a_link_counts_the_steps_between_two_states(paths, order):
    paths.append((0, 1, 2, 3))
    expected = Counter(
        (path[end - order : end], path[end - order + 1 : end + 1])
        for path in paths
        for end in range(order, len(path))
    )
    for form in (paths, map(iter, paths), Counter(paths)):
        graph = mf.memory_network(form, order)
        assert nx.get_edge_attributes(graph, "weight") == expected
        assert all(node == state[-1] for state, node in graph.nodes(data="physical"))


def test_memory_shows_the_overlap_at_a_hub():
    graph = mf.memory_network([list("habhab"), list("hcdhcd")] + [list("habha")] * 2)
    result = graph.community_vmt(teleportation="none")
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert each.shares()["h"] == pytest.approx({0: 0.75, 1: 0.25})
        assert each.to_pandas()["physical"].tolist() == [state[-1] for state in graph]
    assert set(graph.community_vmt(physical=False).shares()) == set(graph)


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        ("paths.txt", "sequences of nodes"),
        (["a,b,c"], "Split a line"),
        ([[1, 2]], "needs paths of 3 nodes"),
        (np.array([[1, 2, 3], [1, 2, np.nan]]), "path 1 has a missing node"),
        ({(1, 2, 3): -1}, "at least 0"),
    ],
)
def test_what_is_no_paths_is_refused(paths, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.memory_network(paths)
