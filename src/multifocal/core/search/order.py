"""The order in which a search visits units."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from multifocal.core.arrays import filled, grouped, identity
from multifocal.core.context import Context
from multifocal.core.search.level import Level

BLOCK: Final = 32
HIGHEST_DEGREE: Final = 100  # all above count as equal


def visiting_order(level: Level, context: Context) -> vec[i32]:
    """Random or, as a shortcut, by rising degree, so that hubs choose among formed modules."""
    order = identity(level.size)
    if context.thorough:
        context.shuffle(order, 0, level.size)
        return order
    # Shuffling block by block keeps units that are close in memory close in time.
    blocks = identity((level.size + BLOCK - 1) // BLOCK)
    context.shuffle(blocks, 0, len(blocks))
    count: i64 = 0
    for block in blocks:
        first = count
        for unit in range(i64(block) * BLOCK, min(level.size, (i64(block) + 1) * BLOCK)):
            order[count] = i32(unit)
            count += 1
        context.shuffle(order, first, count)
    degree = filled(level.size, 0)
    for unit in range(level.size):
        degree[unit] = i32(min(level.degree(unit), HIGHEST_DEGREE))
    return grouped(order, degree, HIGHEST_DEGREE + 1)[0]
