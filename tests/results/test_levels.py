import numpy as np
import pytest

from multifocal.core.tree import Tree
from multifocal.results import levels

# Module 0 holds modules 2 and 3, and 3 holds 4. Module 1 is a shorter branch.
TREE = Tree(np.array([4, 1, 2, 4], np.int32), np.array([-1, -1, 0, 0, 3], np.int32))


def test_each_module_has_a_path():
    assert levels.as_tuples(levels.module_paths(TREE)) == [(0,), (1,), (0, 0), (0, 1), (0, 1, 0)]


@pytest.mark.parametrize(
    ("level", "modules"),
    [(1, [0, 1, 0, 0]), (2, [3, 1, 2, 3]), *((level, [4, 1, 2, 4]) for level in (3, 9, -1))],
)
def test_a_shorter_branch_keeps_its_finest_module(level, modules):
    assert levels.modules_at(TREE, level).tolist() == modules


def test_modules_are_numbered_by_falling_flow():
    flow = np.array([0.2, 0.1, 0.3, 0.2])
    assert levels.numbered_by_flow(TREE.module_of, flow).tolist() == [0, 2, 1, 0]
