from collections import UserDict

import networkx as nx
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import multifocal as mf
from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Nodes
from multifocal.adapters.ends import numbered_ends
from multifocal.adapters.objects import BATCH, Numbering, values_under
from multifocal.adapters.order import NodeOrder
from multifocal.options import checked_model

# -1 and -2 share a hash, as do 0 and "", while 1 and 1.0 are one label.
labels = st.sampled_from([-1, -2, 0, "", 1, 1.0, "a", "b", (-1, 3), (-2, 3), 2**70, None])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(labels, labels), min_size=1, max_size=6))
def test_ends_are_numbered_as_a_dictionary_would(links):
    found, ends = numbered_ends(*map(list, zip(*links, strict=True)))
    assert found == list(dict.fromkeys(end for link in links for end in link))
    assert [(found[u], found[v]) for u, v in ends] == links


def test_numbers_last_while_the_table_grows():
    ids = np.random.default_rng(0).integers(3 * BATCH, size=7 * BATCH + 5).tolist()
    number_of = {}
    expected = [number_of.setdefault(each, len(number_of)) for each in ids]
    assert Numbering().by_value(map(str, ids), len(ids)).tolist() == expected


@pytest.mark.parametrize("nodes", [(-1, -2, "a"), ("", 0, "a"), ("c", "b", "a")])
def test_nodes_that_share_a_hash_are_told_apart(nodes):
    G = nx.DiGraph()
    G.add_weighted_edges_from([(nodes[2], nodes[0], 1), (nodes[2], nodes[1], 3)])
    assert list(mf.flow(G, directed=False).node_flow) == [1 / 2, 1 / 8, 3 / 8]


def test_any_mapping_may_hold_attributes():
    assert values_under([{"w": 2}, UserDict(w=3), {}, UserDict()], "w", 1) == [2, 3, 1, 1]


class ThinGraph(nx.Graph):
    """As in NetworkX's manual: all edges share one dictionary."""

    def edge_attr_dict_factory(self, shared={}):  # noqa: B006
        return shared


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[st.sampled_from("abcd")] * 2), max_size=7))
@example([("a", "a"), ("b", "b")])
@example([("a", "b"), ("b", "a"), ("a", "a"), ("b", "b")])
def test_undirected_edges_are_networkxs_however_their_dictionaries_are_shared(links):
    graphs = [nx.Graph(links), nx.MultiGraph(links), ThinGraph(links)]
    graphs += [G.subgraph("abc") for G in graphs] + [nx.DiGraph(links).to_undirected(as_view=True)]
    for G in graphs:
        edges = adapter_for(G).read(checked_model({}))
        ends = map(edges.nodes.labels_at, (edges.source, edges.target))
        assert list(zip(*ends, strict=True)) == list(G.edges())


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "a long shared start ", "\0"]),
    st.lists(st.lists(st.sampled_from("ab\x01é\ud800😀"), max_size=11).map("".join), min_size=1),
)
def test_texts_are_sorted_as_python_does_and_equal_ones_keep_their_order(start, texts):
    names = [start + text for text in texts]
    order = NodeOrder(Nodes(range(len(names)), names))
    assert list(order.labels) == sorted(range(len(names)), key=names.__getitem__)
