import math

import pytest
from support.plain import flow_of

from multifocal.core.flow.markov_time import local_times, time_scaled

# Degrees 8, 1 (seven times), 2, 1.
BROOM = flow_of(10, [*((0, leaf) for leaf in range(1, 9)), (8, 9)])


@pytest.mark.parametrize(
    ("damping", "at_degree_1", "at_degree_2"),
    [
        (0, 8, 4),
        (1, 3, 3),
        (1 - 1e-13, 3, 3),
        (1 + 1e-13, 3, 3),
        (2, 7 / 8 / math.log(2), 7 / 8 / math.log(2)),
        (1e308, 1, 1),
        (math.inf, 1, 1),
    ],
)
def test_sparse_nodes_run_faster_than_the_hub(damping, at_degree_1, at_degree_2):
    times = local_times(BROOM, damping, 2.0).node / 2.0
    assert times[[0, 1, 8]] == pytest.approx([1, at_degree_1, at_degree_2], rel=1e-11)


def test_an_undirected_link_takes_the_shorter_time_of_its_ends():
    assert time_scaled(BROOM, 0, 1.0).link_flow / BROOM.link_flow == pytest.approx([1] * 8 + [4])
