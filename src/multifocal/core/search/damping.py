"""The choice of damping."""

import math

from multifocal.core.objective.map_equation import components_codelength
from multifocal.core.search.context import Tick, no_tick
from multifocal.core.search.searcher import Searcher, trial_seeds
from multifocal.core.search.task import Task

LADDER = (1.0, 1.5, 2.0)
ROUGH_ERROR = 0.05  # more than a rough search misses, as a share of the codelength
NO_SAVINGS = 1e-9
# The default seed's first trial is then the search that chose the damping, and costs nothing more.
LADDER_SEED = trial_seeds(0, 1)[0]


def choose_damping(searcher: Searcher, tick: Tick = no_tick) -> float:
    """The lowest damping on the ladder that saves half as many bits as constant time does."""
    if searcher.walk.network.num_links == 0:
        return 1.0
    unsaved = components_codelength(searcher.walk, searcher.components())
    rough_savings = unsaved - searcher.rough(LADDER_SEED, tick).codelength

    def savings(damping: float) -> float:
        task = Task(damping, 1.0, False)
        return unsaved - searcher.trial(task, LADDER_SEED, None, tick).codelength

    # Savings fall with the damping, so most networks need only the ladder's lowest rung.
    if 2 * savings(1.0) > rough_savings + ROUGH_ERROR * unsaved:
        return 1.0
    if savings(math.inf) < NO_SAVINGS:
        return 1.0
    return next((rung for rung in LADDER if 2 * savings(rung) >= savings(math.inf)), math.inf)
