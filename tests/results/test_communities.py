import contextlib

import networkx as nx
import numpy as np
import pytest
from support.graphs import HALVES, TRIANGLES

import multifocal as mf
from multifocal.core.search.task import Solution
from multifocal.options import checked_model
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import task_of
from multifocal.results.building import result_of
from multifocal.results.partitions import as_tree


@pytest.fixture
def uneven():
    """A tree with branches of depth 1, 2 and 3, on nodes whose flow falls from a to g."""
    graph = nx.Graph()
    graph.add_weighted_edges_from(zip("gfedcba", "gfedcba", [1, 2, 4, 8, 16, 32, 37], strict=True))
    paths = {"a": "x", "b": "yp", "c": "yqs", "d": "yqt", "e": "z", "f": "yqt", "g": "yp"}
    problem = read_problem(graph, checked_model({"variable": False}))
    tree = as_tree({node: tuple(path) for node, path in paths.items()}, problem)
    return result_of(problem, Solution(tree, 1.0), task_of(problem, hierarchical=True))


def test_paths_number_siblings_by_falling_flow(uneven):
    assert uneven.nodes == list("gfedcba")
    assert uneven.paths == [(0, 0), (0, 1, 1), (2,), (0, 1, 1), (0, 1, 0), (0, 0), (1,)]
    assert uneven.depth == 3


@pytest.mark.parametrize(
    ("level", "expected"),
    [(1, "bcdfg a e"), (2, "a bg cdf e"), *((level, "a bg c df e") for level in (3, 9, -1))],
)
def test_a_node_on_a_shorter_branch_keeps_its_finest_module(uneven, level, expected):
    result = uneven.at_level(level)
    communities = list(map(set, expected.split()))
    assert list(result) == communities
    assert result.to_dict() == {node: i for i, each in enumerate(communities) for node in each}
    assert result.membership == [result.to_dict()[node] for node in "gfedcba"]
    assert (result.paths, result.codelength) == (uneven.paths, uneven.codelength)


def test_it_is_a_sequence():
    result = mf.community_vmt(nx.Graph(TRIANGLES))
    assert isinstance(result, mf.Communities)
    assert (len(result), result[0], result[-1], result[np.int64(1)]) == (2, *HALVES, HALVES[1])
    assert result[::-1] == list(reversed(result)) == HALVES[::-1]
    assert result.index(HALVES[1]) == 1
    with pytest.raises(IndexError, match="no community 2"):
        result[2]


def test_networkx_takes_it():
    graph = nx.Graph(TRIANGLES)
    result = graph.community_vmt()
    assert nx.community.modularity(graph, result) == pytest.approx(5 / 14)
    assert nx.community.partition_quality(graph, result)[0] == pytest.approx(6 / 7)
    assert nx.quotient_graph(graph, list(result)).number_of_edges() == 1


def test_savings():
    result = mf.community_vmt(nx.Graph([(0, 1), (2, 3)]))
    bits = (result.one_level_codelength, result.codelength, result.savings)
    assert bits == pytest.approx((2, 1, 0.5))


def test_nothing_changes_it_once_it_is_made():
    def snapshot(result):
        return list(result), result.to_pandas().to_dict(), result.flow.link_flow.tolist()

    graph, weights = nx.karate_club_graph(), np.arange(1.0, 79)
    expected = snapshot(graph.community_vmt(weight=weights))
    result = graph.community_vmt(weight=weights)
    graph.clear()
    weights[:40] = 0
    for part in (result[0], result.membership, result.paths, result.nodes, result.to_dict()):
        part.clear()
    table = result.to_pandas()
    table.loc[:, "flow"] = 0.0
    with contextlib.suppress(ValueError):
        result.flow.link_flow[:] = 0
    with pytest.raises(AttributeError):
        result.codelength = 0
    assert snapshot(result) == expected


def test_a_node_is_no_index():
    with pytest.raises(TypeError, match=r"not by 'a'.*to_dict"):
        mf.community_vmt(nx.Graph(["ab"]))["a"]
