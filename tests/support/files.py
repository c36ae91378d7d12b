"""Helpers for the tests of file formats."""

from contextlib import contextmanager

import pytest

from multifocal.core.map_equation import codelength
from multifocal.prepared import prepare
from multifocal.trials import Solution


def links(G):
    """Each link's weight. An undirected link has its ends in order."""
    return {
        (u, v) if G.is_directed() else tuple(sorted((u, v), key=str)): weight
        for u, v, weight in G.edges(data="weight", default=1)
    }


@contextmanager
def refused(text, line, cause):
    """Expect an error with the line's number, its text and the cause."""
    with pytest.raises(ValueError, match=f", line {line}: .*{cause}") as error:
        yield
    assert text.split("\n")[line - 1] in str(error.value)


def result_with(G, paths, level=-1, **model):
    """The result that a search would give, had it found this tree."""
    prepared = prepare(G, **model)
    task, tree = prepared.task(hierarchical=True), prepared.tree(paths)
    bits = codelength(prepared.scaled(task.damping, task.markov_time), tree)
    return prepared.communities(Solution(tree, bits), task, level)
