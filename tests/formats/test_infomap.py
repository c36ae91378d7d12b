"""Our files against the real Infomap, and its files against us."""

import random

import infomap
import networkx as nx
import pytest
from support.files import ftree_numbers, result_with

import multifocal as mf

MODELS = {
    "": {"variable": False},
    "--markov-time 0.7": {"variable": False, "markov_time": 0.7},
    "--variable-markov-time": {"damping": 1},
    "--variable-markov-time --variable-markov-damping 0.4": {"damping": 0.4},
}
KINDS = ["Edges", "Arcs", "Bipartite 203"]
NAMES = ['say "hi"', "名前", "a # b", "Li", "Li", "back\\"]


@pytest.fixture(params=KINDS)
def network(request, tmp_path):
    """Eight rings of six, with shortcuts, scattered ids, awkward names and an isolated node."""
    rng, section = random.Random(1), request.param
    ids = [3 * node + 200 * (node % 2) for node in range(49)]
    pairs = [(node, node - node % 6 + (node + 1) % 6) for node in range(48)]
    pairs += [(node, node + 3) for node in range(0, 48, 6)]
    weights = [rng.uniform(1, 3) for _ in pairs]
    pairs += [(2 * rng.randrange(24), 2 * rng.randrange(24) + 1) for _ in range(20)]
    pairs += [] if "Bipartite" in section else [(0, 0), (7, 7)]
    weights += [0.3] * (len(pairs) - len(weights))
    lines = ["*Vertices 49"]
    names = NAMES + [f"node {node}" for node in range(len(NAMES), 49)]
    lines += [f'{id_} "{name}"' for id_, name in zip(ids, names, strict=True)]
    lines.append(f"*{section}")
    for (u, v), weight in zip(pairs, weights, strict=True):
        ends = sorted((ids[u], ids[v])) if "Bipartite" in section else (ids[u], ids[v])
        lines.append(f"{ends[0]} {ends[1]} {weight}")
    path = tmp_path / "network.net"
    path.write_text("\n".join(lines), "utf-8")
    return path


def uneven_result(G, level=-1, **model):
    rings = [(0, 0, 0), (0, 0, 1), (0, 1), (1,), (2, 0), (2, 1), (2, 2), (3,), (4,)]
    paths = {node: rings[id_ % 200 // 18] for node, id_ in G.nodes(data="file_id")}
    return result_with(G, paths, level, **model)


def run_infomap(network, flags, partition=None):
    flags += " --directed" if "*Arcs" in network.read_text("utf-8") else ""
    flags += f" --no-infomap --cluster-data {partition}" if partition else ""
    program = infomap.Infomap(f"--silent {flags}")
    program.read_file(str(network))
    return program, program.run().codelength


@pytest.mark.parametrize("flags", MODELS)
@pytest.mark.parametrize("suffix", [".tree", ".ftree"])
def test_infomap_reports_our_trees_codelength(network, flags, suffix):
    result = uneven_result(mf.read_network(network), **MODELS[flags])
    result.write(path := network.with_suffix(suffix))
    assert run_infomap(network, flags, path)[1] == pytest.approx(result.codelength, abs=1e-9)


@pytest.mark.parametrize("flags", MODELS)
@pytest.mark.parametrize("level", [1, 2, -1])
def test_infomap_reports_our_levels_codelength(network, flags, level):
    G = mf.read_network(network)
    result = uneven_result(G, level, **MODELS[flags])
    result.write(path := network.with_suffix(".clu"))
    bits = run_infomap(network, flags, path)[1]
    assert bits == pytest.approx(mf.codelength(G, list(result), **MODELS[flags]), abs=1e-9)
    stated = path.read_text().split("# codelength ")[1].split()[0]
    assert bits == pytest.approx(float(stated), abs=1e-9)


@pytest.mark.parametrize("flags", MODELS)
@pytest.mark.parametrize("writer", ["tree", "flow_tree", "clu", "csv"])
def test_we_report_infomaps_codelength(network, flags, writer):
    program, bits = run_infomap(network, flags + " --two-level" * (writer == "clu"))
    path = network.with_suffix("." + writer.replace("flow_", "f"))
    getattr(program, f"write_{writer}")(str(path))
    G = mf.read_network(network)
    ours = mf.codelength(G, mf.read_partition(path, G), **MODELS[flags])
    assert ours == pytest.approx(bits, abs=1e-9)


@pytest.mark.parametrize("flags", MODELS)
def test_the_ftree_has_infomaps_sections_and_flows(network, flags):
    ours, theirs = network.with_name("ours.ftree"), network.with_name("theirs.ftree")
    uneven_result(mf.read_network(network), **MODELS[flags]).write(ours)
    run_infomap(network, flags, ours)[0].write_flow_tree(str(theirs))
    *outline, numbers = ftree_numbers(theirs)
    assert ftree_numbers(ours) == (*outline, pytest.approx(numbers, rel=1e-5))


def test_labels_cannot_break_a_tree_for_infomap(tmp_path):
    G, network = nx.barbell_graph(3, 0), tmp_path / "links.txt"
    network.write_text("".join(f"{u + 1} {v + 1}\n" for u, v in G.edges))
    labels = ['" 5', "a\n*Links", "", "\r#", "\u2028\\", "\0"]
    result = mf.community_vmt(nx.relabel_nodes(G, dict(enumerate(labels))), variable=False)
    result.write(tmp_path / "a.tree")
    assert run_infomap(network, "", tmp_path / "a.tree")[1] == pytest.approx(2.320730, abs=1e-6)


def test_we_read_the_network_that_infomap_writes(network):
    copy = network.with_name("copy.net")
    run_infomap(network, "")[0].write_pajek(str(copy))
    G, H = mf.read_network(network), mf.read_network(copy)
    assert list(H) == list(G)
    assert nx.to_numpy_array(H) == pytest.approx(nx.to_numpy_array(G), rel=1e-5)
