from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multifocal.core.network import merge_edges
from multifocal.core.rewiring import rewired


def network_of(links, size, directed=False, is_feature=None, weights=None):
    source, target = np.array(links).T
    return merge_edges(size, source, target, weights, directed, True, is_feature)[0]


def links_of(network):
    return list(zip(network.source.tolist(), network.target.tolist(), strict=True))


def kept(network):
    links = links_of(network)
    if not network.directed:
        links += [(v, u) for u, v in links if u != v]
    ends = Counter((u, u == v, (v, u) in links) for u, v in links), Counter(v for _, v in links)
    return ends, sorted(network.weight.tolist())


@given(
    st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)), min_size=1, max_size=60),
    st.sampled_from(["undirected", "directed", "bipartite"]),
    st.integers(0, 2**62),
)
def test_degrees_sides_loops_and_weights_are_kept(links, kind, seed):
    links, is_feature = sorted(links), None
    if kind == "bipartite":
        links, is_feature = [(2 * u, 2 * v + 1) for u, v in links], np.arange(24) % 2 == 1
    network = network_of(links, 24, kind == "directed", is_feature, np.arange(1.0, len(links) + 1))
    copy = rewired(network, seed)
    assert kept(copy)[0] == kept(network)[0]
    assert np.divide(kept(copy)[1], copy.weight.max()) == pytest.approx(
        np.divide(kept(network)[1], network.weight.max())
    )
    if is_feature is not None:
        assert (is_feature[copy.source] != is_feature[copy.target]).all()


def test_all_graphs_with_these_degrees_are_about_as_likely():
    # Six nodes of degree 1 can be paired in 15 ways.
    network = network_of([(0, 1), (2, 3), (4, 5)], 6)
    seen = Counter(tuple(links_of(rewired(network, seed))) for seed in range(900))
    assert len(seen) == 15
    assert 35 < min(seen.values()) <= max(seen.values()) < 90
