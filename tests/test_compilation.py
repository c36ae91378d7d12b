"""The compiled core is whole, and does just what its source does."""

import gc
import json
import re
import shutil
import subprocess
import sys
import tracemalloc
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

import networkx as nx
import pytest

import multifocal as mf

PACKAGE = Path(mf.__file__).parent
needs_compiled = pytest.mark.skipif(
    not any(PACKAGE.rglob(f"*{EXTENSION_SUFFIXES[0]}")), reason="nothing is compiled"
)

SEARCHES = """
import json, networkx as nx, multifocal as mf
graphs = [
    nx.les_miserables_graph(),
    nx.scale_free_graph(150, seed=1),
    nx.grid_2d_graph(33, 33),  # large enough for the shortcuts
    nx.powerlaw_cluster_graph(800, 3, 0.7, seed=1),
]
results = [
    G.community_vmt(hierarchical=hierarchical, num_trials=2)
    for G in graphs
    for hierarchical in (False, True)
]
print(json.dumps([mf.COMPILED, [(result.paths, result.codelength) for result in results]]))
"""


def output_of(code, folder):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def copy_without(pattern, folder):
    """A copy of the package that Python prefers when it runs in `folder`."""
    shutil.copytree(PACKAGE, folder / "multifocal", ignore=shutil.ignore_patterns(pattern))
    return folder


@needs_compiled
def test_every_module_with_native_types_is_compiled():
    native = [path for path in PACKAGE.rglob("*.py") if "librt" in path.read_text("utf-8")]
    names = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in native]
    assert "multifocal.core.search.moves" in names
    assert [name for name in names if find_spec(name).origin.endswith(".py")] == []
    assert mf.COMPILED


@needs_compiled
def test_the_source_gives_the_same_results_to_the_last_bit(tmp_path):
    compiled = output_of(SEARCHES, PACKAGE.parent)
    source = output_of(SEARCHES, copy_without(f"*{EXTENSION_SUFFIXES[0]}", tmp_path))
    assert (compiled[0], source[0]) == (True, False)
    assert compiled[1] == source[1]


def test_one_uncompiled_module_is_noticed(monkeypatch):
    stray = type(sys)("multifocal.core.deep.stray")
    stray.__file__, stray.i64 = "stray.py", int
    monkeypatch.setitem(sys.modules, stray.__name__, stray)
    assert not mf.core.is_compiled()


def test_only_compiled_modules_handle_vectors():
    # A vector that interpreted code hands to compiled code is never freed.
    sources = {path.name: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    handling = {name for name, text in sources.items() if re.search(r"\b(index|float)_vec\(", text)}
    assert "terms.py" in handling
    assert [name for name in handling if "mypy_extensions" not in sources[name]] == []


@pytest.mark.parametrize("options", [{}, {"hierarchical": True, "min_size": 9}])
def test_searches_leave_no_memory_behind(options):
    G = nx.grid_2d_graph(60, 60) if mf.COMPILED else nx.grid_2d_graph(12, 12)
    held = []
    tracemalloc.start()
    for _ in range(6):
        mf.community_vmt(G, attribute=None, num_trials=2, **options)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[-1] - held[1] < 20_000
