"""The core of a community: its heaviest subset that enough runs keep whole.

A subset is whole in a run if all of it lies with one of its nodes, the *anchor*. Given the anchor,
every other node has a set of runs that part the two, and the task is to give up a limited number
of runs so that the heaviest nodes have all of theirs among them. That is NP-hard. Branch and bound
solves it exactly where a fixed amount of work is enough, and else gives the best that it found.
"""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from multifocal.core.arrays import Floats, Integers, Mask
from multifocal.core.batches import sum_by

#: How many candidates the search may look at for each community.
WORK = 200_000
#: How many times it may start anew from another anchor.
MAX_ANCHORS = 64
#: What all of a community's nodes weigh together beside its flow: enough to settle ties only.
_TIE_WEIGHT = 1e-9

#: The runs that part a node from the anchor, as bits, and its weight.
Candidate = tuple[int, float]


class Core(NamedTuple):
    """Which nodes are in it, and whether the search proved that no heavier subset will do."""

    members: Mask
    proven: bool


def find_core(labels: Integers, flow: Floats, spare_runs: int) -> Core:
    """Find the heaviest subset of the nodes that at most `spare_runs` of the runs split.

    `labels` has a row for each node and a column for each run.
    """
    # Nodes that no run parts stand or fall together.
    rows = np.ascontiguousarray(labels).view(np.dtype((np.void, labels[0].nbytes))).ravel()
    _, first, kind_of = np.unique(rows, return_index=True, return_inverse=True)
    share = flow / (flow.sum() or 1)
    weight = sum_by(kind_of.astype(np.int32), share + _TIE_WEIGHT / len(flow), len(first))
    search = _Search(labels[first], weight, spare_runs)
    proven = search.try_anchors()
    return Core(search.core()[kind_of], proven)


def support(labels: Integers, core: Mask) -> Floats:
    """For each node, the share of runs in which it lies with the whole core in one community."""
    with_anchor = labels == labels[core.argmax()]
    return np.asarray((with_anchor & with_anchor[core].all(axis=0)).mean(axis=1))


class _Search:
    def __init__(self, labels: Integers, weight: Floats, spare_runs: int) -> None:
        self.labels, self.weight, self.spare_runs = labels, weight, spare_runs
        self.work = WORK
        self.anchor = 0
        self.best_weight, self.best_anchor, self.best_given_up = 0.0, 0, 0

    def try_anchors(self) -> bool:
        """Search from one anchor after another. Returns whether every subset was accounted for."""
        untried = np.ones(len(self.weight), np.bool_)
        promise = self.weight.copy()
        proven = True
        for _ in range(MAX_ANCHORS):
            self.anchor = int(promise.argmax())
            parted = self.labels != self.labels[self.anchor]
            times_parted = parted.sum(axis=1)
            # Subsets that hold an earlier anchor have been seen, unless its search was cut short.
            near = (times_parted <= self.spare_runs) & (untried | (not proven))
            if self.weight[near].sum() > self.best_weight:
                proven &= self._choose_runs(parted[near], self.weight[near])
            untried[self.anchor] = False
            if self.weight[untried].sum() <= self.best_weight:
                return proven
            # Look next among the nodes that go least with the anchors so far.
            promise *= untried * (0.9 + 0.1 * times_parted / parted.shape[1])
        return False

    def core(self) -> Mask:
        """Return the best subset, with every further node that still fits."""
        parted = _as_bits(self.labels != self.labels[self.best_anchor])
        given_up = self.best_given_up
        members = np.zeros(len(parted), np.bool_)
        for node in np.argsort(-self.weight, kind="stable").tolist():
            if (given_up | parted[node]).bit_count() <= self.spare_runs:
                given_up |= parted[node]
                members[node] = True
        return members

    def _choose_runs(self, parted: Mask, weight: Floats) -> bool:
        """Find the runs that are best given up for this anchor. False if the work ran out."""
        candidates = list(zip(_as_bits(parted), weight.tolist(), strict=True))
        # Half of what is left, so that one anchor can't take it all.
        if self._branch(candidates, self.work // 2):
            return True
        kept = _peeled(parted, weight, self.spare_runs)
        self._record(reduce(or_, _as_bits(parted[kept])), weight[kept].sum())
        return False

    def _branch(self, candidates: list[Candidate], work_to_leave: int) -> bool:
        """Take the most promising candidate, or leave it out, and so on with the others."""
        stack: list[tuple[int, float, list[Candidate], tuple[int, ...]]]
        stack = [(0, 0.0, candidates, ())]
        while stack:
            if self.work < work_to_leave + len(stack[-1][2]):
                return False
            given_up, gained, candidates, left_out = stack.pop()
            self.work -= len(candidates)
            # A candidate that was left out and now fits belongs to a branch that was searched.
            if any(runs | given_up == given_up for runs in left_out):
                continue
            used = given_up.bit_count()
            fitting: list[Candidate] = []
            at_stake, choice, best_rate = 0.0, 0, 0.0
            for candidate in candidates:
                cost = (candidate[0] | given_up).bit_count() - used
                if not cost:
                    gained += candidate[1]
                elif used + cost <= self.spare_runs:
                    if candidate[1] / cost > best_rate:
                        choice, best_rate = len(fitting), candidate[1] / cost
                    fitting.append(candidate)
                    at_stake += candidate[1]
            self._record(given_up, gained)
            if gained + at_stake > self.best_weight:
                runs, weight = fitting.pop(choice)
                stack.append((given_up, gained, fitting, (*left_out, runs)))
                stack.append((given_up | runs, gained + weight, fitting, left_out))
        return True

    def _record(self, given_up: int, weight: float) -> None:
        if weight > self.best_weight:
            self.best_weight, self.best_anchor, self.best_given_up = weight, self.anchor, given_up


def _peeled(parted: Mask, weight: Floats, spare_runs: int) -> Mask:
    """Start from all nodes, and win back the cheapest run until few enough are given up."""
    kept = np.ones(len(weight), np.bool_)
    nodes_parted = parted.sum(axis=0)
    cost = np.einsum("n,nr->r", weight, parted)
    while np.count_nonzero(nodes_parted) > spare_runs:
        run = np.where(nodes_parted > 0, cost, np.inf).argmin()
        dropped = np.flatnonzero(kept & parted[:, run])
        kept[dropped] = False
        nodes_parted -= parted[dropped].sum(axis=0)
        cost -= np.einsum("n,nr->r", weight[dropped], parted[dropped])
    return kept


def _as_bits(rows: Mask) -> list[int]:
    return [int.from_bytes(row.tobytes()) for row in np.packbits(rows, axis=1)]
