"""Writing results on states and layers, and reading them back."""

import csv
import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.files import refused, result_with
from support.models import flow_between
from support.state_files import NODES, PARTITIONS, scattered, text_of

import multifocal as mf


def ftree_of(path):
    """Each leaf's row, each link's flow by its ends' paths, and each module's enter and exit."""
    leaves, flows, borders, module = {}, {}, {}, None
    for row in (line.split() for line in path.read_text().splitlines() if line[0] != "#"):
        if row[0] == "*Links" and len(row) > 2:
            module = () if row[1] == "root" else tuple(row[1].split(":"))
            borders[module] = float(row[2]), float(row[3])
        elif module is not None:
            flows[(*module, row[0]), (*module, row[1])] = float(row[2])
        elif row[0] != "*Links":
            leaves[tuple(row[0].split(":"))] = row[1:]
    return leaves, flows, borders


@given(
    seed=st.integers(0, 1000),
    states=st.booleans(),
    directed=st.booleans(),
    model=st.sampled_from([{}, {"relax_limit": 1}, {"relax_by": "similarity"}]),
)
def test_an_ftree_of_layers_has_every_step(saved, seed, states, directed, model):
    network = saved(text_of("Intra", seed))
    G = mf.read_network(network, directed=directed)
    result = scattered(G, seed=seed, damping=1, markov_time=0.8, **model)
    result.write(path := network.with_suffix(".ftree"), states=states)
    leaves, flows, borders = ftree_of(path)
    assert "*Links directed" in path.read_text()

    def key(row, path):
        return (NODES[int(row[3])], int(row[4])) if states else (NODES[int(row[2])], path[:-1])

    leaf_at, problem = {key(row, at): at for at, row in leaves.items()}, result.found.problem
    assert len(leaf_at) == len(leaves)
    modules = {
        s: tuple(str(m + 1) for m in p) for s, p in zip(result.nodes, result.paths, strict=True)
    }
    paths = [leaf_at[s if states else (s[0], modules[s])] for s in problem.nodes.labels]
    steps, between = flow_between(result.found.task.scaled(problem.walk)), Counter()
    for u, v in zip(*steps.nonzero(), strict=True):
        if paths[u] != paths[v]:
            depth = next(d for d in range(1, 9) if paths[u][:d] != paths[v][:d])
            between[paths[u][:depth], paths[v][:depth]] += steps[u, v]
    assert {ends: flow for ends, flow in flows.items() if flow} == pytest.approx(dict(between))
    for module, border in borders.items():
        inside = np.array([path[: len(module)] == module for path in paths])
        crossing = steps[~inside][:, inside].sum(), steps[inside][:, ~inside].sum()
        assert border == pytest.approx(crossing, abs=1e-12)


def test_an_ftree_past_the_limit_is_refused_and_the_physical_one_is_not(tmp_path):
    layers = dict.fromkeys(range(2000), nx.complete_graph(3))
    result = result_with(layers, {(node, layer): 0 for node in range(3) for layer in layers})
    with pytest.raises(ValueError, match=r"24,000,00. links.*states=False"):
        result.write(tmp_path / "a.ftree")
    assert not list(tmp_path.iterdir())
    result.write(tmp_path / "a.ftree", states=False)
    assert list(ftree_of(tmp_path / "a.ftree")[1].values()) == pytest.approx([1 / 6] * 6)


@pytest.mark.parametrize("kind", ["States", "Multilayer", "Intra"])
@pytest.mark.parametrize("suffix", [".tree", ".clu"])
def test_a_physical_tree_without_overlaps_gives_each_state_its_nodes_module(saved, kind, suffix):
    G = mf.read_network(network := saved(text_of(kind)))
    physical = scattered(G).to_pandas()["physical"]
    result = result_with(G, {state: node < "D" for state, node in physical.items()})
    result.write(path := network.with_suffix(suffix), states=False)
    assert mf.read_partition(path, G) == dict(zip(result.nodes, result.paths, strict=True))


def networks():
    rings = {
        "=work": nx.cycle_graph("abcd"),
        'at "home"': nx.cycle_graph("cdef"),
        1: nx.Graph(["af"]),
    }
    multi = nx.MultiGraph(
        [(u, (u + year) % 5, {"year": year}) for u in range(5) for year in (-1, 2)]
    )
    yield rings, {}
    yield multi, {"layer": "year"}
    yield mf.memory_network([list("abcabdabca")]), {}
    yield nx.cycle_graph(6), {"physical": list("abcabc")}


