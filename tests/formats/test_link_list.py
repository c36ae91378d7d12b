import networkx as nx
import numpy as np
import pytest
from support.files import links, refused

import multifocal as mf

NUMBERED = {(1, 2): 2.5, (2, 3): 1}
NAMED = {("Al", "Bo"): 2.5, ("Bo", "Cy"): 1}


@pytest.mark.parametrize(
    "text",
    [
        "1 2 2.5\n2 3 1",
        "  1   2\t2.5  \n\n2 3\n",
        "1 2\t2.5\n2 3\t1",
        "1\t2\t2,5\n2\t3\t1",
        "1 2 2,5\n2 3 1",
        "1;2;2,500\n2;3;1",
        "1, 2, 2.5\n2, 3,\n,,\n",
        '"1","2","2,5"\n"2","3","1"',
        "1 2 2 # first\n% then\n#3 4 1\n2 1 .5\n2 3 1",
        "1E+00;2.0E+00;2.5E+00\n2;3;1",
        "source,sink,count\n1,2,2.5\n2,3,1",
        "1.0,2.0,2.5\n2,3,1",
        "1 2 {'weight': 2.5, 'colour': \"it's red\"}\n2 3 {}",
        "sep=;\n1;2;2.5\n2;3;1",
        "A title\n1 2 2.5\n2 3",
        "Ferries, as of May\n\n1;2;2.5\n2;3;1",
        "# weight target source\n2.5 2 1\n1 3 2",
        "# links from north to south\n1 2 2.5\n2 3 1",
        "Links from north to south\nsource target weight\n1 2 2.5\n2 3 1",
        "id,user1,user2,weight\n7,1,2,2.5\n8,2,3,1",
        "year exporter importer value\n2020 1 2 2.5\n2021 2 3 1",
        '"from" "to" "weight"\n"1" 1 2 2.5\n"4" 2 3 1',
        "1|2|2.5\n2|3|1",
        "#node1\tnode2\tscore\n1\t2\t2.5\n2\t3\t1",
        ",u,v,w\n0,1,2,2.5\n1,2,3,1",
        "% sym weighted\n% 2 3 3\n1\t2 2.5 1262304000\n2\t3 1 1262304001",
    ],
)
def test_ids(read, text):
    G = read(text)
    assert (list(G), G.is_directed(), links(G)) == ([1, 2, 3], False, NUMBERED)
    assert {type(node) for node in G} == {int}


@pytest.mark.parametrize(
    "text",
    [
        "Al Bo 2.5\nBo Cy 1",
        '"Al" "Bo" 2.5\n"Bo"  Cy 1',
        "Al, Bo, 2.5\nBo, Cy, 1",
        "WEIGHT ;To;year;From\n2,5;Bo;1999;Al\n1;Cy;2001;Bo",
        "source_name,source,target,value,weight\nx,Al,Bo,7,2.5\ny,Bo,Cy,7,1",
        "FromNodeId\tToNodeId\tcount\nAl\tBo\t2.5\nBo\tCy\t1",
        "Friends,,\nExported,today,\n,,\nsource,target,weight,\nAl,Bo,2.5,\nBo,Cy,1,",
        "Friends, 2020\nsource,target,weight\nAl,Bo,2.5\nBo,Cy,1",
        "person_a;person_b;vikt\nAl;Bo;2,5\nBo;Cy;1",
        'source,target,note,weight\nAl,Bo,"two\n# lines",2.5\nBo,Cy,,1',
        "source,target,type,weight\nAl,Bo,friend,2.5\nBo,Cy,cousin,1",
    ],
)
def test_names(read, text):
    G = read(text)
    assert (list(G), G.is_directed(), links(G)) == (["Al", "Bo", "Cy"], False, NAMED)


