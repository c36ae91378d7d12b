"""Whether communities are real: do they describe the links in fewer bits than degrees alone?

A group's *evidence* is the log-likelihood that its links gain from being denser inside than its
nodes' degrees would make them, less the cost of saying which nodes it has. It is negative for the
groups that a search finds in a random graph, a tree or a chain.
"""

import math
from typing import NamedTuple

import numpy as np

from multifocal.core.arrays import Floats, Indices, Mask, common_pieces
from multifocal.core.batches import sum_by
from multifocal.core.network import Network, link_keys
from multifocal.core.objective.link_sums import piece_sums

#: Less evidence than this, in bits, can be a search's luck.
CLEAR_EVIDENCE = 20.0
#: Small cliques have few links to show for themselves, yet nobody would want them merged.
CLIQUE_FACTOR = 3.0
RECIPROCITY_SAMPLE = 2000


class _Pieces(NamedTuple):
    evidence: Floats
    #: Each piece's term in the entropy of its whole.
    entropy: Floats
    is_clique: Mask


class Evidence:
    """Weighs partitions of one network that has links."""

    def __init__(self, network: Network, weighted: bool = True) -> None:
        self.network = network
        # Two opposite links are one observation.
        self._unit = 1 - _reciprocity(network) / 2
        self._counts = np.broadcast_to(1.0, network.num_links)
        weighted = weighted and network.weight.min() < network.weight.max()
        self._weights = _local_weights(network) if weighted else None
        self.is_linked = np.zeros(network.num_nodes, np.bool_)
        self.is_linked[network.source] = self.is_linked[network.target] = True

    def of_communities(self, community_of: Indices) -> Floats:
        """Each community's evidence, in bits."""
        return self._of_pieces(community_of, np.zeros(community_of.max() + 1, np.int32)).evidence

    def of_partition(self, community_of: Indices) -> float:
        """The evidence of the communities that have any, in bits."""
        return float(self.of_communities(community_of).clip(min=0).sum())

    def hidden_in(self, community_of: Indices, finer: Indices) -> float:
        """The evidence for the pieces that `finer` cuts communities into, in bits for each link.

        A community's counts if it is positive, and times the logarithm of its number of pieces.
        """
        piece_of, count = common_pieces(community_of, finer)
        whole = np.zeros(count, np.int32)
        whole[piece_of] = community_of
        pieces = self._of_pieces(piece_of, whole)
        counted = np.where(pieces.is_clique & (pieces.evidence > 0), CLIQUE_FACTOR, 1.0)
        evidence = np.bincount(whole, counted * pieces.evidence)
        entropy = np.bincount(whole, pieces.entropy)
        return float((evidence.clip(min=0) * entropy).sum()) / (self._unit * self.network.num_links)

    def _of_pieces(self, piece_of: Indices, whole: Indices) -> _Pieces:
        """Judge each piece by the links within its whole."""
        network, count = self.network, len(whole)
        links, expected_links, ends = self._observed(self._counts, piece_of, whole)
        inside, expected = links, expected_links
        if self._weights is not None:
            inside, expected, ends = self._observed(self._weights, piece_of, whole)
        gain = _surprise(inside, expected) + _surprise(ends - inside, ends - expected)
        gain *= inside > expected

        size = np.bincount(piece_of, self.is_linked, count)
        if network.is_feature is None:
            pairs = size * (size - 1) / 2
        else:
            features = np.bincount(piece_of, self.is_linked & network.is_feature, count)
            pairs = features * (size - features)
        # A clique is surprising also for the links that it doesn't lack.
        is_dense = (links > expected_links) & (pairs > expected_links)
        gain += _surprise(pairs - links, pairs - expected_links) * is_dense

        share = size.clip(min=1) / np.bincount(whole, size)[whole].clip(min=1)
        cost = np.log1p(links) / 2 - size * np.log(share)
        entropy = -share * np.log(share) * (size > 0)
        return _Pieces((gain - cost) / math.log(2), entropy, links >= pairs)

    def _observed(
        self, weight: Floats, piece_of: Indices, whole: Indices
    ) -> tuple[Floats, Floats, Floats]:
        """Each piece's weight inside, what its degrees would put there, and half its ends."""
        inside, leaving, arriving = piece_sums(self.network, weight, piece_of, whole)
        total, ends = np.bincount(whole, leaving)[whole], (leaving + arriving) / 2
        expected = (leaving * arriving if self.network.directed else ends**2) / np.where(
            total > 0, total, 1
        )
        return inside * self._unit, expected * self._unit, ends * self._unit


def _surprise(seen: Floats, expected: Floats) -> Floats:
    """How much likelier a Poisson count is at its own rate than at the expected one, in nats."""
    seen, expected = seen.clip(min=1e-9), expected.clip(min=1e-9)
    nats: Floats = seen * np.log(seen / expected) - seen + expected
    return nats


def _local_weights(network: Network) -> Floats:
    """Weights against those around them, with a mean of 1, so no heavy part drowns the rest."""
    size, ones = network.num_nodes, np.broadcast_to(1.0, network.num_links)
    strength, degree = (
        sum_by(network.source, values, size) + sum_by(network.target, values, size)
        for values in (network.weight, ones)
    )
    scale = np.sqrt(strength / degree.clip(min=1)).clip(min=1e-150)
    weights: Floats = network.weight / scale.take(network.source)
    weights /= scale.take(network.target)
    weights /= weights.mean()
    return weights


def _reciprocity(network: Network) -> float:
    """The share of directed links that have an opposite, from a sample."""
    if not network.directed:
        return 0.0
    some = slice(None, None, 1 + network.num_links // RECIPROCITY_SAMPLE)
    keys = link_keys(network.source, network.target)
    opposite = link_keys(network.target[some], network.source[some])
    return float((keys.take(keys.searchsorted(opposite), mode="clip") == opposite).mean())
