import math
import pickle
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_mutual_info_score

import multifocal as mf
from multifocal.analysis import information


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 8)), min_size=1, max_size=40))
def test_similarity_is_scikit_learns_ami(pairs):
    a, b = map(list, zip(*pairs, strict=True))
    if len(set(a)) == len(set(b)) == len(set(pairs)):
        assert mf.similarity(a, b) == 1
    else:
        assert mf.similarity(a, b) == pytest.approx(adjusted_mutual_info_score(a, b), abs=1e-9)


@pytest.mark.parametrize("communities", [2, 30, 300])
def test_the_tails_that_are_left_out_do_not_show(communities, monkeypatch):
    monkeypatch.setattr(information, "_SIZE_PAIRS_AT_ONCE", 100)
    rng = np.random.default_rng(0)
    a = (rng.random(5000) ** 3 * communities).astype(int)
    b = np.where(rng.random(5000) < 0.6, a, rng.permutation(a))
    assert mf.similarity(a, b) == pytest.approx(adjusted_mutual_info_score(a, b), abs=1e-9)


def test_very_many_communities_need_no_table_of_all_pairs():
    rng = np.random.default_rng(0)
    a, b = rng.integers(60_000, size=(2, 200_000))
    assert abs(mf.similarity(a, b)) < 0.001


def test_every_form_of_partition_gives_the_same():
    G = nx.karate_club_graph()
    result = mf.community_vmt(G)
    club = nx.get_node_attributes(G, "club")
    expected = pytest.approx(adjusted_mutual_info_score(result.membership, list(club.values())))
    clustering = igraph.VertexClustering(igraph.Graph.from_networkx(G), result.membership)
    assert mf.similarity(result, "club") == expected
    assert mf.similarity("club", clustering) == expected
    assert mf.similarity("club", "community_vmt_path", G=G) == expected
    assert mf.similarity(list(result), dict(reversed(club.items()))) == expected
    assert mf.similarity(result.to_pandas()["path"], club) == expected


def test_a_list_of_labels_follows_the_nodes_of_a_stored_result():
    result = pickle.loads(pickle.dumps(mf.community_vmt(nx.les_miserables_graph())))
    assert mf.similarity(result.membership, result) == 1


def test_a_result_counts_at_its_level():
    G = mf.examples.nested_hierarchy((6, 6))
    result = mf.community_vmt(G, hierarchical=True, initial="planted_path")
    assert mf.similarity(result.at_level(1), list(result.at_level(1))) == 1
    assert mf.similarity(result.at_level(1), result) < 1


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ([{0, 1}, {2}], [{0, 1}], "b misses 1 .* such as 2"),
        ([{0, 1}], [{0, 1}, {"x"}], "b has 'x', which is not in a"),
        ([{0, 1}, {1}], [{0, 1}], "a has node 1 more than once"),
        *(({0: 1, 1: 1}, {0: 1, 1: gap}, "b misses 1 of a's") for gap in (None, math.nan, pd.NA)),
        ("club", [{0}], "needs a graph"),
    ],
)
def test_bad_partitions_are_named(a, b, message):
    with pytest.raises(ValueError, match=message):
        mf.similarity(a, b)


def test_the_mean_is_over_all_pairs_where_they_are_few():
    runs = np.random.default_rng(0).integers(3, size=(6, 20))
    scores = [adjusted_mutual_info_score(a, b) for a, b in combinations(runs, 2)]
    assert information.mean_ami(runs, seed=0) == pytest.approx(np.mean(scores))
    assert math.isnan(information.mean_ami(runs[:1], seed=0))


def test_the_mean_of_many_runs_is_over_200_distinct_seeded_pairs(monkeypatch):
    seen = []
    monkeypatch.setattr(
        information, "ami", lambda a, b, chance: seen.append((a.labels[0], b.labels[0])) or 1
    )
    for seed in (1, 1, 2):
        information.mean_ami(np.arange(1000)[:, None], seed)
    assert len(seen) == 600
    assert len(set(map(frozenset, seen[:200]))) == 200
    assert all(a != b for a, b in seen)
    assert seen[:200] == seen[200:400] != seen[400:]


def test_a_result_on_a_table_is_compared_in_its_own_order():
    result = mf.community_vmt(np.kron(np.eye(2), np.ones((3, 2))), features="rows")
    assert mf.similarity([0, 0, 0, 1, 1, 1, 0, 0, 1, 1], result) == 1
