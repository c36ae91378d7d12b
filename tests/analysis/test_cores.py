from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import LinearConstraint, milp

from multifocal.analysis.significance import cores
from multifocal.analysis.significance.cores import find_core, support


def times_split(labels, nodes):
    return sum(len(set(run)) > 1 for run in labels[nodes].T.tolist())


def best_by_enumeration(labels, flow, spare):
    nodes = range(len(labels))
    subsets = (list(subset) for size in nodes for subset in combinations(nodes, size + 1))
    return max((flow[s].sum(), len(s)) for s in subsets if times_split(labels, s) <= spare)


def noisy_runs(seed, nodes, runs, noise):
    """Runs in which each node strays from community 0 at a rate of its own."""
    rng = np.random.default_rng(seed)
    strays = rng.random((nodes, runs)) < rng.uniform(0, noise, (nodes, 1))
    return strays * rng.integers(1, 3, (nodes, runs)), rng.integers(1, 9, nodes).astype(float)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.data(), st.integers(1, 7), st.integers(1, 12))
def test_any_small_core_is_the_one_that_enumeration_finds(data, nodes, runs):
    labels = data.draw(arrays(np.uint8, (nodes, runs), elements=st.integers(0, 2)))
    flow = data.draw(arrays(float, nodes, elements=st.integers(0, 4)))
    spare = data.draw(st.integers(0, runs - 1))
    members, proven = find_core(labels, flow, spare)
    assert proven
    assert times_split(labels, members) <= spare
    assert (flow[members].sum(), members.sum()) == best_by_enumeration(labels, flow, spare)


@pytest.mark.parametrize("seed", range(20))
def test_noisy_cores_are_those_that_enumeration_finds(seed):
    labels, flow = noisy_runs(seed, nodes=10, runs=40, noise=0.25)
    members, _ = find_core(labels, flow, 6)
    assert times_split(labels, members) <= 6
    assert (flow[members].sum(), members.sum()) == best_by_enumeration(labels, flow, 6)


@pytest.mark.parametrize("seed", range(3))
def test_a_larger_core_is_the_one_that_integer_programming_finds(seed):
    labels, flow = noisy_runs(seed, nodes=40, runs=50, noise=0.08)
    labels[0], flow[0] = 0, 1000  # surely in the core
    node, run = np.nonzero(labels)
    taking_gives_up = np.hstack([np.eye(40)[node], -np.eye(50)[run]])
    given_up = np.r_[np.zeros(40), np.ones(50)]
    optimum = milp(
        np.r_[-flow, np.zeros(50)],
        integrality=1,
        bounds=(0, 1),
        constraints=[LinearConstraint(taking_gives_up, ub=0), LinearConstraint(given_up, ub=5)],
    )
    assert flow[find_core(labels, flow, 5).members].sum() == pytest.approx(-optimum.fun)


def test_nodes_must_be_together_jointly_and_not_only_in_pairs():
    # Each node strays in a run of its own: any pair holds in 18 of 20, but no three do.
    members, _ = find_core(np.eye(4, 20, dtype=int), np.array([1.0, 4, 2, 3]), spare_runs=2)
    assert members.tolist() == [False, True, False, True]


def test_the_core_need_not_hold_the_heaviest_node():
    labels = np.array([[0, 0], [1, 1], [1, 1]])
    assert find_core(labels, np.array([3.0, 2, 2]), 0).members.tolist() == [False, True, True]


def test_a_tight_minority_is_found_among_many_loose_and_heavier_nodes():
    rng = np.random.default_rng(0)
    loose = rng.random((500, 100)) < 0.2
    tight = 2 + (np.arange(100) == rng.integers(8, size=(100, 1)))
    flow = np.r_[np.full(500, 50.0), np.ones(100)]
    members, _ = find_core(np.vstack([loose, tight]), flow, 10)
    assert np.flatnonzero(members).tolist() == list(range(500, 600))


def test_without_enough_work_a_core_is_still_valid_and_cannot_grow(monkeypatch):
    monkeypatch.setattr(cores, "WORK", 10)
    labels, flow = noisy_runs(1, nodes=200, runs=100, noise=0.05)
    members, proven = find_core(labels, flow, 10)
    assert not proven
    assert times_split(labels, members) <= 10
    for node in np.flatnonzero(~members):
        assert times_split(labels, [node, *np.flatnonzero(members)]) > 10


def test_support_counts_the_runs_in_which_a_node_lies_with_the_whole_core():
    labels = np.array([[0, 5, 1, 1], [0, 5, 1, 2], [0, 3, 1, 1], [1, 3, 0, 0]])
    assert support(labels, np.array([True, True, False, False])).tolist() == [0.75, 0.75, 0.5, 0]
