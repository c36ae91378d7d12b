"""Round trips, and damaged files."""

import csv
import gzip
import io
import warnings

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.files import links, result_with

import multifocal as mf

# Quarters add up exactly, in any order.
weights = st.integers(0, 400).map(lambda quarters: quarters / 4)
rows = st.lists(st.tuples(st.integers(1, 8), st.integers(1, 8), weights), min_size=1, max_size=12)
awkward = st.text(st.sampled_from("\"'\\\n\r\t =+-@#%*,;&1aé名") | st.characters(codec="utf-8"))
one_line = st.text("abZ é名😀\"',;#%*=", min_size=1, max_size=6).map(lambda text: f"x{text}x")
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
line_ends = st.sampled_from(["\n", "\r\n", "\r"])


def added_up(rows, directed):
    G = nx.DiGraph() if directed else nx.Graph()
    for u, v, weight in rows:
        G.add_edge(u, v, weight=G.get_edge_data(u, v, {"weight": 0})["weight"] + weight)
    return G


def assert_same(G, expected):
    assert (type(G), set(G), links(G)) == (type(expected), set(expected), links(expected))
    # Both ends of a link must share its attributes, or a change would show at one end only.
    back = G.pred if G.is_directed() else G.adj
    assert all(back[v][u] is data for u, v, data in G.edges(data=True))
    assert sum(map(len, back.values())) == sum(map(len, G.adj.values()))


@given(rows, st.sampled_from([" ", "  ", "\t", ",", ", ", ";"]), st.booleans(), line_ends)
def test_numbered_link_lists(read, rows, separator, directed, line_end):
    text = line_end.join(separator.join(map(str, row)) for row in rows)
    assert_same(read(text, directed=directed), added_up(rows, directed))


@given(
    rows,
    st.lists(one_line, min_size=9, max_size=9, unique=True),
    st.sampled_from(" \t,;"),
    st.permutations(range(3)),
    encodings,
    line_ends,
)
def test_named_link_lists(read, rows, names, separator, order, encoding, line_end):
    rows = [(names[u], names[v], weight) for u, v, weight in rows]
    file = io.StringIO()
    for row in [("Source", "Target", "Weight"), *rows]:
        csv.writer(file, delimiter=separator, lineterminator=line_end).writerow(
            row[c] for c in order
        )
    assert_same(read(file.getvalue().encode(encoding)), added_up(rows, False))


@given(
    rows, st.permutations(["a b", "é", "#", 'c"d', "*", "%", "名", "1"]), st.booleans(), encodings
)
def test_pajek(read, rows, names, directed, encoding):
    lines = ["*Vertices 8", *(f'{id_} "{name}"' for id_, name in enumerate(names, 1))]
    lines += ["*Arcs" if directed else "*Edges", *(f"{u} {v} {w}" for u, v, w in rows)]
    expected = added_up([(names[u - 1], names[v - 1], w) for u, v, w in rows], directed)
    expected.add_nodes_from(names)
    assert_same(read(gzip.compress("\n".join(lines).encode(encoding))), expected)


@pytest.mark.parametrize("suffix", [".tree", ".ftree", ".clu", ".csv"])
@given(
    labels=st.lists(awkward, min_size=1, max_size=6, unique=True)
    | st.lists(st.integers(0, 2**40), min_size=1, max_size=6, unique=True),
    paths=st.lists(st.sampled_from([(0,), (1, 0), (1, 1, 0), (1, 1, 1)]), min_size=6, max_size=6),
)
def test_results(saved, suffix, labels, paths):
    G, path = nx.cycle_graph(labels), saved("", f"result{suffix}")
    result = result_with(G, dict(zip(G, paths, strict=False)), damping=1)
    result.write(path)
    written = [(c,) for c in result.membership] if suffix == ".clu" else result.paths
    expected = dict(zip(G, written, strict=True))
    assert mf.read_partition(path, G) == expected
    if suffix != ".clu" or isinstance(labels[0], int):
        assert mf.read_partition(path) == expected


JUNK = [
    *(bytes([byte]) for byte in b'\n\r\t "*#%,;:-.0e{\0\xff'),
    *(b"", b"9" * 30, b"1e999", b"nan", b"source", b"\n*Matrix\n", b"\n*Arcslist\n", b"\n% bip\n"),
]
damages = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from([0, 1, 3, 20, 999]), st.sampled_from(JUNK)),
    min_size=1,
    max_size=4,
)
SAMPLES = ["harbours.net", "harbours.csv", "harbours.txt", "birds.net"]
SAMPLES += ["version-1.ftree", "version-1.clu", "version-1.csv"]


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=150)
@given(damages=damages)
def test_a_damaged_file_is_read_or_refused_by_name(samples, saved, name, damages):
    data = (samples / name).read_bytes()
    for place, length, junk in damages:
        place %= len(data) + 1
        data = data[:place] + junk + data[place + length :]
    path, message = saved(data, name), None
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            if name.startswith("version"):
                mf.read_partition(path)
                mf.read_partition(path, mf.read_network(samples / "harbours.net"))
            else:
                mf.read_network(path)
    except ValueError as error:
        message = str(error)
    assert message is None or message.startswith(str(path))


CELLS = ["1", "2", "3", "1", "2", "07", "-1", "2.5", "a", "", '"a"', '"1"', '"a b"', '"a,b"', 'a"']
CELLS += ["#", "#a", "{}", "{'weight': 2}", "\n", "\n# note\n"]


@settings(max_examples=400)
@given(
    st.sampled_from(["", "source target weight", "*Edges", "V1 V2 V3", "a 1 2"]),
    st.lists(st.lists(st.sampled_from(CELLS), min_size=2, max_size=3), min_size=1, max_size=3),
    st.sampled_from(" ,\t"),
)
def test_any_cells_are_read_or_refused_by_name(saved, header, rows, separator):
    path = saved("\n".join(separator.join(row) for row in [header.split(), *rows]))
    message = None
    try:
        mf.read_network(path)
    except ValueError as error:
        message = str(error)
    assert message is None or message.startswith(str(path))


@given(rows, st.data())
def test_a_damaged_row_is_never_dropped(read, rows, data):
    lines = ["source target weight", *(f"{u} {v} {weight}" for u, v, weight in rows)]
    number = data.draw(st.integers(2, len(lines)))
    lines[number - 1] = data.draw(st.sampled_from(["1", "1 2 x", "1 2 -1", "1 2 3 4", '"1 2 3']))
    with pytest.raises(ValueError, match=f"line {number}: .*\n +{lines[number - 1]}"):
        read("\n".join(lines))
