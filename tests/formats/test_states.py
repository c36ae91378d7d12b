"""Files of states, layers and the other flow models, against the real Infomap where it agrees."""

import csv
import pickle
import random
from collections import Counter

import infomap
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.files import ftree_numbers, links, refused, result_with
from support.models import flow_between

import multifocal as mf

NODES = {3: "Al", 5: "Bo", 8: "Cy", 9: "Di", 20: "Ed", 21: "Flo", 22: "Gus"}
VERTICES = "*Vertices 7\n" + "".join(f'{id_} "{name}"\n' for id_, name in NODES.items())
LAYERS = (0, 2, 7)
PATHS = [(0, 0), (0, 1), (1,), (2, 0, 0), (2, 0, 1), (2, 1)]
TIMES = {"": {"variable": False}, "--variable-markov-time": {"damping": 1}}
PARTITIONS = [".tree", ".ftree", ".clu", ".csv"]


def text_of(kind, seed=0):
    rng = random.Random(seed)

    def section(name, *choices, count=30, keep=lambda *_: True):
        rows = [[rng.choice(list(each)) for each in choices] for _ in range(count)]
        lines = (" ".join(map(str, [*row, rng.randint(1, 9) / 2])) for row in rows if keep(*row))
        return "\n".join([f"*{name}", *lines, ""])

    if kind == "States":
        states = range(40, 0, -3)
        listed = "".join(f"{state} {rng.choice(list(NODES))}\n" for state in states)
        return f"{VERTICES}*States\n{listed}" + section("Links", states, states, count=50)
    if kind == "Multilayer":
        # At variable time, Infomap would count an undirected link twice that is listed both ways.
        def one_way(*ids):
            return (ids[:2] <= ids[2:]) == (sum(ids) % 2 == 0)

        return VERTICES + section(kind, LAYERS, NODES, LAYERS, NODES, count=100, keep=one_way)
    text = VERTICES + section("Intra", LAYERS, NODES, NODES)
    if kind == "Inter":
        text += section(kind, LAYERS, NODES, LAYERS, keep=lambda one, _, other: one != other)
    return text


def scattered(G, level=-1, seed=0, **model):
    """A result with an uneven tree, in which most nodes overlap."""
    rng = random.Random(seed)
    paths = {node: rng.choice(PATHS) for node in mf.flow(G, **model).nodes}
    return result_with(G, paths, level, **model)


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


def test_states_have_their_names_and_nodes(read):
    G = read(
        '*Vertices\n1 "i" 3 4\n*States\n7 1 "a i"\n8 2\n9 1 "x" 2.5\n4 2 0.5\n*Arcs\n7 8 2\n8 9'
    )
    assert dict(G.nodes(data="physical")) == {4: 2, "a i": "i", 8: 2, "x": "i"}
    assert dict(G.nodes(data="weight")) == {4: 0.5, "a i": None, 8: None, "x": 2.5}
    assert (G.nodes["x"]["x"], G.nodes["x"]["file_id"], G.nodes["x"]["file_node_id"]) == (3, 9, 1)
    assert links(G) == {("a i", 8): 2, (8, "x"): 1}
    assert set(mf.community_vmt(G).shares()) == {"i", 2}


def test_intra_alone_is_layers(read):
    G = read("*Intra\n# layer node node weight\n1 0 1 1\n2 0 2 3\n*Inter\n")
    partition = [{(0, 1), (1, 1)}, {(0, 2), (2, 2)}]
    assert mf.codelength(G, partition, variable=False) == pytest.approx(1.208514, abs=1e-6)


