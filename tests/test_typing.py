"""What an editor makes of a user's script."""

import subprocess
import sys
from typing import get_type_hints

import igraph
import jedi
import networkx as nx
import pytest

import multifocal as mf
from multifocal.options import ModelOptions, SearchOptions

RIGHT = """\
from typing import assert_type
import numpy as np
import multifocal as mf
G = np.ones((3, 3))
result = mf.community_vmt(G, damping="auto", weight=lambda u, v, data: 1, seed=None, initial="club")
assert_type(result.at_level(1).membership, list[int])
assert_type(mf.codelength(G, [{0, 1}, {2}], markov_time=2), float)
assert_type(mf.sweep(G, dampings=[0, 0.5], n_jobs=2).closest(3), mf.Communities)
assert_type(mf.significance(G, 10, features="rows").best, mf.Communities)
assert_type(mf.view(G, hierarchical=True, damping=0, height=300).result, mf.Communities)
assert_type(result.view(colour_by="time", level=1).result, mf.Communities)
result.plot(legend=False).set_title("Communities")
"""
WRONG = {
    "mf.community_vmt(G, dampng=0)": 'did you mean "damping"',
    "mf.community_vmt(G, damping='none')": 'Argument "damping"',
    "mf.community_vmt(G, num_trials=1.5)": 'Argument "num_trials"',
    "mf.flow(G, hierarchical=True)": 'Unexpected keyword argument "hierarchical"',
    "mf.codelength(G, result, markov_time='2')": 'Argument "markov_time"',
    "mf.sweep(G, varible=False)": 'did you mean "variable"',
    "mf.significance(G, directed='yes')": 'Argument "directed"',
    "mf.limits(G, result, self_loop=False)": 'did you mean "self_loops"',
    "mf.read_network('a.net', directed='yes')": 'Argument "directed"',
    "mf.view(G, heirarchical=True)": 'did you mean "hierarchical"',
    "mf.plot(G, damping=None)": 'Argument "damping"',
    "result.view(hieght=300)": 'did you mean "height"',
    "result.plot(colour_by=3)": 'Argument "colour_by"',
    "mf.sweep(G).view(theme='blue')": 'Argument "theme"',
    "mf.significance(G).plot(legnd=False)": 'did you mean "legend"',
    "mf.examples.ring_of_cliques(size=3)": 'Unexpected keyword argument "size"',
    "mf.louvain(G)": 'no attribute "louvain"',
}


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """mypy's complaint about each line that has one."""
    folder = tmp_path_factory.mktemp("typing")
    lines = [*RIGHT.splitlines(), *WRONG]
    (folder / "script.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "script.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert "checked 1 source file" in done.stdout, done.stdout + done.stderr
    found = [line.split(":", 2) for line in done.stdout.splitlines() if ": error: " in line]
    return {lines[int(number) - 1]: message for _, number, message in found}


def test_right_calls_pass_and_have_precise_types(errors):
    assert {line: message for line, message in errors.items() if line not in WRONG} == {}


@pytest.mark.parametrize(("call", "complaint"), WRONG.items(), ids=list(WRONG))
def test_a_wrong_call_is_caught(errors, call, complaint):
    assert complaint in errors.get(call, "")


def test_the_options_that_are_passed_on_are_those_of_community_vmt():
    of_search = get_type_hints(SearchOptions).keys() - get_type_hints(ModelOptions).keys()
    assert of_search == mf.community_vmt.__kwdefaults__.keys() - {"attribute"}


@pytest.mark.parametrize(
    "function", ["community_vmt", "flow", "codelength", "sweep", "significance", "limits"]
)
def test_a_notebook_completes_the_models_keywords(function):
    offered = jedi.Interpreter(f"mf.{function}(G, ", [{"mf": mf}]).complete()
    assert {f"{name}=" for name in ModelOptions.__annotations__} <= {each.name for each in offered}


@pytest.mark.parametrize("G", [nx.MultiDiGraph(), igraph.Graph()])
def test_a_notebook_completes_and_explains_the_method(G):
    offered = jedi.Interpreter("G.community_vmt(", [{"G": G}]).complete()
    assert {"damping=", "hierarchical="} <= {each.name for each in offered}
    assert G.community_vmt.__doc__ == mf.community_vmt.__doc__
