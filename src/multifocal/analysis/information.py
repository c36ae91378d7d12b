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


def ami(a: Grouping, b: Grouping) -> float:
    shared = overlaps(a, b)
    if len(shared) == len(a.sizes) == len(b.sizes):
        return 1.0
    if {len(a.sizes), len(b.sizes)} & {1, len(a.labels)}:
        return 0.0  # every shuffle gives the same information
    information = a.entropy + b.entropy - entropy_of_sizes(shared)
    expected = _expected_information(a, b)
    return (information - expected) / ((a.entropy + b.entropy) / 2 - expected)


def mean_ami(runs: Integers, seed: int) -> float:
    """Average the AMI over all pairs of runs, or a seeded sample of them. NaN for a single run."""
    num_pairs = math.comb(len(runs), 2)
    if not num_pairs:
        return math.nan
    pairs = random.Random(seed).sample(range(num_pairs), min(num_pairs, MAX_PAIRS))
    grouping = lru_cache(None)(lambda run: Grouping(runs[run]))
    scores = []
    for pair in pairs:
        later = (1 + math.isqrt(1 + 8 * pair)) // 2
        scores.append(ami(grouping(later), grouping(pair - math.comb(later, 2))))
    return math.fsum(scores) / len(scores)


def _expected_information(a: Grouping, b: Grouping) -> float:
    """The mean information over all shuffles of the nodes.

    It depends only on the communities' sizes, and n nodes allow under √(2n) distinct ones.
    """
    (sizes_a, counts_a), (sizes_b, counts_b) = a.size_counts, b.size_counts
    left, right = np.repeat(sizes_a, len(sizes_b)), np.tile(sizes_b, len(sizes_a))
    counts = np.outer(counts_a, counts_b).ravel()
    expected = 0.0
    for start in range(0, len(counts), _SIZE_PAIRS_AT_ONCE):
        part = slice(start, start + _SIZE_PAIRS_AT_ONCE)
        expected += (counts[part] * _expected_terms(left[part], right[part], len(a.labels))).sum()
    return float(expected)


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
