import networkx as nx
import numpy as np
import pytest
from support.graphs import TRIANGLES, to_igraph

import multifocal as mf

both_forms = pytest.mark.parametrize("show", [str, lambda result: result._repr_html_()])


@both_forms
@pytest.mark.parametrize(
    ("graph", "model", "facts"),
    [
        (
            nx.star_graph(4),
            {"damping": 0},
            ["undirected, unweighted, no features", "from 1 to 4; node 0 sets the baseline"],
        ),
        (
            nx.cycle_graph(4, nx.DiGraph),
            {"variable": False, "markov_time": 2, "weight": [1, 2, 3, 4], "self_loops": False},
            ["4 links, directed", "a sequence", "loops dropped", "constant", "2 everywhere"],
        ),
        (nx.star_graph(4), {"features": [1, 2, 3, 4]}, ["4 features", "1, chosen automatically"]),
    ],
)
def test_it_says_what_was_assumed(show, graph, model, facts):
    shown = show(mf.community_vmt(graph, **model))
    assert [fact for fact in facts if fact not in shown] == []


@both_forms
def test_it_stays_short(show):
    graph = nx.relabel_nodes(nx.ring_of_cliques(200, 6), lambda node: f"{node}" + "x" * 500)
    shown = show(graph.community_vmt(num_trials=1))
    assert "200 communities of 1,200 nodes" in shown
    assert len(shown) < 4000


def test_labels_stay_text_in_a_notebook():
    graph = nx.Graph()
    graph.add_edges_from([("<img src=x>", "$a$"), ("<img src=x>", "b")], **{"<b>": 1})
    shown = graph.community_vmt(weight="<b>")._repr_html_()
    assert "&lt;img src=x&gt;" in shown
    assert [markup for markup in ("<img", "<b>", "$a$") if markup in shown] == []


def test_the_table_has_a_row_for_each_node():
    graph = nx.Graph([((0, 1), 2), (2, 3.5)])
    table = graph.community_vmt(features=[2], variable=False, markov_time=3).to_pandas()
    assert repr(table.index.tolist()) == "[(0, 1), 2, 3.5]"
    assert table.to_dict("list") == {
        "community": [0, 0, 0],
        "path": [(0,), (0,), (0,)],
        "flow": [0.5, 0, 0.5],
        "time": [3, 3, 3],
        "feature": [False, True, False],
    }


def test_igraphs_names_are_shown():
    graph = to_igraph(6, TRIANGLES)
    graph.vs["name"] = list("fedcba")
    result = graph.community_vmt()
    assert result.to_pandas()["name"].to_dict() == dict(enumerate("fedcba"))
    assert "node 'c' sets the baseline" in str(result)


@both_forms
def test_one_community_comes_with_a_next_step(show):
    assert "shorter times" in show(nx.complete_graph(5).community_vmt())
    assert "shorter times" not in show(nx.Graph(TRIANGLES).community_vmt())


def test_single_nodes_are_counted_apart():
    G = nx.barbell_graph(4, 0)
    G.add_nodes_from("abc")
    assert str(G.community_vmt()).startswith("2 communities and 3 single nodes, of 11 nodes")


def test_the_advice_on_a_dense_table_is_a_neighbour_graph():
    table = np.random.default_rng(0).random((60, 200)) < 0.4
    summary = str(mf.community_vmt(table, features="columns"))
    assert "kneighbors_graph" in summary
    assert "shorter" not in summary


def test_the_advice_after_one_community_leads_to_the_groups():
    G = nx.planted_partition_graph(4, 100, 0.15, 0.035, seed=1)
    whole = G.community_vmt()
    assert len(whole) == 1
    assert "markov_time='auto'" in str(whole)
    assert mf.similarity(G.community_vmt(markov_time="auto"), "block") > 0.2
