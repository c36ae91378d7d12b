import pickle
from collections import Counter

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from support.snapshots import cycles, tracked

import multifocal as mf


def events(track):
    return list(track.events().itertuples(index=False, name=None))


def numbers(track, node):
    return track.to_pandas().query("node == @node")["community"].tolist()


def test_a_number_outlasts_its_rank_and_all_its_first_nodes():
    track = tracked(["abcde", "xyz"], ["cde", "yzuvw"], ["efgh", "uvw"])
    assert [numbers(track, node) for node in "eyu"] == [[0, 0, 0], [1, 1], [1, 1]]
    assert events(track) == []
    assert list(track.events()) == ["step", "event", "before", "after"]


def test_each_kind_of_event():
    track = tracked(["abcdefg", "xyz"], ["abc", "defg", "uvw"], ["abcdefg", "uvw"])
    assert events(track) == [
        (0, "ended", (1,), ()),
        (1, "split", (0,), (0, 2)),
        (1, "born", (), (3,)),
        (2, "merged", (0, 2), (0,)),
    ]
    assert repr(track) == (
        "Track of 4 communities through 3 steps, on 13 nodes: 1 born, 1 split, 1 merged, 1 ended"
    )


@pytest.mark.parametrize(
    ("size", "there", "back"), [(15, "split", "merged"), (16, "born", "ended")]
)
def test_a_part_counts_from_a_fifth_of_the_nodes_that_remain(size, there, back):
    parts = [range(3), range(3, size)]
    track = tracked([range(size + 30)], parts, [range(size)])
    assert track.events()["event"].tolist() == [there, back]


def test_the_second_part_keeps_the_number_if_the_first_joins_a_larger_community():
    track = tracked([range(10), "abcdefg"], [[*range(10), *"abcd"], "efg"])
    assert (numbers(track, "a"), numbers(track, "g")) == ([1, 0], [1, 1])


def test_parts_go_by_flow_and_not_by_nodes():
    G = nx.complete_graph(7)
    G.add_weighted_edges_from([(0, 1, 5), (1, 2, 5), (0, 2, 5)])
    track = mf.track([G.community_vmt(markov_time=100), cycles(range(3), range(3, 7))])
    assert (numbers(track, 0), numbers(track, 6)) == ([0, 0], [0, 1])