@pytest.mark.parametrize("suffix", PARTITIONS)
@pytest.mark.parametrize(
    ("G", "model"), [*networks(), *((k, {}) for k in ("States", "Inter", "Intra"))]
)
def test_states_read_back_also_from_a_pickled_result(read, tmp_path, G, model, suffix):
    G = read(text_of(G)) if isinstance(G, str) else G
    result = scattered(G, **model)
    result.write(path := tmp_path / f"a{suffix}")
    pickle.loads(pickle.dumps(result)).write(copy := tmp_path / f"b{suffix}")
    assert copy.read_bytes() == path.read_bytes()
    expected = [(c,) for c in result.membership] if suffix == ".clu" else result.paths
    partition = mf.read_partition(path, G, layer=model.get("layer"))
    assert list(partition.items()) == list(zip(result.nodes, expected, strict=True))


@pytest.mark.parametrize("suffix", [".tree", ".csv"])
def test_layers_read_back_without_the_graph_and_not_on_another(tmp_path, suffix):
    layers = {"=work": nx.cycle_graph("abcd"), 1: nx.cycle_graph("cdef")}
    result = scattered(layers)
    result.write(path := tmp_path / f"a{suffix}")
    paths = dict(zip(result.nodes, result.paths, strict=True))
    assert mf.read_partition(path) == paths
    assert mf.read_partition(path, dict(reversed(layers.items()))) == paths
    with pytest.raises(ValueError, match="no link in layer '=work'"):
        mf.read_partition(path, {"play": layers["=work"], 1: layers[1]})
    with pytest.raises(ValueError, match="misses 2 of"):
        mf.read_partition(path, layers | {2: nx.Graph(["ab"])})
    with pytest.raises(ValueError, match="Pass layer="):
        mf.read_partition(path, nx.compose(*layers.values()))


def test_the_csv_has_each_states_node_and_layer(tmp_path):
    mf.community_vmt({"=1+1": nx.Graph(["ab"])}).write(path := tmp_path / "a.csv")
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert [(row["physical"], row["layer"]) for row in rows] == [("a", "'=1+1"), ("b", "'=1+1")]


def test_a_tree_of_memory_opens_whatever_the_order_of_the_paths(tmp_path):
    paths = [list("abcab"), list("dbedb")]
    result = mf.community_vmt(mf.memory_network(paths))
    result.write(path := tmp_path / "a.tree")
    partition = mf.read_partition(path, mf.memory_network(paths[::-1]))
    assert partition == dict(zip(result.nodes, result.paths, strict=True))


def test_states_that_infomap_numbered_otherwise_are_refused(read, saved):
    G, text = read("*States\n1 1\n2 2\n3 1\n*Links\n1 2\n2 3"), "1 1 0.2 1\n2 1 0.5 2\n3 2 0.3 2"
    with refused(text, 3, "this state has another node"):
        mf.read_partition(saved(text, "a.clu"), G)


@pytest.mark.parametrize("suffix", [".graphml", ".gexf"])
def test_markup_has_each_states_node_and_layer(tmp_path, suffix):
    mf.community_vmt({5: nx.Graph(["ab"]), 7: nx.Graph(["bc"])}).write(
        path := tmp_path / f"a{suffix}"
    )
    G = (nx.read_gexf if suffix == ".gexf" else nx.read_graphml)(path)
    state = {node: (data["physical"], data["layer"]) for node, data in G.nodes(data=True)}
    assert [(state[u], state[v], layer) for u, v, layer in G.edges(data="layer")] == [
        (("a", 5), ("b", 5), 5),
        (("b", 7), ("c", 7), 7),
    ]
    result = scattered(nx.cycle_graph(6), physical=[(0, 1), (0, 2), (0, 3)] * 2)
    result.write(path)
    options = {"physical": "physical"} if suffix == ".gexf" else {}
    bits = mf.codelength(mf.read_network(path), "community_vmt_path", **options)
    assert bits == pytest.approx(result.codelength)
    with pytest.raises(ValueError, match="states=False is for"):
        result.write(path, states=False)