@pytest.mark.parametrize(
    "header", ["", "desde,hasta\n", "gene1,gene2\n", "Gene A,Gene B\n", "Title\nu,v\n"]
)
def test_a_header_above_names_alone(read, header):
    G = read(f"{header}San Pablo,Neptuno\nNeptuno,Las Rejas")
    assert links(G) == {("Neptuno", "San Pablo"): 1, ("Las Rejas", "Neptuno"): 1}


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("node1,node2\nnode2,node3", ["node1", "node2", "node3"]),
        ("n1,n2\nn3,n4\nn4,n5", ["n1", "n2", "n3", "n4", "n5"]),
        ("u v\na b\nb u", ["u", "v", "a", "b"]),
        ("Al,Bo\nCy,Di", ["Al", "Bo", "Cy", "Di"]),
        ("hub,1\n1,2\n2,3", ["hub", "1", "2", "3"]),
        ("007 7\n7 8", ["007", "7", "8"]),
        ("+46 1\n1 2", ["+46", "1", "2"]),
        ("1.1 1.10\n1.1 2", ["1.1", "1.10", "2"]),
        ("-1 2\n2 99999999999999999999", [-1, 2, 99999999999999999999]),
        ("New York\t5\nSan José\t5", ["New York", "5", "San José"]),
        ("Li, A.;Wu, B.\nWu, B.;Ng, C.", ["Li, A.", "Wu, B.", "Ng, C."]),
        ("#cats,#dogs\n#dogs,#pets\n# a comment", ["#cats", "#dogs", "#pets"]),
        ("source,target\n#cats,Al\nAl,Bo", ["#cats", "Al", "Bo"]),
        (
            "source,target\n#1 fan,Al\n% share,Al\n# a note\n#,Bo",
            ["#1 fan", "Al", "% share", "#", "Bo"],
        ),
        ("sp|P1 sp|P2\nsp|P2 sp|P3", ["sp|P1", "sp|P2", "sp|P3"]),
        ("(0, 1)\t(0, 2)\t{}", ["(0, 1)", "(0, 2)"]),
        ("A Inc.,B Ltd.,{}", ["A Inc.", "B Ltd."]),
        ("tag1,tag2\n#cats,#dogs\n#dogs,#pets", ["#cats", "#dogs", "#pets"]),
        ("tag1,tag2,n\n#cats,Al,1\n#dogs,Al,2", ["#cats", "Al", "#dogs"]),
        ("*NSYNC,Al\nAl,Bo", ["*NSYNC", "Al", "Bo"]),
        ("source,target\nNA,ZA\nZA,BW", ["NA", "ZA", "BW"]),
        ("Las Rejas,Al\nLas\xa0Rejas,Bo", ["Las Rejas", "Al", "Bo"]),
        ("Zoë,Al\nZoe\u0308,Bo", ["Zoë", "Al", "Bo"]),
    ],
)
def test_no_name_is_lost_or_merged(read, text, nodes):
    assert list(read(text)) == nodes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Directed graph: a crawl\n2 1", {(2, 1): 1}),
        ("A longer title\n% asym unweighted\n2 1", {(2, 1): 1}),
        ("# directed=1\n2 1", {(2, 1): 1}),
        ("source,target,directed\n2,1,TRUE", {(2, 1): 1}),
        ("Source,Target,Type\n2,1,Directed\n2,3,undirected", {(2, 1): 1, (2, 3): 1, (3, 2): 1}),
    ],
)
def test_direction_from_the_file(read, text, expected):
    G = read(text)
    assert (G.is_directed(), links(G)) == (True, expected)
    assert not read(text, directed=False).is_directed()


@pytest.mark.parametrize("comment", ["Undirected graph", "directed=0", "Directed by Varda"])
def test_other_comments_leave_the_graph_undirected(read, comment):
    assert not read(f"# {comment}\n1 2").is_directed()


def test_repeats_add_up(read):
    text = "1 2\n2 1\n1 2\n3 3\n3 3"
    assert links(read(text)) == {(1, 2): 3, (3, 3): 2}
    assert links(read(text, directed=True)) == {(1, 2): 2, (2, 1): 1, (3, 3): 2}


def test_konects_two_sides_are_numbered_apart(read):
    G = read("% bip unweighted\n1 1\n2 1\n2 2")
    assert dict(G.nodes(data="bipartite")) == {1: 0, 2: 0, 3: 1, 4: 1}
    assert links(G) == {(1, 3): 1, (2, 3): 1, (2, 4): 1}


@pytest.mark.parametrize("header", ["from,to,passengers", "city1,city2,distance", "u,v,key"])
def test_numbers_of_unknown_meaning_are_kept_but_are_no_weights(read, header):
    name, text = header.split(",")[2], f"{header}\nAl,Bo,30\nBo,Cy,12"
    with pytest.warns(UserWarning, match=f"'{name}' as weight=") as caught:
        assert read(text).edges["Al", "Bo"] == {name: 30}
    assert caught[0].filename.endswith("conftest.py")
    assert read(text, weight=name).edges["Al", "Bo"] == {"weight": 30}
    assert read(text, weight=None).edges["Al", "Bo"] == {}