@pytest.mark.parametrize("seed", range(10))
def test_random_steps_follow_the_definitions(seed):
    random, steps = np.random.default_rng(seed), []
    for _ in range(5):
        nodes = np.argsort(np.arange(50) + random.normal(0, 3, 50))[random.random(50) < 0.8]
        cuts = 3 * np.unique(random.integers(1, len(nodes) // 3, 4))
        steps.append([part.tolist() for part in np.split(nodes, cuts)])
    track = tracked(*steps)
    table = track.to_pandas()
    at = [rows.groupby("community")["node"].agg(set).to_dict() for _, rows in table.groupby("step")]
    assert [sorted(map(sorted, each.values())) for each in at] == [
        sorted(map(sorted, s)) for s in steps
    ]

    def parts(wholes, others):
        for number, nodes in wholes.items():
            shares = Counter({other: len(nodes & its) for other, its in others.items()})
            large = {other for other, n in shares.items() if n and 5 * n >= shares.total()}
            if len(large) > 1:
                yield number, large

    for step in range(1, 5):
        old, new = at[step - 1], at[step]
        told = [event[1:] for event in events(track) if event[0] == step]
        assert {b[0]: set(a) for e, b, a in told if e == "split"} == dict(parts(old, new))
        assert {a[0]: set(b) for e, b, a in told if e == "merged"} == dict(parts(new, old))
        assert all(old[number] & new[number] for number in old.keys() & new.keys())
        assert all(number > max(map(max, at[:step])) for number in new.keys() - old.keys())
        assert new.keys() - old.keys() <= {number for *_, after in told for number in after}


def test_graphs_are_searched_at_one_damping_and_not_written_to():
    plain, hubs = nx.ring_of_cliques(6, 5), nx.ring_of_cliques(100, 5)
    hubs.add_edge("a", "b", weight=10_000)
    dampings = [mf.flow(G).damping for G in (plain, hubs)]
    track = mf.track({"x": plain, "y": hubs}, num_trials=1)
    assert dampings[0] < dampings[1]
    assert [result.damping for result in track.results] == [dampings[1]] * 2
    assert mf.track([plain, hubs], damping=0, num_trials=1).results[1].damping == 0
    assert plain.nodes[0] == {}


def test_nodes_are_matched_across_libraries_and_listed_in_their_own_order():
    links = [("z", "y"), ("y", "x"), ("x", "z"), ("b", "a")]
    days = pd.date_range("2024-01-01", periods=4)
    table = pd.DataFrame(links[3:], columns=["source", "target"])
    graphs = [nx.Graph(links), ig.Graph.TupleList(links[::-1]), table, nx.Graph()]
    found = mf.track(dict(zip(days, graphs, strict=True))).to_pandas()
    assert "".join(found["node"]) == "zyxba" + "baxzy" + "ba"
    assert found["community"].tolist() == [0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1]
    assert found["step"].tolist() == list(days.repeat([5, 5, 2, 0]))


def test_a_sweep_goes_up_in_time():
    track = mf.track(mf.sweep(nx.barbell_graph(4, 0), [8, 1, 1]))
    assert events(track) == [(8, "merged", (0, 1), (0,))]


def test_a_level_may_be_chosen():
    tree = nx.ring_of_cliques(40, 4).community_vmt(hierarchical=True)
    assert mf.track([tree, tree], level=1).to_pandas()["community"].nunique() == len(
        tree.at_level(1)
    )


def test_a_pickle_keeps_the_numbers():
    track = tracked(["abcdefg", "xyz"], ["abc", "defg", "uvw"])
    opened = pickle.loads(pickle.dumps(track))
    assert opened.to_pandas().equals(track.to_pandas())
    assert events(opened) == events(track)


G = nx.path_graph(3)
TWINS = ig.Graph([(0, 1)], vertex_attrs={"name": ["a", "a"]})


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (G, {}, "not one Graph"),
        (cycles("abc"), {}, "has no layers"),
        ([], {}, "at least one step"),
        ([G, cycles("abc")], {}, "not some of each"),
        ([cycles("abc")], {"damping": 0}, "settings are fixed"),
        ([G], {"dampin": 0}, "Did you mean 'damping'"),
        ([G], {"attribute": "x"}, "only community_vmt"),
        ({2019: G, 2020: "graph.csv"}, {}, "at step 2020"),
        ([TWINS, TWINS], {}, "names repeat at step 0"),
    ],
)
def test_refusals(x, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.track(x, **options)


def layered():
    """The triangle misses a year, and the large clique splits."""
    triangle, whole = nx.complete_graph("zyx"), nx.complete_graph("abcdefgh")
    halves = nx.union(nx.complete_graph("abcd"), nx.complete_graph("efgh"))
    graphs = {2021: nx.union(triangle, whole), 2019: halves, 2020: nx.union(halves, triangle)}
    return mf.community_vmt(graphs, relax_rate=0.05, attribute=None)


def test_layers_keep_their_own_numbers_and_order():
    result = layered()
    for track in (mf.track(result), pickle.loads(pickle.dumps(mf.track(result)))):
        rows = track.to_pandas().itertuples(index=False)
        assert [((node, step), number) for step, node, number in rows] == [
            *result.to_dict().items()
        ]
        assert (track.steps, len(track.results)) == ((2021, 2019, 2020), 1)
        of = result.to_dict()
        assert events(track) == [
            (2021, "ended", (of["x", 2021],), ()),
            (2019, "split", (of["a", 2021],), tuple(sorted((of["a", 2019], of["e", 2019])))),
            (2020, "born", (), (of["x", 2021],)),
        ]


def test_a_table_of_layers_lists_each_node_once():
    result = layered()
    row = result.table().loc[result.to_dict()["x", 2020]]
    assert (row["name"], row["size"], row["top_nodes"]) == ("x", 6, ["x", "y", "z"])
    assert result.table({"y": "trio"})["name"][row.name] == "trio"
