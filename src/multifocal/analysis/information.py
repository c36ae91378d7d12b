"""Adjusted mutual information (Vinh, Epps and Bailey 2010), in time near linear in the nodes."""

from __future__ import annotations

import math
import random
from functools import cached_property, lru_cache

import numpy as np
from scipy.special import gammaln

from multifocal.core.arrays import Floats, Integers
from multifocal.core.objective.entropy import entropy_of_sizes

MAX_PAIRS = 200
_SIZE_PAIRS_AT_ONCE = 20_000


class Grouping:
    """A partition, with what its comparisons need of it worked out once."""

    def __init__(self, labels: Integers) -> None:
        self.labels = labels
        sizes = np.bincount(labels)
        self.bound = len(sizes)
        self.sizes = sizes[sizes > 0]

    @cached_property
    def entropy(self) -> float:
        return entropy_of_sizes(self.sizes)

    @cached_property
    def size_counts(self) -> tuple[Integers, Integers]:
        """The distinct sizes, and how many communities have each."""
        return np.unique(self.sizes, return_counts=True)


def overlaps(a: Grouping, b: Grouping) -> Integers:
    """Return the sizes of the nonempty intersections of two partitions' communities."""
    return np.unique(a.labels.astype(np.int64) * b.bound + b.labels, return_counts=True)[1]


class Chance:
    """The mean information of two partitions over all shuffles of so many nodes.

    It is a sum over pairs of community sizes. Runs have much the same sizes, so terms are kept.
    """

    def __init__(self, total: int) -> None:
        self._total = total
        self._pairs = np.array([(total + 1) ** 2])  # sorted, and ended by a sentinel
        self._terms = np.zeros(1)

    def information(self, a: Grouping, b: Grouping) -> float:
        (sizes_a, counts_a), (sizes_b, counts_b) = a.size_counts, b.size_counts
        # n nodes allow under √(2n) distinct sizes.
        pairs = np.add.outer(sizes_a * (self._total + 1), sizes_b).ravel()
        places = self._pairs.searchsorted(pairs)
        if (is_new := self._pairs[places] != pairs).any():
            self._learn(pairs[is_new], places[is_new])
            places = self._pairs.searchsorted(pairs)
        return float((np.outer(counts_a, counts_b).ravel() * self._terms[places]).sum())

    def _learn(self, pairs: Integers, places: Integers) -> None:
        terms = np.empty(len(pairs))
        for start in range(0, len(pairs), _SIZE_PAIRS_AT_ONCE):
            part = slice(start, start + _SIZE_PAIRS_AT_ONCE)
            left, right = np.divmod(pairs[part], self._total + 1)
            terms[part] = _expected_terms(left, right, self._total)
        self._pairs = np.insert(self._pairs, places, pairs)
        self._terms = np.insert(self._terms, places, terms)


def ami(a: Grouping, b: Grouping, chance: Chance | None = None) -> float:
    shared = overlaps(a, b)
    if len(shared) == len(a.sizes) == len(b.sizes):
        return 1.0
    if {len(a.sizes), len(b.sizes)} & {1, len(a.labels)}:
        return 0.0  # every shuffle gives the same information
    information = a.entropy + b.entropy - entropy_of_sizes(shared)
    expected = (chance or Chance(len(a.labels))).information(a, b)
    return (information - expected) / ((a.entropy + b.entropy) / 2 - expected)


def mean_ami(runs: Integers, seed: int) -> float:
    """Average the AMI over all pairs of runs, or a seeded sample of them. NaN for a single run."""
    num_pairs = math.comb(len(runs), 2)
    if not num_pairs:
        return math.nan
    pairs = random.Random(seed).sample(range(num_pairs), min(num_pairs, MAX_PAIRS))
    grouping = lru_cache(None)(lambda run: Grouping(runs[run]))
    chance, scores = Chance(runs.shape[1]), []
    for pair in pairs:
        later = (1 + math.isqrt(1 + 8 * pair)) // 2
        scores.append(ami(grouping(later), grouping(pair - math.comb(later, 2)), chance))
    return math.fsum(scores) / len(scores)


def _expected_terms(left: Integers, right: Integers, total: int) -> Floats:
    """For each pair of sizes, the mean term of their overlap, which is hypergeometric."""
    mean = left * right / total
    # By Bernstein's inequality, overlaps beyond this reach have a probability below exp(-36).
    reach = 12 + np.sqrt(144 + 72 * mean)
    low = np.maximum(np.maximum(1, left + right - total), (mean - reach).astype(np.int64))
    high = np.minimum(np.minimum(left, right), (mean + reach).astype(np.int64))
    width = high - low + 1
    first = np.cumsum(width) - width
    overlap = np.arange(width.sum()) + np.repeat(low - first, width)

    factorial = _log_factorials(total)
    margins = factorial[left] + factorial[total - left] + factorial[right]
    margins += factorial[total - right] - factorial[total]
    only_left, only_right = np.repeat(left, width) - overlap, np.repeat(right, width) - overlap
    cells = factorial[overlap] + factorial[only_left] + factorial[only_right]
    cells += factorial[total - overlap - only_left - only_right]
    probability = np.exp(np.repeat(margins, width) - cells)
    terms = probability * overlap * np.log(overlap / np.repeat(mean, width))
    return np.asarray(np.add.reduceat(terms, first) / total)


@lru_cache(1)
def _log_factorials(largest: int) -> Floats:
    return np.asarray(gammaln(np.arange(1, largest + 2)))
