"""How much partitions say about the nodes, in nats."""

import numpy as np

from multifocal.core.arrays import Floats, Indices, Integers, common_pieces


def entropy_of_sizes(sizes: Integers | Floats) -> float:
    shares = sizes[sizes > 0] / sizes.sum()
    return float(-(shares * np.log(shares)).sum())


def differences(one: Indices, other: Indices) -> tuple[float, float]:
    """How much `other` merges the communities of `one`, and how much it cuts them.

    Both are conditional entropies, as shares of the entropy of `one`.
    """
    own, others, joint = (
        entropy_of_sizes(np.bincount(labels))
        for labels in (one, other, common_pieces(one, other)[0])
    )
    return (joint - others) / (own or 1), (joint - own) / (own or 1)
