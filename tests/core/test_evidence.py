import math

import networkx as nx
import numpy as np
import pytest

from multifocal.core.network import merge_edges
from multifocal.core.objective.evidence import Evidence


def evidence_of(G):
    source, target = np.array(G.edges).T
    return Evidence(merge_edges(len(G), source, target, None, G.is_directed())[0])


@pytest.mark.parametrize("form", [nx.Graph, nx.DiGraph])
def test_two_cliques_by_the_formula(form):
    def surprise(seen, expected):
        return (seen and seen * math.log(seen / expected)) - seen + expected

    # Each has 10 links inside, half of the bridge and no absent pair, where 5.25 are expected.
    gain = surprise(10, 5.25) + surprise(0.5, 5.25) + surprise(0, 4.75)
    bits = (gain - math.log(11) / 2) / math.log(2) - 5
    labels = np.repeat(np.int32([0, 1]), 5)
    found = evidence_of(form(nx.barbell_graph(5, 0))).of_communities(labels)
    assert found == pytest.approx([bits, bits])


def test_pieces_of_a_chain_have_none():
    labels = np.arange(200, dtype=np.int32) // 5
    evidence = evidence_of(nx.path_graph(200))
    assert evidence.of_partition(labels) == evidence.hidden_in(labels // 3, labels) == 0
