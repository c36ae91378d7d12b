"""Helpers for the tests of file formats."""

from contextlib import contextmanager

import pytest

from multifocal.core.search.task import score
from multifocal.options import checked_model
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import task_of
from multifocal.results.building import result_of
from multifocal.results.partitions import as_tree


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
    problem = read_problem(G, checked_model(model))
    task = task_of(problem, hierarchical=True)
    return result_of(problem, score(problem.walk, task, as_tree(paths, problem)), task, level)


def ftree_numbers(path):
    """An .ftree's numbers, by the node ids in each module: ties in flow may come in any order."""
    rows = [line.split() for line in path.read_text("utf-8").splitlines() if line[0] != "#"]
    start = next(place for place, row in enumerate(rows) if row[0] == "*Links")
    members, numbers = {}, {}
    for row in rows[:start]:
        steps = tuple(row[0].split(":"))
        numbers["flow", row[-1]] = float(row[1])
        for length in range(len(steps) + 1):
            members[steps[:length]] = members.get(steps[:length], frozenset()) | {row[-1]}
    pair = tuple if rows[start][1] == "directed" else frozenset
    for row in rows[start + 1 :]:
        if row[0] == "*Links":
            module = () if row[1] == "root" else tuple(row[1].split(":"))
            for column, value in enumerate(row[2:]):
                numbers[len(module), members[module], column] = float(value)
        else:
            numbers[pair(members[*module, child] for child in row[:2])] = float(row[2])
    return rows[start], len(rows), numbers
