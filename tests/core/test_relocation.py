import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.plain import paths_for, paths_in, plain_codelength, scaled_flows, tree_of

from multifocal.core.arrays import index_array, index_vec
from multifocal.core.search.connection import components
from multifocal.core.search.hierarchy import hierarchy_of
from multifocal.core.search.level import node_level
from multifocal.core.search.relocation import Relocator
from multifocal.core.tree import Tree, inside_components


@given(scaled_flows(), st.booleans(), st.data())
def test_a_move_between_branches_gains_what_was_predicted(flow, thorough, data):
    level = node_level(flow)
    start = tree_of(data.draw(paths_for(level.size)))
    start = inside_components(start, index_array(components(level)))
    home = index_vec(start.module_of + 1)
    relocator = Relocator(hierarchy_of(flow, start, home), level, home, thorough)
    before = plain_codelength(flow, paths_in(start))
    for node in 2 * list(range(level.size)):
        relocator.visit(node)
        now = plain_codelength(flow, paths_in(Tree(index_array(home) - 1, start.parent)))
        assert relocator.gain / math.log(2) == pytest.approx(before - now, abs=1e-12)
