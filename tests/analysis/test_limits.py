import math
import pickle
from importlib import import_module

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import xlogy

import multifocal as mf
from multifocal.analysis import scan

TIMES = np.geomspace(0.05, 20, 1200)  # 0.5% apart


def every_partition(size):
    rows = [[0]]
    for _ in range(size - 1):
        rows = [[*row, label] for row in rows for label in range(max(row) + 2)]
    return np.array(rows)


def limits_by_enumeration(G, planted, **model):
    """Score every partition at every time, with the two-level map equation written out."""
    flow, partitions = mf.flow(G, **model), every_partition(len(G))
    inside = partitions[:, :, None] == np.arange(len(G))
    visits = np.einsum("pnm,n->pm", inside, flow.node_flow)
    crosses = inside[:, flow.source] != inside[:, flow.target]
    exits = np.einsum("plm,l->pm", crosses, flow.link_flow / 2)

    def best_at(time):
        q = time * exits
        modules = xlogy(q + visits, q + visits) - 2 * xlogy(q, q)
        return partitions[(xlogy(q.sum(1), q.sum(1)) + modules.sum(1)).argmin()]

    whole, apart = [], []
    for time in TIMES:
        found = best_at(time)
        pieces = len(set(zip(found, planted, strict=True)))
        whole += [time] * (pieces == len(set(planted)))
        apart += [time] * (pieces == len(set(found)))
    return min(whole), max(apart)


@pytest.mark.parametrize("seed", range(8))
def test_limits_are_those_that_enumeration_finds(seed):
    rng = np.random.default_rng(seed)
    planted = [0, 0, 0, 1, 1, 2, 2]
    G = nx.complete_graph(7)
    for u, v, data in G.edges(data=True):
        data["weight"] = rng.random() ** 3 * (1 if planted[u] == planted[v] else 0.2)
    model = {"damping": [0, math.inf][seed % 2]}
    expected = limits_by_enumeration(G, planted, **model)
    assert mf.limits(G, planted, **model) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("chain", "variable", "is_open"), [(8, True, True), (8, False, True), (20, False, False)]
)
def test_a_search_changes_its_answer_at_each_limit(chain, variable, is_open):
    G = mf.examples.cliques_and_chain(5, chain)
    planted = mf.examples.planted_communities(G)
    field_of_view, resolution = mf.limits(G, planted, variable=variable)

    def overlaps(time):
        found = mf.community_vmt(G, markov_time=time, variable=variable, num_trials=100)
        return np.array([[bool(a & b) for a in found] for b in planted])

    assert (field_of_view < resolution) == is_open
    assert overlaps(field_of_view * 0.99).sum(axis=1).max() > 1
    assert overlaps(field_of_view * 1.01).sum(axis=1).max() == 1
    assert overlaps(resolution * 0.99).sum(axis=0).max() == 1
    assert overlaps(resolution * 1.01).sum(axis=0).max() > 1


def test_a_window_may_have_no_end():
    G = nx.disjoint_union(nx.path_graph(8), nx.complete_graph(4))
    field_of_view, resolution = mf.limits(G, list(nx.connected_components(G)))
    assert 0 < field_of_view < resolution == math.inf
    assert mf.limits(nx.path_graph(8), [0] * 8).resolution == math.inf


def test_single_nodes_are_never_split():
    field_of_view, resolution = mf.limits(nx.path_graph(4), range(4))
    assert 0 == field_of_view < resolution < math.inf


def test_a_community_across_components_is_always_split():
    G = nx.Graph([(0, 1), (2, 3)])
    G.add_node(4)
    assert mf.limits(G, [{0, 1, 2, 3}, {4}]) == (math.inf, math.inf)
    assert mf.limits(G, [{0, 1}, {2, 3, 4}]).field_of_view == math.inf


def test_nodes_without_flow_can_be_always_merged():
    G = nx.path_graph(5)
    assert mf.limits(G, [{0}, {1, 2, 3, 4}], features=[0, 2, 4]).resolution == 0


def test_a_weak_bridge_puts_the_resolution_limit_far_out():
    def resolution(bridge):
        G = nx.barbell_graph(4, 0)
        G.edges[3, 4]["weight"] = bridge
        return mf.limits(G, [range(4), range(4, 8)], variable=False).resolution

    # Only the product of time and the bridge's flow matters.
    assert resolution(1e-7) == pytest.approx(1e4 * resolution(1e-3), rel=0.01)


def test_a_result_counts_at_its_level_and_paths_at_their_finest():
    G = mf.examples.nested_hierarchy((6, 6))
    tree = mf.community_vmt(G, hierarchical=True, initial="planted_path")
    groups = mf.limits(G, "planted_path", num_trials=2)
    supergroups = mf.limits(G, tree.at_level(1), num_trials=2)
    assert groups.field_of_view < groups.resolution <= supergroups.field_of_view
    assert supergroups.field_of_view < supergroups.resolution
    assert pickle.loads(pickle.dumps(groups)) == groups


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="takes no markov_time"):
        mf.limits(nx.path_graph(2), [{0, 1}], markov_time=2)
    with pytest.raises(ValueError, match="misses 1"):
        mf.limits(nx.path_graph(3), [{0, 1}])


@pytest.mark.parametrize("clique", [5, 10])
@pytest.mark.parametrize(("chain", "expected"), [(5, 0.838), (6, 1.0)])
def test_a_tail_splits_at_the_same_time_whatever_the_cliques(clique, chain, expected):
    G = mf.examples.cliques_and_chain(clique, chain, bridges=1, tail=True)
    assert mf.limits(G, "planted", variable=False).field_of_view == pytest.approx(
        expected, rel=0.01
    )


@pytest.mark.parametrize("branching", [(2, 6), (3, 8)])
def test_one_clique_or_group_gives_way_before_its_equals_do(branching):
    G = mf.examples.nested_hierarchy(branching, clique_size=10)
    cliques, groups = (mf.examples.planted_communities(G, level) for level in (2, 1))

    def tie_with(new):
        covered = set().union(*new)
        rival = new + [clique for clique in cliques if not clique <= covered]

        def lead(time):
            bits = [mf.codelength(G, p, variable=False, markov_time=time) for p in (rival, cliques)]
            return bits[0] - bits[1]

        return brentq(lead, 0.05, 100, rtol=1e-4)

    window = mf.limits(G, cliques, variable=False)
    dissolving = [tie_with([{node} for node in clique]) for clique in cliques[: branching[1]]]
    assert window.field_of_view == pytest.approx(max(dissolving), rel=0.01)
    assert window.resolution <= tie_with([groups[0]]) * 1.01


@pytest.mark.parametrize("variable", [False, True])
def test_scouting_finds_the_same_limits_in_fewer_trials(variable, monkeypatch):
    G, trials = mf.examples.cliques_and_chain(5, 12), []
    run_trial = scan.run_trial
    monkeypatch.setattr(scan, "run_trial", lambda *given: trials.append(1) or run_trial(*given))
    expected = mf.limits(G, "planted", variable=variable)
    in_full = len(trials)
    monkeypatch.setattr(import_module("multifocal.analysis.limits"), "SCOUTED_LINKS", 0)
    assert mf.limits(G, "planted", variable=variable) == pytest.approx(expected, rel=0.01)
    assert len(trials) - in_full < in_full
