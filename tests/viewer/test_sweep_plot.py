import io
import math

import networkx as nx
import pytest
from matplotlib.figure import Figure

import multifocal as mf


def drawn(sweep):
    figure = Figure()
    ax = figure.subplots()
    assert sweep.plot(ax) is ax
    figure.savefig(io.BytesIO())
    (twin,) = (other for other in figure.axes if other is not ax)
    return ax, twin


def test_it_shows_counts_agreement_and_robust_ranges():
    sweep = mf.sweep(mf.examples.nested_hierarchy((4, 4)), [8, 4, 1, 0.5])
    ax, twin = drawn(sweep)
    assert ax.lines[0].get_xydata().tolist() == [[0.5, 16], [1, 16], [4, 4], [8, 4]]
    assert list(twin.lines[0].get_ydata()) == list(sweep.agreement[::-1])
    extents = [ax.transData.inverted().transform_bbox(p.get_window_extent()) for p in ax.patches]
    assert sorted(x for box in extents for x in box.intervalx) == pytest.approx([0.5, 1, 4, 8])
    assert {text.get_text() for text in ax.texts} == {"4", "16"}
    assert (ax.get_xlabel(), ax.get_xscale()) == ("Markov time", "log")


def test_an_infinite_damping_has_a_place():
    ax, _ = drawn(mf.sweep(mf.examples.cliques_and_chain(), dampings=[0, 1, math.inf]))
    assert sorted(label.get_text() for label in ax.get_xticklabels()) == ["0", "1", "∞"]
    assert ax.lines[0].get_xydata().tolist() == [[0, 3], [1, 3], [2, 4]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("G", [nx.path_graph(3), nx.empty_graph(0)])
def test_one_value_and_one_run_can_be_drawn(G):
    ax, _ = drawn(mf.sweep(G, [1], num_trials=1))
    assert len(ax.lines[0].get_xdata()) == 1
