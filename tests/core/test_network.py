import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multifocal.core.network import MAX_LINKS, MAX_NODES, check_size, merge_edges

edges = st.lists(
    st.tuples(st.integers(0, 4), st.integers(0, 4), st.sampled_from([0.0, 0.1, 0.7, 1.0, 3.0])),
    min_size=1,
    max_size=25,
)


def merged(edges, directed, self_loops=True):
    source, target, weight = map(np.array, zip(*edges, strict=True))
    return merge_edges(5, source, target, weight, directed, self_loops)


@given(edges, st.booleans(), st.booleans())
def test_parallel_edges_add_up_and_each_knows_its_link(edges, directed, self_loops):
    network, link_of_edge = merged(edges, directed, self_loops)
    links = list(zip(network.source.tolist(), network.target.tolist(), strict=True))
    expected = Counter()
    for (u, v, weight), link in zip(edges, link_of_edge, strict=True):
        if weight == 0 or (u == v and not self_loops):
            assert link == -1
        else:
            assert links[link] == ((u, v) if directed else (min(u, v), max(u, v)))
            expected[links[link]] += weight
    assert links == sorted(expected)
    shares = [expected[link] / expected.total() for link in links]
    assert network.weight / (network.weight.sum() or 1) == pytest.approx(shares)


@given(edges, st.booleans(), st.integers())
def test_the_order_of_edges_changes_no_bit(edges, directed, seed):
    shuffled = random.Random(seed).sample(edges, len(edges))
    assert list(merged(edges, directed)[0].weight) == list(merged(shuffled, directed)[0].weight)


@pytest.mark.parametrize("size", [(MAX_NODES + 1, 0), (2, MAX_LINKS + 1)])
def test_a_network_past_the_indices_is_refused(size):
    with pytest.raises(ValueError, match="32-bit"):
        check_size(*size)