def test_attributes_of_repeated_links_dont_add_up(read):
    with pytest.warns(UserWarning, match="'r'"):
        G = read("gene1,gene2,r\nAl,Bo,-0.5\nBo,Al,0.25\nBo,Cy,NA")
    assert list(G.edges(data="r")) == [("Al", "Bo", -0.5), ("Al", "Bo", 0.25), ("Bo", "Cy", None)]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("vem;kompis;träffar\nAl;Bo;2,5\nBo;Cy;1", ("vem", "kompis", "träffar")),
        ("A title\nn,b,a,weight\n2.5,Bo,Al,7\n1,Cy,Bo,7", ("a", "b", "n")),
        ("vem,kompis,träffar\nAl,Bo,2.5\nBo,Cy,1", (0, 1, 2)),
        ("0,1,2\nAl,Bo,2.5\nBo,Cy,1", (0, 1, 2)),
        ("0,1,2\nAl,Bo,2.5\nBo,Cy,1", ("0", "1", "2")),
        ("from,to,2019,2020\nAl,Bo,7,2.5\nBo,Cy,7,1", (None, None, "2020")),
        ("1999 Al Bo x 2.5\n2001 Bo Cy y 1", (1, 2, 4)),
        ("# who whom calls\nAl Bo 2.5\nBo Cy 1", ("who", "whom", "calls")),
        ("year,from,to,w\n1,Al,Bo,2\n2,Al,Bo,.5\n2,Bo,Cy,1", ("from", "to", "w")),
        ("Al Bo {'n': 2.5, 'weight': 7}\nBo Cy {'n': 1}", (None, None, "n")),
    ],
)
def test_keywords_choose_the_columns(read, text, columns):
    keywords = dict(zip(("source", "target", "weight"), columns, strict=True))
    assert links(read(text, **keywords)) == NAMED


@pytest.mark.parametrize(
    ("text", "keywords", "message"),
    [
        ("from,to,n\nAl,Bo,1", {"weight": "m"}, "weight='m'.*'from', 'to', 'n'"),
        ("Al,Bo\nBo,Cy", {"source": "a", "target": "b"}, "no such column"),
        ("1 2\n2 3", {"weight": 2}, "no link has the weight"),
        ("1 2\n2 3", {"source": 1, "target": 1}, "different columns"),
        ("1 2 {'weight': 1}", {"weight": "n"}, "no link has the weight"),
        ("*Edges\n1 2", {"source": 0}, "source= is for a link list"),
        ("1 2 1.5", {"decimal": ","}, "not a number"),
        ("1 2", {"decimal": ";"}, "decimal must be"),
    ],
)
def test_keywords_that_dont_fit(read, text, keywords, message):
    with pytest.raises(ValueError, match=message):
        read(text, **keywords)


@pytest.mark.parametrize(
    ("weights", "decimal", "expected"),
    [
        (("1.250", "980"), ",", [1250, 980]),
        (("1.250", "980"), ".", [1.25, 980]),
        (("1.250", "0.125"), None, [1.25, 0.125]),
        (("1.250.000,5", "2,5"), ",", [1_250_000.5, 2.5]),
        (("1,250", "1,250.5"), ".", [1250, 1250.5]),
    ],
)
def test_decimal_marks(read, weights, decimal, expected):
    G = read("von;nach;Gewicht\nA;B;{}\nB;C;{}".format(*weights), decimal=decimal)
    assert list(links(G).values()) == expected


@pytest.mark.parametrize("delimiter", [" ", ",", ", ", "\t", ";", "|", ":", "::", " -> "])
@pytest.mark.parametrize("number", [float, np.float64, np.float32])
@pytest.mark.parametrize("others", [{}, {"note": 'a, "b"; c', "year": np.int64(1999)}])
def test_reads_networkxs_attributes_with_any_delimiter(saved, delimiter, number, others):
    G, path = nx.Graph([("Al", "Bo", {**others, "weight": number(2.5)}), ("Bo", "Cy")]), saved("")
    nx.write_edgelist(G, path, delimiter=delimiter)
    assert links(mf.read_network(path)) == NAMED


def test_reads_what_other_libraries_write(saved):
    G, path = nx.les_miserables_graph(), saved("")
    for write in (nx.write_edgelist, nx.write_weighted_edgelist):
        write(G, path)
        assert links(mf.read_network(path)) == links(G)
    nx.to_pandas_edgelist(G).to_csv(path)
    assert links(mf.read_network(path)) == links(G)
    np.savetxt(path, [(1, 2, 2.5), (2, 3, 1)])
    assert links(mf.read_network(path)) == NUMBERED


