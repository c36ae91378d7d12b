import pickle

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.graphs import HALVES, TRIANGLES, groups

import multifocal as mf

KINDS = {
    "pandas": pd.DataFrame,
    "categories": lambda columns: pd.DataFrame(columns).astype(
        dict.fromkeys([*columns][:2], "category")
    ),
    "nullable": lambda columns: pd.DataFrame(columns).convert_dtypes(),
    "Polars": pl.DataFrame,
    "lazy": pl.LazyFrame,
    "Arrow": pa.table,
    "records": lambda columns: pd.DataFrame(columns).to_records(index=False),
}
TRIPS = {
    "who": ["abcdef"[u] for u, _ in TRIANGLES],
    "whom": ["abcdef"[v] for _, v in TRIANGLES],
    "calls": [3, 1, 2, 1, 2, 4, 2],
}
COLUMNS = {"source": "who", "target": "whom", "weight": "calls"}
SIDES = [set("abc"), set("def")]


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


@pytest.mark.parametrize("name", KINDS)
@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(1, 9)), min_size=1),
    st.sampled_from([int, "n{}".format]),
    st.booleans(),
)
def test_a_table_has_the_flow_of_its_multigraph(name, rows, label, directed):
    rows = [(label(u), label(v), weight) for u, v, weight in rows]
    G = nx.MultiDiGraph() if directed else nx.MultiGraph()
    G.add_weighted_edges_from(rows)
    table = KINDS[name](dict(zip(TRIPS, map(list, zip(*rows, strict=True)), strict=True)))
    flow = mf.flow(table, **COLUMNS, directed=directed, damping=1)
    expected = dict(zip(G, mf.flow(G, damping=1).node_flow, strict=True))
    assert dict(zip(flow.nodes, flow.node_flow, strict=True)) == pytest.approx(expected)
    ends = zip(flow.source, flow.target, strict=True)
    assert [(flow.nodes[u], flow.nodes[v]) for u, v in ends] == [row[:2] for row in rows]


@pytest.mark.parametrize(
    ("header", "is_weighted"),
    [
        ("From,To,Count", True),
        ("user_a,user_b,weight", True),
        ("gene1,gene2,pvalue", False),
        ("city1,city2,distance", False),
        ("u,v,key", False),
        ("exporter,importer,year", False),
    ],
)
def test_tables_and_files_follow_one_rule(tmp_path, header, is_weighted):
    frame = pd.DataFrame([("a", "b", 3), ("b", "c", 1)], columns=header.split(","))
    frame.insert(0, "id", ["x", "y"])
    frame.to_csv(tmp_path / "links.csv")
    expected = pytest.approx([3 / 8, 4 / 8, 1 / 8] if is_weighted else [1 / 4, 2 / 4, 1 / 4])
    assert mf.flow(frame).node_flow == expected
    if is_weighted:
        G = mf.read_network(tmp_path / "links.csv")
    else:
        with pytest.warns(UserWarning, match="each row weighs 1"):
            G = mf.read_network(tmp_path / "links.csv")
    assert mf.flow(G).node_flow == expected


def test_arrays_of_links():
    assert list(mf.community_vmt(np.array(TRIANGLES), source=0, target=1)) == HALVES
    for rows, nodes in (
        ([(7, 5, 1.5), (5, 6, 0.5)], (5, 6, 7)),
        ([("b", "c", 1.5), ("a", "b", 0.5)], ("b", "c", "a")),
    ):
        flow = mf.flow(np.array(rows), source=0, target=1, weight=2)
        assert repr(flow.nodes) == repr(nodes)
        assert sorted(flow.node_flow * 8) == pytest.approx([1, 3, 4])


def test_names_come_as_they_first_appear(kind):
    table = {"from": ["z", "b", "z"], "to": ["y", "a", "c"]}
    assert mf.flow(kind(table)).nodes == ("z", "y", "b", "a", "c")


@pytest.mark.parametrize(
    "table",
    [
        pl.DataFrame(TRIPS).cast({"who": pl.Categorical, "whom": pl.Categorical}),
        pl.DataFrame(TRIPS).cast({"who": pl.Enum(list("fedcba"))}),
        pa.table({**TRIPS, "who": pa.array(TRIPS["who"], pa.large_string())}),
        pa.table(pd.DataFrame(TRIPS).astype({"who": "category", "whom": "category"})),
        pd.DataFrame(TRIPS, index=[0] * 7).astype({"who": "string[pyarrow]"}),
    ],
)
def test_every_type_of_text(table):
    assert groups(mf.community_vmt(table, **COLUMNS)) == groups(SIDES)


@pytest.mark.parametrize("odd", ["é", "a\0b", "\ud800", 7, (1, 2)])
def test_any_label_among_pandas_texts(odd):
    table = pd.DataFrame({"from": ["x"] * 200 + [odd], "to": "y"}, dtype=object)
    assert mf.flow(table).nodes == ("x", "y", odd)


def test_large_ids_stay_apart():
    ids = np.array([2**62, 2**62 + 1, 2**62 + 2])
    table = pd.DataFrame({"from": ids[:2], "to": ids[1:].astype(np.uint64)})
    assert list(mf.flow(table).nodes) == ids.tolist()


