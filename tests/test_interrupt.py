"""Ctrl-C stops a run, and leaves the graph as it was."""

import gc
import signal
import threading

import igraph
import networkx as nx
import pytest
from support.graphs import GRAPHS, TRIANGLES, attributes

from multifocal.adapters import adapter_for


@pytest.fixture
def ctrl_c_soon():
    gc.collect()  # Python drops an interrupt that lands in the clean-up of other tests' garbage
    # A process that was started in the background ignores the signal.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    yield timer.start
    timer.cancel()
    signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("graph", [nx.grid_2d_graph(60, 60), igraph.Graph.Lattice([60, 60])])
def test_during_the_search(graph, ctrl_c_soon):
    earlier = graph.community_vmt(num_trials=1, markov_time=5)
    before = attributes(graph)
    ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        graph.community_vmt(num_trials=2_000, hierarchical=True)
    assert attributes(graph) == before
    assert graph.community_vmt(num_trials=1, markov_time=5).paths == earlier.paths


@pytest.mark.parametrize("form", GRAPHS)
@pytest.mark.parametrize("has_labels", [False, True])
@pytest.mark.parametrize("last_column", range(6))
def test_during_the_writing(form, has_labels, last_column, monkeypatch):
    graph = form(6, TRIANGLES)
    result = graph.community_vmt(attribute=None)
    if has_labels:
        graph.community_vmt(markov_time=100).annotate(graph, flow=True)
    before, adapter, columns = attributes(graph), type(adapter_for(graph)), iter(range(6))
    write_column = adapter.write_column

    def interrupted(*arguments):
        write_column(*arguments)
        if next(columns) == last_column:
            raise KeyboardInterrupt

    monkeypatch.setattr(adapter, "write_column", interrupted)
    with pytest.raises(KeyboardInterrupt):
        result.annotate(graph, flow=True)
    assert attributes(graph) == before


def test_halfway_through_the_nodes():
    class Interrupting(dict):
        def __setitem__(self, key, value):
            raise KeyboardInterrupt

    graph = nx.Graph(TRIANGLES)
    graph._node[3] = Interrupting()
    with pytest.raises(KeyboardInterrupt):
        graph.community_vmt()
    assert not any(attributes(graph))
