"""The order of the blocks in each column of an alluvial diagram, so that few ribbons cross."""

from __future__ import annotations

import numpy as np

from multifocal.core.arrays import Floats, Integers

SWEEPS, SIFTS = 4, 3


def untangled(sizes: list[int], ribbons: list[Floats]) -> list[Integers]:
    """Return each column's blocks from the top down.

    `ribbons` has a matrix of widths between each column and the next. A column's last block stays
    at the bottom. Where it makes no difference, blocks stay in the order that they have.
    """
    orders: list[Integers] = [np.arange(size) for size in sizes]
    best, least = orders.copy(), _crossings(orders, ribbons)
    for sweep in range(SWEEPS):
        # Each block moves to the mean height of its ribbons' other ends (Sugiyama et al. 1981).
        for at in reversed(range(len(ribbons))) if sweep % 2 else range(len(ribbons)):
            moved, fixed = (at, at + 1) if sweep % 2 else (at + 1, at)
            widths = (ribbons[at] if sweep % 2 else ribbons[at].T)[:-1, orders[fixed][:-1]]
            total = widths.sum(axis=1)
            height = widths @ np.arange(widths.shape[1]) / np.where(total, total, 1)
            order = np.argsort(np.where(total, height, np.inf), kind="stable")
            orders[moved] = np.append(order, len(order))
        if (crossings := _crossings(orders, ribbons)) < least:
            best, least = orders.copy(), crossings
    for _ in range(SIFTS):
        for at in range(len(best)):
            cost = np.zeros((sizes[at], sizes[at]))
            if at:
                cost += _costs(ribbons[at - 1].T[:, best[at - 1]])
            if at < len(ribbons):
                cost += _costs(ribbons[at][:, best[at + 1]])
            best[at] = _sifted(best[at], cost)
    return best


def _costs(widths: Floats) -> Floats:
    """For each two rows, how much their ribbons cross if the first is above the second."""
    costs: Floats = widths @ (np.cumsum(widths, axis=1) - widths).T
    return costs


def _crossings(orders: list[Integers], ribbons: list[Floats]) -> float:
    """Each crossing counts as the product of the two widths."""
    return sum(
        float(np.triu(_costs(widths[np.ix_(*orders[at : at + 2])]), 1).sum())
        for at, widths in enumerate(ribbons)
    )


def _sifted(order: Integers, cost: Floats) -> Integers:
    """Move each block in turn to its best place."""
    *blocks, last = order.tolist()
    change = cost.T - cost
    for block in blocks.copy():
        was = blocks.index(block)
        del blocks[was]
        at_place = np.cumsum([0, *change[block, blocks]])
        place = int(at_place.argmin())
        blocks.insert(place if at_place[place] < at_place[was] - 1e-12 else was, block)
    return np.array([*blocks, last])