def test_other_weights(kind):
    table, ends = kind(TRIPS), {"source": "who", "target": "whom"}
    expected = mf.flow(table, **COLUMNS).link_flow
    for weight in (2, TRIPS["calls"], lambda u, v, row: row["calls"]):
        assert mf.flow(table, **ends, weight=weight).link_flow == pytest.approx(expected)
    assert mf.flow(table, **ends).node_flow * 14 == pytest.approx([2, 2, 3, 3, 2, 2])


def test_a_column_of_directions(kind):
    table = kind({"Source": ["a", "b"], "Target": ["b", "c"], "Type": ["Directed", "Undirected"]})
    expected = mf.flow(nx.DiGraph(["ab", "bc", "cb"])).node_flow
    assert mf.flow(table).node_flow == pytest.approx(expected)
    assert mf.flow(table, directed=False).node_flow * 4 == pytest.approx([1, 2, 1])


def test_a_column_of_features(kind):
    table = kind({"user": [1, 1, 2], "film": [1, 2, 3]})
    result = mf.community_vmt(table, source="user", target="film", features="film")
    first = {("user", 1), ("film", 1), ("film", 2)}
    assert groups(result) == groups([first, {("user", 2), ("film", 3)}])
    assert result.flow.node_flow * 3 == pytest.approx([2, 1, 0, 0, 0])
    assert mf.codelength(table, result) == pytest.approx(result.codelength)


@pytest.mark.parametrize(
    "ends", [["a", None, "c"], ["a", " ", "c"], [1, None, 3], [1.0, float("nan"), 3.0]]
)
def test_a_missing_end_names_its_row(kind, ends):
    with pytest.raises(ValueError, match="row 1 of the table: a link needs both"):
        mf.flow(kind({"from": ends, "to": ends[::2] + ends[:1]}))


def test_a_row_is_also_named_by_its_index():
    table = pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"], "n": [1, -1]}, index=[10, 20])
    with pytest.raises(ValueError, match=r"\('b', 'c'\) in row 1 \(index 20\), -1, is negative"):
        mf.flow(table)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (pd.DataFrame(TRIPS), {}, "source= and target=.*'who', 'whom', 'calls'"),
        (pl.DataFrame(TRIPS), {}, "source= and target=.*'who', 'whom', 'calls'"),
        (np.array(TRIANGLES), {}, "source= and target=.*0, 1"),
        (pd.DataFrame(TRIPS), {**COLUMNS, "weight": "n"}, "weight='n', but there is no such"),
        (pd.DataFrame(TRIPS), {**COLUMNS, "features": "calls"}, "sources or the targets"),
        (pd.DataFrame({"from": [1, 2], "to": ["2", "x"]}), {}, "row 1.*the text '2'"),
        (pd.DataFrame({"from": [[1]], "to": [2]}), {}, "one node's label"),
        (pa.table({"from": [1], "to": [2], "n": ["3"]}), {}, "not a real number"),
        (nx.path_graph(3), {"source": "a"}, "source= names a column of a table"),
        (nx.path_graph(3), {"weight": 2}, "no table of links"),
    ],
)
def test_refusals(table, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mf.flow(table, **options)


def test_a_result_doesnt_change_with_its_table():
    links = np.array([(0, 1, 3.0), (1, 2, 1.0)])
    result = mf.community_vmt(links, source=0, target=1, weight=2, variable=False)
    links[:] = 1
    assert result.flow.link_flow == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize("weight", ["calls", 2, TRIPS["calls"]])
def test_a_result_is_scored_by_its_own_columns(kind, weight):
    table = kind(TRIPS)
    result = mf.community_vmt(table, **COLUMNS | {"weight": weight}, directed=True)
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert mf.codelength(table, each) == pytest.approx(result.codelength)


def test_a_result_works_wherever_a_graphs_does(tmp_path):
    table = pl.DataFrame(TRIPS)
    result = mf.community_vmt(table, **COLUMNS)
    assert groups(result) == groups(SIDES)
    assert "weights from the column 'calls'" in str(result)
    assert list(result.to_pandas().index) == list("abcdef")
    G = nx.from_pandas_edgelist(pd.DataFrame(TRIPS), "who", "whom", "calls")
    assert mf.codelength(G, result) == pytest.approx(result.codelength)
    result.annotate(G, flow=True)
    assert G.edges["a", "b"]["community_vmt_flow"] == result.flow.link_flow[0]
    assert mf.similarity(result, "community_vmt", G=G) == 1
    assert any(groups(each) == groups(SIDES) for each in mf.sweep(table, **COLUMNS))
    assert groups(mf.significance(table, **COLUMNS).best) == groups(SIDES)
    assert repr(mf.limits(table, SIDES, **COLUMNS)) == repr(mf.limits(G, SIDES, weight="calls"))
    assert groups(mf.view(table, **COLUMNS).result) == groups(SIDES)
    named = table.rename({"who": "from", "whom": "to"})
    for suffix in ("tree", "ftree", "clu", "csv"):
        result.write(path := tmp_path / f"result.{suffix}")
        assert mf.similarity(result, mf.read_partition(path, named)) == 1
    result.write(tmp_path / "result.graphml")
    assert nx.read_graphml(tmp_path / "result.graphml").size("weight") == 15


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]"])
def test_each_storage_of_pandas_texts_gives_the_same_nodes_and_names_a_gap(dtype):
    table = pd.DataFrame({"from": ["b", "c", "c"], "to": ["a", "b", None]}, dtype=dtype)
    assert mf.flow(table[:2]).nodes == ("b", "a", "c")
    with pytest.raises(ValueError, match=r"row 2 .* needs both"):
        mf.flow(table)
