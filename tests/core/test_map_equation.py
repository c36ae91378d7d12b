import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.plain import flat, graph_of, paths_for, plain_codelength, scaled_flows, tree_of

from multifocal.core.objective.map_equation import (
    codelength,
    components_codelength,
    one_level_codelength,
)
from multifocal.core.search.connection import components
from multifocal.core.search.level import node_level


@given(scaled_flows(), st.data())
def test_any_tree_has_the_plain_codelength(flow, data):
    paths = data.draw(paths_for(flow.network.num_nodes))
    expected = plain_codelength(flow, paths)
    assert codelength(flow, tree_of(paths)) == pytest.approx(expected, abs=1e-12)


@given(scaled_flows())
def test_the_two_baselines(flow):
    labels = list(components(node_level(flow)))
    found = {frozenset(np.flatnonzero(np.equal(labels, label)).tolist()) for label in labels}
    assert found == set(map(frozenset, nx.connected_components(graph_of(flow.network))))
    by_component = plain_codelength(flow, flat(labels))
    assert components_codelength(flow, np.array(labels)) == pytest.approx(by_component, abs=1e-12)
    whole = plain_codelength(flow, flat([0] * len(labels)))
    assert one_level_codelength(flow) == pytest.approx(whole, abs=1e-12)
