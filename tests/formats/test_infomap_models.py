"""Files of states, layers and the other flow models, against the real Infomap where it agrees."""

from collections import Counter

import infomap
import networkx as nx
import pytest
from support.files import ftree_numbers
from support.state_files import LAYERS, PARTITIONS, scattered, text_of

import multifocal as mf

TIMES = {"": {"variable": False}, "--variable-markov-time": {"damping": 1}}


def run(network, flags, partition=None):
    flags += f" --no-infomap --cluster-data {partition}" if partition else ""
    program = infomap.Infomap(f"--silent {flags}")
    program.read_file(str(network))
    return program, program.run().codelength


def groups(paths):
    """A tree's modules as sets of nodes, whatever their numbers."""
    members = {}
    for node, path in paths.items():
        for depth in range(len(path)):
            members.setdefault(path[: depth + 1], set()).add(node)
    return set(map(frozenset, members.values()))


@pytest.mark.parametrize("kind", ["States", "Multilayer", "Inter"])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("time", TIMES)
def test_infomap_scores_our_files_as_we_do_and_we_its(saved, kind, directed, time):
    network, flags = saved(text_of(kind)), time + " --directed" * directed
    G = mf.read_network(network, directed=directed)
    result = scattered(G, **TIMES[time])
    for suffix in PARTITIONS[:3]:
        result.write(path := network.with_suffix(suffix))
        flat = mf.codelength(G, list(result), **TIMES[time])
        program, bits = run(network, flags, path)
        assert bits == pytest.approx(flat if suffix == ".clu" else result.codelength, abs=1e-9)
    for writer, suffix in zip(["tree", "flow_tree", "clu", "csv"], PARTITIONS, strict=True):
        getattr(program, f"write_{writer}")(str(path := network.with_suffix(suffix)), states=True)
        partition = mf.read_partition(path, G)
        assert mf.codelength(G, partition, **TIMES[time]) == pytest.approx(bits, abs=1e-9)


@pytest.mark.parametrize("directed", [False, True])
def test_infomap_finds_our_states_in_its_layers(saved, directed):
    network = saved(text_of("Intra"))
    result = scattered(G := mf.read_network(network, directed=directed))
    result.write(path := network.with_suffix(".tree"))
    run(network, "--directed" * directed, path)[0].write_tree(str(path), states=True)
    paths = dict(zip(result.nodes, result.paths, strict=True))
    assert groups(mf.read_partition(path, G)) == groups(mf.read_partition(path)) == groups(paths)


def test_infomap_scores_our_layers_on_their_expansion(saved):
    G = mf.read_network(saved(text_of("Intra")))
    result = scattered(G, variable=False, relax_rate=0.3)
    weight, strength = Counter(), Counter()
    for u, v, data in G.edges(data=True):
        for source, target in {(u, v), (v, u)}:
            weight[source, target, data["layer"]] += data["weight"]
            strength[source, data["layer"]] += data["weight"]
    id_of = {state: id_ for id_, state in enumerate(result.nodes, 1)}
    lines = ["*States", *(f"{id_of[s]} {G.nodes[s[0]]['file_id']}" for s in id_of), "*Links"]
    for (u, v, layer), value in weight.items():
        total = sum(strength[u, each] for each in LAYERS)
        for start in (each for each in LAYERS if strength[u, each]):
            step = value * (0.7 * (start == layer) + 0.3 * strength[u, start] / total)
            lines.append(f"{id_of[u, start]} {id_of[v, layer]} {step!r}")
    network = saved("\n".join(lines))
    result.write(path := network.with_suffix(".tree"))
    assert run(network, "--directed", path)[1] == pytest.approx(result.codelength, abs=1e-9)
    expanded = mf.read_network(network, directed=True)
    bits = mf.codelength(expanded, mf.read_partition(path, expanded), variable=False)
    assert bits == pytest.approx(result.codelength, abs=1e-9)


@pytest.mark.parametrize("time", TIMES)
@pytest.mark.parametrize(
    ("flags", "model", "line"),
    [
        ("--regularized", {"regularized": True}, "with regularized at strength 1"),
        ("-d --regularized --regularization-strength 0.2", {"regularized": 0.2}, "strength 0.2"),
        ("-d --recorded-teleportation", {"teleportation": "recorded"}, "with recorded jumps"),
        ("--flow-model rawdir", {"teleportation": "none"}, "flow model rawdir"),
        ("--meta-data-rate 0.5 --meta-data ", {"metadata_rate": 0.5}, "3 categories, at rate 0.5"),
    ],
)
def test_infomap_scores_the_other_models_as_we_do(saved, time, flags, model, line):
    pairs = nx.gnm_random_graph(14, 40, seed=1, directed=True).edges
    network = saved("".join(f"{u} {v} {1 + u * v % 4}\n" for u, v in pairs))
    G = mf.read_network(network, directed="-d " in flags or "rawdir" in flags)
    if "meta" in flags:
        model = model | {"metadata": {node: node % 3 for node in G}}
        flags += str(saved("".join(f"{node} {node % 3}\n" for node in G), "meta.clu"))
    result = scattered(G, **model, **TIMES[time])
    result.write(ours := network.with_suffix(".ftree"))
    program, bits = run(network, f"{time} {flags}", ours)
    assert bits == pytest.approx(result.codelength, abs=1e-9)
    assert line in ours.read_text()
    assert ("teleportation probability" in ours.read_text()) == ("recorded" in flags)
    program.write_flow_tree(str(theirs := network.with_name("theirs.ftree")))
    *outline, numbers = ftree_numbers(theirs)
    assert ftree_numbers(ours) == (*outline, pytest.approx(numbers, rel=1e-5))


@pytest.mark.parametrize(("writer", "suffix"), [("tree", ".tree"), ("clu", ".clu")])
def test_the_physical_tree_is_infomaps(saved, writer, suffix):
    network = saved(text_of("States"))
    result = scattered(G := mf.read_network(network), level=1, variable=False)
    result.write(path := network.with_suffix(suffix))

    def flows():
        rows = [line.split() for line in path.read_text().splitlines() if line[0] != "#"]
        if suffix == ".clu":
            return {(node, module): float(flow) for node, module, flow in rows}
        return {(*node, at.rpartition(":")[0]): float(flow) for at, flow, *node in rows}

    getattr(run(network, "", path)[0], f"write_{writer}")(str(path), states=False)
    theirs = flows()
    result.write(path, states=False)
    assert flows() == pytest.approx(theirs, rel=1e-5)
    with pytest.raises(ValueError, match="read from the file of the states"):
        mf.read_partition(path, G)
