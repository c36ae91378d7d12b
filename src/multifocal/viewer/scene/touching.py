"""Which nodes are neighbours on the page, whether or not a link joins them."""

import numpy as np
from scipy.ndimage import distance_transform_edt

from multifocal.core.arrays import Floats, Integers

#: In pixels. The page is cut into cells, so the work hardly grows with the network.
CELL = 2
#: Marks further apart than twice this have a gap between them.
REACH = 40


def touching_pairs(pixels: Floats, owner: Integers) -> Integers:
    """Return two rows: the owners of points whose surroundings border on each other."""
    if not len(pixels):
        return np.zeros((2, 0), np.int64)
    column, row = ((pixels - pixels.min(axis=0)) / CELL).astype(np.intp).T
    cells = np.full((column.max() + 1, row.max() + 1), -1)
    cells[column, row] = owner
    distance, nearest = distance_transform_edt(cells < 0, return_indices=True)
    cells = np.where(distance * CELL < REACH, cells[tuple(nearest)], -1)
    sides = (cells[1:], cells[:-1]), (cells[:, 1:], cells[:, :-1]), (owner, cells[column, row])
    pairs = np.hstack([(one[one != other], other[one != other]) for one, other in sides])
    found: Integers = pairs[:, (pairs >= 0).all(axis=0)]
    return found
