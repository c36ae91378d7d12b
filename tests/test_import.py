"""Each of these needs a fresh interpreter."""

import subprocess
import sys

import pytest

import multifocal as mf


def output_of(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(
    "imports", ["multifocal, networkx, igraph", "igraph, networkx, multifocal"]
)
def test_graphs_get_the_method_in_any_order_of_imports(imports):
    code = f"""
import {imports}
print(len(networkx.MultiDiGraph([(0, 1), (2, 3)]).community_vmt()))
print(len(igraph.Graph.Full(3).community_vmt()))
"""
    assert output_of(code).split() == ["2", "1"]


def test_a_search_loads_nothing_heavy_and_needs_neither_igraph_nor_pandas():
    code = """
import sys
sys.modules["igraph"] = sys.modules["pandas"] = None
import multifocal as mf, networkx as nx, numpy as np
result = nx.barbell_graph(4, 0).community_vmt()
print(len(result), len(mf.community_vmt(np.eye(3))))
print([name for name in ("anywidget", "matplotlib") if name in sys.modules])
try:
    result.to_pandas()
except ImportError as error:
    print(error)
"""
    assert output_of(code).splitlines() == [
        "2 3",
        "[]",
        "a table needs pandas: pip install pandas",
    ]


def test_importing_loads_no_optional_library():
    heavy = {"anywidget", "igraph", "joblib", "matplotlib", "pandas"}
    assert output_of(f"import sys, multifocal; print(sys.modules.keys() & {heavy})") == "set()"


@pytest.mark.parametrize("name", sorted(set(mf.__all__) - {"COMPILED"}))
def test_every_public_name_is_there(name):
    assert getattr(mf, name).__name__.rpartition(".")[2] == name
    assert name in dir(mf)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'louvain'"):
        _ = mf.louvain
