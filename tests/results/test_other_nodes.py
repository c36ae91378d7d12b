"""Partitions whose nodes aren't all the graph's."""

import igraph as ig
import networkx as nx
import pytest
from sklearn.metrics import adjusted_mutual_info_score

import multifocal as mf
from multifocal.core.tree import paths_of
from multifocal.results.partitions import as_start

RING = nx.relabel_nodes(nx.ring_of_cliques(40, 4), "n{}".format)
EARLY, LATE = (RING.subgraph(list(RING)[part]).copy() for part in (slice(150), slice(9, None)))


def named(G):
    return ig.Graph.from_networkx(G, vertex_attr_hashable="name")


FORMS = {
    "result": lambda result: result,
    "sets": list,
    "mapping": lambda result: result.to_dict(),
    "clustering": lambda result: ig.VertexClustering(named(EARLY), result.membership),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("convert", [lambda G: G, named])
def test_similarity_over_shared_nodes(form, convert):
    early, late = mf.community_vmt(EARLY), mf.community_vmt(convert(LATE), markov_time=8)
    ours, theirs = early.to_dict(), dict(zip(LATE, late.membership, strict=True))
    both = [node for node in ours if node in theirs]
    expected = adjusted_mutual_info_score([ours[n] for n in both], [theirs[n] for n in both])
    assert expected < 0.9
    for pair in ((FORMS[form](early), late), (late, FORMS[form](early))):
        assert mf.similarity(*pair, shared=True) == pytest.approx(expected)
        with pytest.raises(ValueError, match="the 141 nodes that both have, pass shared=True"):
            mf.similarity(*pair)


def test_nothing_in_common_is_refused():
    with pytest.raises(ValueError, match="b has none of a's nodes"):
        mf.similarity([{0, 1}], [{"0", "1"}], shared=True)
    with pytest.raises(ValueError, match="no node in common"):
        mf.similarity([{0}], [{1}], G=nx.path_graph(2), shared=True)
    for initial in ([{0, 1}], nx.path_graph(2).community_vmt(), {}):
        with pytest.raises(ValueError, match="initial has none of the graph's nodes"):
            mf.community_vmt(LATE, initial=initial)


@pytest.mark.parametrize("form", FORMS)
def test_nodes_that_initial_lacks_start_alone(form):
    early = mf.community_vmt(EARLY)
    late = mf.community_vmt(LATE, initial=FORMS[form](early), attribute=None)
    problem = late.found.problem
    start = dict(
        zip(problem.nodes.labels, as_start(FORMS[form](early), problem).module_of, strict=True)
    )
    groups = {frozenset(node for node in start if start[node] == m) for m in start.values()}
    expected = [group & set(LATE) for group in early] + [
        {node} for node in LATE if node not in EARLY
    ]
    assert groups == set(map(frozenset, filter(None, expected)))
    assert late.codelength < mf.codelength(LATE, groups)


def test_an_initial_tree_keeps_its_levels():
    early = mf.community_vmt(EARLY, hierarchical=True)
    problem = mf.community_vmt(LATE, hierarchical=True, initial=early).found.problem
    depths = (paths_of(as_start(early, problem)) >= 0).sum(axis=1)
    had = dict(zip(EARLY, map(len, early.paths), strict=True))
    assert early.depth > 1
    assert depths.tolist() == [had.get(node, 1) for node in problem.nodes.labels]
