import gzip

import igraph
import networkx as nx
import pytest
from support.files import refused
from support.graphs import TRIANGLES

import multifocal as mf

TREE = '# path flow name node_id\n1:1:1 0.5 "a "b"" 7\n1:2:1 0.3 "c" 8\n2:1 0.2 "9" 9\n'


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tree", TREE, {'a "b"': (0, 0), "c": (0, 1), 9: (1,)}),
        ("a.tree.gz", gzip.compress(b'1 0.5 "a" 1\r\n2 0.5 b 2'), {"a": (0,), "b": (0,)}),
        ("a.ftree", '1:1 1 "a" 1\n*Links directed\n1 2 0.5', {"a": (0,)}),
        ("a.tree", '1:1 0.5 "Li" 1\n2:1 0.5 "Li" 2', {"Li (1)": (0,), "Li (2)": (1,)}),
        ("a.clu", "# node_id module flow\n5 2 0.5\n0 1", {5: (1,), 0: (0,)}),
        ("a.clu", "*Vertices 2\n0\n3", {1: (0,), 2: (3,)}),
        ("a.csv", 'path,flow,name,node_id\n2:1,1,"a,b",4\n', {"a,b": (1,)}),
        ("a.csv", "Title\nCommunity;Node\n1;5\n;\n0;6", {5: (1,), 6: (0,)}),
    ],
)
def test_without_a_graph(saved, name, content, expected):
    assert mf.read_partition(saved(content, name)) == expected


@pytest.mark.parametrize("suffix", [".tree", ".ftree", ".clu", ".csv"])
def test_format_version_1_still_opens(samples, suffix):
    G = mf.read_network(samples / "harbours.net")
    partition = mf.read_partition(samples / f"version-1{suffix}", G)
    assert list(partition.values()) == [(0,)] * 3 + [(1,)] * 3 + [(2,)]


def test_ids_find_a_graphs_nodes(saved):
    partition = mf.read_partition(saved(TREE, "a.tree"), nx.path_graph([9, 8, 7]))
    assert partition == {9: (1,), 8: (0, 1), 7: (0, 0)}


@pytest.mark.parametrize(
    ("name", "text"), [("a.clu", "1 1\n2 2"), ("a.tree", '1:1 0.5 "1" 1\n2:1 0.5 "2" 2')]
)
def test_ids_that_networkx_read_as_strings(saved, name, text):
    G = nx.parse_edgelist(["2 1"])
    assert mf.read_partition(saved(text, name), G) == {"1": (0,), "2": (1,)}


def test_another_order_of_nodes_is_followed_or_refused(tmp_path):
    G = nx.Graph(["ab", "bc", "ca", "cd", "de", "ef", "fd"])
    result, reordered = mf.community_vmt(G), nx.Graph(sorted(G.edges, reverse=True))
    for suffix in (".tree", ".csv", ".clu"):
        result.write(tmp_path / f"a{suffix}")
    expected = dict(zip(G, result.paths, strict=True))
    assert mf.read_partition(tmp_path / "a.tree", reordered) == expected
    assert mf.read_partition(tmp_path / "a.csv", reordered) == expected
    with pytest.raises(ValueError, match="another order"):
        mf.read_partition(tmp_path / "a.clu", reordered)


def test_only_nodes_without_links_may_be_left_out(saved):
    G, path = nx.Graph([(1, 2)]), saved("1 1\n2 1", "a.clu")
    G.add_weighted_edges_from([(3, 3, 1), (1, 4, 0)])
    assert mf.read_partition(path, G) == {1: (0,), 2: (0,), 3: (1,), 4: (2,)}
    G.add_edge(2, 4)
    with pytest.raises(ValueError, match="misses 1 of the graph's nodes, such as '4'"):
        mf.read_partition(path, G)


@pytest.mark.parametrize(
    ("suffix", "text", "line", "cause"),
    [
        (".tree", '1:1 0.5 "a" 1\n1:2 0.5 "b', 2, "a row must have"),
        (".tree", '1:x 0.5 "a" 1', 1, "not a path"),
        (".tree", '1:1 0.5 "a" 1\n2:1 0.5 "a" 1', 2, "also on line 1"),
        (".tree", '1:1 0.5 "a" 1\n1:2:1 0.5 "b" 2', 1, "also holds modules"),
        (".tree", '1:1 0.5 "a" 4 1\n1:2 0.5 "b" 2', 2, "more or fewer ids"),
        (".tree", '1:1 0.5 "a" 1\n1:2 0.5 "z" 2', 2, "no node 'z'"),
        (".tree", "# multifocal format 2, encoding: utf-8", 1, "later release"),
        (".clu", "1 1 0.5 1 1 1", 1, "a row must have"),
        (".clu", "1 1\n2", 2, "a row must have"),
        (".clu", "1 1\n2 one", 2, "not a module's number"),
        (".clu", "1 1\n3 1", 2, "no node with id 3"),
        (".clu", "*Vertices 3\n1\n1", 1, "has 2 rows"),
        (".csv", "source,target\na,b", 1, "the header must have"),
        (".csv", "node,community\na,0\nb", 3, "2 columns"),
        (".csv", 'node,community\n"a,0\nb,0', 2, "quote"),
        (".csv", "node,community\na,0\na,1", 3, "also on line 2"),
        (".csv", "node,community,multifocal_format\na,0,2", 2, "later release"),
        (".csv", "node,community,level_1,level_2\na,0,0,0\nb,1,0,0", 3, "disagrees"),
    ],
)
def test_faults_are_named(saved, suffix, text, line, cause):
    with refused(text, line, cause):
        mf.read_partition(saved(text, f"a{suffix}"), nx.Graph(["ab"]))


