import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse
from support.files import links

import multifocal as mf

MATRIX = np.array([[0, 2.5, 0], [2.5, 0, 1], [0, 1, 0]])


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        (",Al,Bo,Cy\nAl,0,2.5,0\nBo,2.5,0,1\nCy,0,1,0", "Al Bo Cy"),
        ("Ferries\nname;Al;Bo;Cy\nCy;;1;\nAl;;2,5;\nBo;2,5;;1", "Al Bo Cy"),
        ('"Al" "Bo" "Cy"\n"Al" 0 2.5 0\n"Bo" 2.5 0 1\n"Cy" 0 1 0', "Al Bo Cy"),
        ("Al,Bo,Cy\n0,2.5,0\n2.5,0,1\n0,1,0", "Al Bo Cy"),
        ("V1,V2,V3\n0,2.5,0\n2.5,0,1\n0,1,0", "V1 V2 V3"),
        ('"","V1","V2","V3"\n"1",0,2.5,0\n"2",2.5,0,1\n"3",0,1,0', "V1 V2 V3"),
        ('"V1" "V2" "V3"\n"1" 0 2.5 0\n"2" 2.5 0 1\n"3" 0 1 0', "V1 V2 V3"),
        (",#a,#b,c\n#a,0,2.5,0\n#b,2.5,0,1\nc,0,1,0", "#a #b c"),
    ],
)
def test_an_adjacency_csv(read, text, nodes):
    G, (a, b, c) = read(text), nodes.split()
    assert (list(G), G.is_directed(), links(G)) == ([a, b, c], False, {(a, b): 2.5, (b, c): 1})


@pytest.mark.parametrize("size", [4, 12, 250])
@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("label", [int, "V{}".format])
def test_what_pandas_writes(saved, size, index, label):
    matrix = np.random.default_rng(size).integers(-size, 4, (size, size)).clip(0)
    matrix[0, 1:3] = matrix[2, 1] = 5
    nodes = list(map(label, range(size)))
    frame, path = pd.DataFrame(matrix, nodes, nodes), saved("")
    frame.to_csv(path, index=index)
    G = mf.read_network(path)
    assert (list(G), links(G)) == (nodes, links(nx.from_pandas_adjacency(frame, nx.DiGraph)))


def test_two_columns_that_r_named_are_links(read):
    for text in ("V1,V2\n1,2\n2,3", '"V1" "V2"\n"1" 1 2\n"2" 2 3'):
        assert links(read(text)) == {(1, 2): 1, (2, 3): 1}


@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
@pytest.mark.parametrize("form", [np.asarray, sparse.coo_array])
def test_matrix_market(saved, symmetry, form):
    path = saved("", "a.mtx")
    io.mmwrite(path, form(np.pad(MATRIX, (0, 1))), "a comment, with words", symmetry=symmetry)
    G = mf.read_network(path)
    assert (list(G), G.is_directed(), links(G)) == ([1, 2, 3, 4], False, {(1, 2): 2.5, (2, 3): 1})


def test_matrix_market_with_directions_or_two_modes(read):
    G = read("%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 3\n3 1")
    assert list(G.edges(data=True)) == [(1, 2, {}), (2, 3, {}), (3, 1, {})]
    G = read("%%MatrixMarket matrix coordinate integer general\n2 3 2\n1 3 4\n2 1 5")
    assert [side for _, side in G.nodes(data="bipartite")] == [0, 0, 1, 1, 1]
    assert links(G) == {(1, 5): 4, (2, 3): 5}


REAL = "%%MatrixMarket matrix coordinate real general\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",a,b\na,0,1\nb,0,0", "triangular"),
        (",a,b\na,0,-1\nb,1,0", "line 2: .*negative"),
        (",a,b\na,0,1\na,1,0", "line 3: .*one row"),
        (",1,2,3\n0,1,0,0\n1,0,1,0\n2,0,0,1", "which columns"),
        ("V1,V2,V3\n1,2,5\n2,3,1\n3,4,2", "which columns"),
        (REAL + "2 2 1\n1 2 2,5", "line 3: .*plain numbers"),
        (REAL + "2 2 1\n1 2 1.2.3", "line 3: .*plain numbers"),
        (REAL + "2 2 1\n1 2 3 4", "line 3: .*plain numbers"),
        ("%%MatrixMarket matrix array real general\n0 0", "no nodes"),
        (",a,b\na,0,x\nb,1,0", "line 2: .*'x' is not a number"),
        (REAL + "2 2 2\n1 2 1", "not valid Matrix Market"),
        (REAL + "2 2 1\n1 3 1", "not valid Matrix Market"),
        (REAL + "2 2 1\n1 2 -1", r"link \(1, 2\).*negative"),
        (REAL + "900000000 900000000 1\n1 2 1", "far more"),
        (REAL + "2 2 90000000000\n1 2 1", "far more"),
        ("%%MatrixMarket matrix coordinate\n2 2 1\n1 2 1", "not valid Matrix Market"),
    ],
)
def test_refusals(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)
