import numpy as np
import pytest
from support.plain import paths_in, tree_of

from multifocal.core.tree import inside_components, ordered_by_flow


def test_siblings_are_numbered_by_falling_flow():
    tree = tree_of([(5,), (7, 1), (7, 2), (7, 2)])
    ordered = ordered_by_flow(tree, np.array([0.3, 0.3, 0.2, 0.2]))
    assert paths_in(ordered) == [(1,), (0, 1), (0, 0), (0, 0)]


def test_a_module_of_both_nodes_and_modules_is_refused():
    with pytest.raises(ValueError, match="both nodes and modules"):
        tree_of([(0,), (0, 1)])


def test_a_module_is_cut_between_components():
    tree = inside_components(tree_of([(0,), (0,), (1,)]), np.array([0, 1, 1], dtype=np.int32))
    assert paths_in(tree) == [(0, 0), (1, 0), (1, 1)]