def test_an_empty_file_and_an_unknown_suffix_are_refused(saved):
    with pytest.raises(ValueError, match="has no nodes"):
        mf.read_partition(saved("", "a.tree"))
    with pytest.raises(ValueError, match="must end in"):
        mf.read_partition(saved("1 1", "a.txt"))


def named(names, order=range(6)):
    """Two triangles, the first of the first three names, with the vertices in some order."""
    edges = [(list(order).index(u), list(order).index(v)) for u, v in TRIANGLES]
    return igraph.Graph(edges, vertex_attrs={"name": [names[place] for place in order]})


def as_networkx(graph):
    return nx.relabel_nodes(graph.to_networkx(), dict(enumerate(graph.vs["name"])))


def groups(G, partition):
    name = G.vs["name"].__getitem__ if isinstance(G, igraph.Graph) else lambda node: node
    paths = set(partition.values())
    return {frozenset(name(node) for node in partition if partition[node] == p) for p in paths}


def halves(names):
    return {frozenset(names[:3]), frozenset(names[3:])}


SHUFFLED = [0, 3, 1, 4, 2, 5]
NAMES = [list("abcdef"), [5, 0, 3, 1, 2, 4], list("503124"), [6, 1, 4, 2, 3, 5], list(range(6))]


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("suffix", [".tree", ".csv", ".clu"])
@pytest.mark.parametrize("writer", [igraph.Graph.copy, as_networkx])
@pytest.mark.parametrize("reader", [igraph.Graph.copy, as_networkx])
def test_vertex_names_count_in_every_file(tmp_path, names, suffix, writer, reader):
    mf.community_vmt(writer(named(names))).write(path := tmp_path / f"a{suffix}")
    same, other = reader(named(names)), reader(named(names, SHUFFLED))
    partition = mf.read_partition(path, same)
    assert groups(same, partition) == halves(names)
    assert mf.codelength(same, partition) == pytest.approx(mf.community_vmt(same).codelength)
    if "# node order" in path.read_text():
        with pytest.raises(ValueError, match="another order"):
            mf.read_partition(path, other)
    else:
        assert groups(other, mf.read_partition(path, other)) == halves(names)
    if suffix != ".clu":
        assert groups(None, mf.read_partition(path)) == halves(names)


@pytest.mark.parametrize("suffix", [".tree", ".csv", ".clu"])
def test_other_vertex_names_are_refused(tmp_path, suffix):
    named("abcdef").community_vmt().write(path := tmp_path / f"a{suffix}")
    with pytest.raises(ValueError, match=r"has no node '[a-f]'|other nodes"):
        mf.read_partition(path, named("uvwxyz"))


@pytest.mark.parametrize("suffix", [".tree", ".csv", ".clu"])
def test_vertex_names_that_repeat_go_by_id(tmp_path, suffix):
    graph = named(["Li", "a", None, "Li", None, "b"])
    graph.community_vmt().write(path := tmp_path / f"a{suffix}")
    assert mf.read_partition(path, graph) == dict(enumerate([(0,)] * 3 + [(1,)] * 3))


def test_another_programs_ids_are_names_unless_they_could_be_vertex_ids(saved):
    names = [6, 1, 4, 2, 3, 5]
    path = saved("6 1\n1 1\n4 1\n2 2\n3 2\n5 2", "a.clu")
    graph = named(names)
    assert groups(graph, mf.read_partition(path, graph)) == halves(names)
    with pytest.raises(ValueError, match="fit both"):
        mf.read_partition(saved("0 1\n1 1\n2 1\n3 2\n4 2\n5 2", "a.clu"), named(NAMES[1]))


def test_the_first_releases_clu_has_vertex_ids(saved):
    path = saved("# multifocal format 1, encoding: utf-8\n0 1\n1 1\n2 1\n3 2\n4 2\n5 2", "a.clu")
    graph = named(NAMES[1])
    assert groups(graph, mf.read_partition(path, graph)) == halves(NAMES[1])


@pytest.mark.parametrize("vertices", ["", '1 "a"\n2 "b"\n3 "c"\n', '1 "3"\n2 "1"\n3 "2"\n'])
def test_pajeks_clu_on_its_own_network(saved, vertices):
    network = saved(f"*Vertices 3\n{vertices}*Edges\n1 2\n2 3\n", "a.net")
    for G in (igraph.Graph.Read_Pajek(str(network)), mf.read_network(network), nx.path_graph(3)):
        partition = mf.read_partition(saved("*Vertices 3\n1\n1\n2\n", "a.clu"), G)
        assert list(partition.values()) == [(0,), (0,), (1,)]
