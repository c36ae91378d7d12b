"""The terms of the map equation, in nats, since the natural logarithm compiles to a native call."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# Anything less is rounding. Where a module's exit flow should cancel to 0, plogp magnifies what is
# left of it, so whole modules need a wider margin than moves.
LEAST_GAIN: Final = 1e-14
LEAST_MODULE_GAIN: Final = 1e-11


def plogp(rate: float) -> float:
    # Running totals can end a rounding error below 0.
    return rate * math.log(rate) if rate > 0.0 else 0.0


def safe_log(rate: float) -> float:
    return math.log(max(rate, 1e-300))


def module_cost(enter: float, exit: float, content: float) -> float:
    """A module's own terms. `content` is its nodes' flow, or the flow entering its submodules."""
    if enter == exit:  # undirected flow: one logarithm less
        return plogp(exit + content) - 2.0 * plogp(exit)
    return plogp(exit + content) - plogp(exit) - plogp(enter)


def module_costs(enter: vec[float], exit: vec[float], content: vec[float]) -> float:
    count: i64 = len(enter)
    total = 0.0
    for module in range(count):
        total += module_cost(enter[module], exit[module], content[module])
    return total


def sum_plogp(rates: vec[float]) -> float:
    total = 0.0
    for rate in rates:
        total += plogp(rate)
    return total


def dissolving_gain(cost: float, enter: float, content: float, parent_use: float) -> float:
    """What is saved when a module's submodules move into its parent's codebook."""
    return cost + plogp(parent_use) - plogp(parent_use - enter + content)
