import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.plain import flow_of, flows

from multifocal.core.flow.making import make_walk
from multifocal.core.flow.rules import Rules


@given(flows().filter(lambda flow: flow.network.directed), st.sampled_from([0.01, 0.15, 0.9]))
def test_directed_flow_solves_the_pagerank_equations(flow, teleportation):
    network, size = flow.network, flow.network.num_nodes
    weights = np.zeros((size, size))
    weights[network.source, network.target] = network.weight
    strength = weights.sum(axis=1)
    steps = weights / np.where(strength > 0, strength, 1)[:, None]
    rank = np.linalg.solve(np.eye(size) - (1 - teleportation) * steps.T, strength)
    expected = rank[:, None] * steps
    expected /= expected.sum()

    found = make_walk(network, Rules(teleportation))
    assert found.link_flow == pytest.approx(expected[network.source, network.target], abs=1e-9)
    assert found.node_flow == pytest.approx(expected.sum(axis=0), abs=1e-9)


def test_an_undirected_self_loop_counts_once():
    flow = flow_of(3, [(0, 0, 2), (0, 1, 1)])
    assert flow.node_flow == pytest.approx([3 / 4, 1 / 4, 0])
    assert flow.link_flow == pytest.approx([2 / 4, 1 / 4])


@pytest.mark.parametrize("step", [1, -1])
def test_a_long_directed_cycle_settles(step):
    size, stay = 200, 0.85
    links = [(node, (node + step) % size, 50 if node == 0 else 1) for node in range(size)]
    # The walker lands 50 times as often on node 0, and that surplus fades along the cycle.
    steps_from_0 = np.arange(size) * step % size
    rank = 1 / (1 - stay) + 49 * stay**steps_from_0 / (1 - stay**size)
    assert flow_of(size, links, True).link_flow == pytest.approx(rank / rank.sum(), abs=1e-10)