@pytest.mark.parametrize("spelling", ["{} {} {}", "n{},n{},{}"])
def test_a_long_list_is_read_to_its_end(read, spelling):
    rows = [spelling.format(node, node + 1, node % 7) for node in range(20_000)]
    G = read("\n".join(rows))
    assert (len(G), G.size("weight")) == (20_001, sum(node % 7 for node in range(20_000)))
    text = "\n".join([*rows, spelling.format(1, 2, "x")])
    with refused(text, 20_001, "not a number"):
        read(text)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1 2\n\n3\n4 5", 3, "both a source and a target"),
        ("Al,Bo\n,Cy\nBo,Cy", 2, "both a source and a target"),
        ("1\t2\t1\n1\t\t3", 2, "both a source and a target"),
        ("Al\nBo,Cy\nCy,Di", 1, "both a source and a target"),
        ("1 2 1\n2 3 nan", 2, "'nan' is not a number"),
        ("1 2 1\n2 3 1_0", 2, "not a number"),
        ("1 2 1\n2 3 1e999", 2, "too large"),
        ("# note\n1 2 1\n2 3 -1", 3, "negative"),
        ("source,target,weight\n1,2,\n2,3,1", 2, "weight is missing"),
        ("1\t2\t1,234\n2\t3\t5", 1, "thousands"),
        ("1;2;1.5\n2;3;2,5", 2, "has a comma"),
        ("source,target,weight\n1,2,1\n2,3,0,5", 3, "4 columns, but the header has 3"),
        ("1 1 2 1\n1 2 3 1", 1, "perhaps layer="),
        ("source,type,weight\nAl,x,1\nBo,y,2", 1, "which columns"),
        ("one,other,amount\n1,2,2.5\n2,3,1", 1, "source=.*'one', 'other', 'amount'"),
        ("year seller buyer\n2020 1 2\n2020 2 3", 1, "'year', 'seller', 'buyer'"),
        ("person,friend,age1,age2\nAl,Bo,30,40", 1, "which columns"),
        ("lat1,lat2,city1,city2\n50,51,Al,Bo", 1, "which columns"),
        ('"x" "y"\n"1" 5 7\n"2" 7 8', 1, "'', 'x', 'y'"),
        ("x y\n1 5 7\n2 7 8", 1, "'x', 'y'"),
        ("from to\n1 5 7\n2 7 8", 2, "3 columns, but the header has 2"),
        ("A,B,NA\nC,D,1\nD,E,2", 1, "'NA' is not a number"),
        ("n1,n2,NA\nn3,n4,1\nn4,n5,2", 1, "'NA' is not a number"),
        ("A,B,?\nC,D,1\nD,E,2", 1, "which columns"),
        ("0,1\nAl,Bo\nBo,Cy", 1, "'0', '1'"),
        ("0,1,2\nAl,Bo,3\nBo,Cy,4", 1, "'0', '1', '2'"),
        (",0,1\n0,5,6\n1,6,7\n2,7,8", 1, "which columns"),
        ("from,to,2019\nAl,Bo,3\nBo,Cy,4", 1, "may be a header"),
        ("von;nach;Gewicht\nA;B;1.250\nB;C;980\nC;D;12.400", 2, "ambiguous.*decimal="),
        ("1\t2\t980\n2\t3\t1.250", 2, "ambiguous"),
        ("1;2;1.250.000\n2;3;7", 1, "decimal="),
        ("source,source,target\nAl,Bo,Cy", 1, "rename one"),
        ("person,friend\nAl,Bo\nBo,Cy", 1, "may be a header"),
        ("user1,user2\nuser10,user11\nuser11,user12", 1, "may be a header"),
        ("u v\na b\nb c", 1, "may be a header"),
        ("go,away\nfrom,to\nto,go", 1, "may be a link or a title"),
        ("source,target\nAl,Bo\nsource,target\nBo,Cy", 3, "repeats the header"),
        ("1 2\n2, 3\n3 4", 2, "spaces alone"),
        ("1;2\n#DIV/0!;3\n3;4", 2, "spreadsheet's error"),
        ("from,to\nAl,Bo\nBo,#N/A", 3, "spreadsheet's error"),
        ("source,route,weight\nAl,north,1", 1, "which columns"),
        ("1,2\n2,NA\n3,4", 2, "missing node"),
        ('Al,Bo\n"Bo,Cy\nCy,Di', 2, "quote"),
        ('Al,Bo\n"Bo,Cy\n"Cy",Di', 2, "quote"),
        ("Al,Bo\n#Bo,Cy\nBo,Di", 2, "a comment or a link"),
        ("source,target,type\n1,2,directed\n2,3,drected", 3, "whether the link is directed"),
        ("1 2 {'weight': f()}", 1, "not a number"),
        ('{"nodes": [], "links": []}', 1, "not a link list"),
    ],
)
def test_faults_are_named(read, text, line, cause):
    with refused(text, line, cause):
        read(text)


def test_too_many_columns_are_refused(read):
    with pytest.raises(ValueError, match="line 1: the limit is 1,000 columns"):
        read("source,target" + ",note" * 999)


@pytest.mark.parametrize("text", ["", "\n \n", "# nothing\n", "source,target\n"])
def test_a_list_without_links_is_refused(read, text):
    with pytest.raises(ValueError, match="has no links"):
        read(text)