def test_a_step_between_layers_goes_on_along_the_links_there(read):
    text = "*Intra\n1 1 2\n2 1 2 3\n2 1 3\n*Inter\n1 1 2 2\n1 2 5"
    within = {((1, 1), (2, 1)): 1, ((1, 2), (2, 2)): 3, ((1, 2), (3, 2)): 1}
    across = {((1, 1), (2, 2)): 1.5, ((1, 1), (3, 2)): 0.5}
    assert links(G := read(text, directed=True)) == within | across
    assert len(G) == 5
    back = {(v, u): weight for (u, v), weight in within.items()}
    back |= {((1, 2), (2, 1)): 2, ((2, 5), (1, 1)): 1}
    assert links(read(text, directed=False)) == links(read(text)) == within | across | back


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("*States\n1 1\n2", 3, "its own id and its node's"),
        ("*States\n1 1\n1 2", 3, "listed twice"),
        ("*States 3\n1 1\n2 1\n*Links\n1 2\n2 3", 6, "not among the 2 states"),
        ("*Vertices 2\n*States\n1 1\n2 3", 4, "not among the 2 vertices"),
        ("*Vertices 2\n*Intra\n1 1 2\n1 1 3", 4, "not among the 2 vertices"),
        ("*Intra\n1 1 2\n1 2", 3, "layer node node"),
        ("*Intra\n1 1 2 1 1", 2, "5 columns"),
        ("*Multilayer\n1 1 1 2 -1", 2, "negative"),
        ("*Intra\n1 1 2\n*Inter\n1 1 1", 4, "two layers"),
        ("*Intra\n1 1 2\n*Multilayer\n1 1 2 2", 3, "a file may have"),
        ("*Edges\n1 2\n*Intra\n1 1 2", 3, "a file may have"),
        ("*States\n1 1\n*Intra\n1 1 2", 3, "a file may have"),
    ],
)
def test_faults_in_networks_are_named(read, text, line, cause):
    with refused(text, line, cause):
        read(text)


def test_an_expansion_past_the_limit_is_refused(read):
    hub = "".join(f"0 0 {node}\n" for node in range(1, 5001))
    inter = "".join(f"{layer} 0 0\n" for layer in range(1, 5001))
    with pytest.raises(ValueError, match=r"25,005,000 links.*limit is 20,000,000.*relax_limit"):
        read(f"*Intra\n{hub}*Inter\n{inter}", directed=True)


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


@pytest.mark.parametrize(
    ("text", "options", "layers"),
    [
        ("layer,from,to,n\n10,a,b,2\n9,a,b,3", {"layer": "layer"}, (10, 9)),
        ("from;to;day;n\na;b;10,5;2\na;b;9;3", {"layer": "day"}, (10.5, 9)),
        ("from,to,layer1,layer2,n\na,b,NA,NA,2\na,b,EU,EU,3", {"layer": "layer1"}, ("NA", "EU")),
        ("10 a b 2\n9 a b 3", {"layer": 0, "source": 1, "target": 2, "weight": 3}, (10, 9)),
        ("a b y\na b y\na b x\na b x\na b x", {"layer": 2, "source": 0, "target": 1}, "yx"),
    ],
)
def test_a_link_list_keeps_its_layers(read, text, options, layers):
    flow = mf.flow(read(text, **options))
    assert list(flow.nodes) == [(node, layer) for layer in layers[::-1] for node in "ab"]
    assert flow.node_flow == pytest.approx([0.3, 0.3, 0.2, 0.2])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("layer,from,to\n1,a,b\n2,a,b", {}, "holds layers"),
        ("layer,from,to\n1,a,b\n2,a,b", {"source": "from", "target": "to"}, "holds layers"),
        ("from,to,layer1,layer2\na,b,1,1\na,b,1,2", {}, "line 3: .*between two layers"),
        ("from,to,day\na,b,1\na,b,", {"layer": "day"}, "line 3: .*no layer"),
        ("a b {'layer': 1}\na b {'layer': 2}", {}, "line 1: .*have layers"),
    ],
)
def test_layers_add_up_only_when_asked_to(read, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **options)
    assert links(read(text, **options | {"layer": False, "weight": None})) == {("a", "b"): 2}


def test_one_layer_is_an_ordinary_network(read):
    G = read("layer,from,to\n1,a,b\n1,b,c")
    assert (list(G.edges(data=True)), G.graph) == ([("a", "b", {}), ("b", "c", {})], {})


def test_a_link_attribute_in_markup_may_be_the_layer(tmp_path):
    G = nx.MultiGraph([("a", "b", {"year": 1}), ("a", "b", {"year": 2})])
    nx.write_graphml(G, path := tmp_path / "a.graphml")
    assert len(mf.flow(mf.read_network(path, layer="year")).nodes) == 4
    with pytest.raises(ValueError, match="layer='day', but the links have 'year'"):
        mf.read_network(path, layer="day")
