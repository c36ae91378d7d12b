import csv
import os
import pickle
import re

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from support.files import result_with

import multifocal as mf

SUFFIXES = [".tree", ".ftree", ".clu", ".csv"]


def triangles(*labels):
    return nx.relabel_nodes(nx.barbell_graph(3, 0), dict(enumerate(labels)))


def ids_by_name(result, tmp_path):
    result.write(tmp_path / "ids.tree")
    lines = (tmp_path / "ids.tree").read_text("utf-8").splitlines()
    return {line.split('"')[1]: int(line.split()[-1]) for line in lines if line[0] != "#"}


@pytest.mark.parametrize(
    ("labels", "ids"),
    [
        ([50, 0, np.int64(7), 3, 2, 1], [50, 0, 7, 3, 2, 1]),
        ("fedcba", [1, 2, 3, 4, 5, 6]),
        (["a", 2, -1, (0, 1), 4, 2.5], [1, 2, 3, 5, 4, 6]),
    ],
)
def test_ids(tmp_path, labels, ids):
    expected = dict(zip(map(str, labels), ids, strict=True))
    assert ids_by_name(mf.community_vmt(triangles(*labels)), tmp_path) == expected


def test_a_files_ids_are_kept(tmp_path, samples):
    G = mf.read_network(samples / "birds.net")
    G = G.subgraph(["East", "West", "tern", "skua"]).copy()
    G.add_edge("Far", "skua")
    result = pickle.loads(pickle.dumps(mf.community_vmt(G)))
    expected = {"East": 11, "West": 13, "tern": 20, "skua": 22, "Far": 23}
    assert ids_by_name(result, tmp_path) == expected


def test_padded_ids_are_kept(tmp_path, read):
    assert ids_by_name(mf.community_vmt(read("020 003")), tmp_path) == {"020": 20, "003": 3}


def test_the_header_states_the_model(tmp_path):
    model = {"damping": 0.5, "markov_time": 0.8, "teleportation_probability": 0.2}
    result = mf.community_vmt(triangles().to_directed(), self_loops=False, **model)
    result.write(tmp_path / "a.clu")
    assert {
        f"# codelength {result.codelength} bits",
        "# flow model directed",
        "# teleportation probability 0.2",
        "# markov time 0.8",
        "# variable markov time with damping 0.5",
        "# weights none",
        "# self-links dropped",
    } <= set((tmp_path / "a.clu").read_text().splitlines())


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("level", [1, -1])
def test_an_uneven_tree_reads_back(tmp_path, suffix, level):
    G = nx.relabel_nodes(nx.ring_of_cliques(3, 3), lambda node: (8 - node, "x"))
    paths = {node: [(0, 0), (0, 1), (1,)][node[0] // 3] for node in G}
    result, path = result_with(G, paths, level), tmp_path / f"a{suffix.upper()}"
    result.write(path)
    expected = [(c,) for c in result.membership] if suffix == ".clu" else result.paths
    partition = mf.read_partition(path, G)
    assert partition == dict(zip(G, expected, strict=True))
    if suffix != ".clu":
        assert mf.codelength(G, partition) == pytest.approx(result.codelength)
    start = mf.codelength(G, partition)
    assert mf.community_vmt(G, initial=partition, hierarchical=True).codelength <= start + 1e-12


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("G", "model"),
    [
        (nx.Graph(), {}),
        (nx.empty_graph(3), {}),
        (triangles(1, "1", "", int, frozenset("ab"), "\ud800"), {}),
        (igraph.Graph.Formula("c-b-a-c, f-e-d-f, c-d"), {}),
        (nx.to_scipy_sparse_array(triangles()), {}),
        (nx.to_pandas_adjacency(triangles(*"fedcba")), {}),
        (pd.DataFrame([[1, 1, 0], [0, 0, 1]], ["N", "S"], list("abc")), {"features": "columns"}),
    ],
)
def test_every_kind_of_graph_reads_back(tmp_path, suffix, G, model):
    result = mf.community_vmt(G, attribute=None, **model)
    result.write(tmp_path / f"a{suffix}")
    partition = mf.read_partition(tmp_path / f"a{suffix}", G)
    assert partition == dict(zip(result.nodes, result.paths, strict=True))


def test_formulas_stay_text(tmp_path):
    labels = ["=1+1", "+46", -5, "@home", "'=x", "\t=2"]
    mf.community_vmt(triangles(*labels)).write(tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["node"] for row in csv.DictReader(file)] == [f"'{label}" for label in labels]
    assert list(mf.read_partition(tmp_path / "a.csv")) == labels


def test_pandas_reads_the_csv(tmp_path):
    mf.community_vmt(triangles(*"åbcdef")).write(tmp_path / "a.csv")
    table = pd.read_csv(tmp_path / "a.csv", index_col="node")
    assert table.community.to_dict() == dict(zip("åbcdef", [0, 0, 0, 1, 1, 1], strict=True))
    assert list(table.flow * 14) == pytest.approx([2, 2, 3, 3, 2, 2])


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_file(tmp_path, monkeypatch, suffix, failure):
    def fail(_):
        raise failure

    path = tmp_path / f"a{suffix}"
    path.write_text("earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        mf.community_vmt(triangles()).write(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    path, link = tmp_path / "a.clu", tmp_path / "link.clu"
    path.touch(0o600)
    link.symlink_to(path)
    mf.community_vmt(triangles()).write(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert len(mf.read_partition(path)) == 6


def test_bad_paths_are_named(tmp_path):
    result = mf.community_vmt(triangles())
    with pytest.raises(ValueError, match=r"a\.json must end in \.tree"):
        result.write(tmp_path / "a.json")
    with pytest.raises(FileNotFoundError, match=r"a\.tree"):
        result.write(tmp_path / "missing" / "a.tree")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", [".tree", ".ftree", ".clu"])
def test_the_first_two_lines_are_as_infomaps_parser_needs_them(tmp_path, suffix):
    mf.community_vmt(triangles()).write(path := tmp_path / f"a{suffix}")
    version, _, first_read = path.read_text().splitlines()[:3]
    assert re.match(r"# v\d+\.\d+\.\d+", version)
    assert first_read == "# partitioned into 2 levels with 2 top modules"


def test_no_name_is_written_empty(tmp_path):
    labels = ["", " ", *"abcd"]
    mf.community_vmt(triangles(*labels)).write(path := tmp_path / "a.ftree")
    assert '""' not in path.read_text()
    assert mf.read_partition(path).keys() == set(labels)
