"""The layout of a large network: group nodes along communities, place the groups, and unfold."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from multifocal.core.arrays import Floats, Indices
from multifocal.viewer.layout.packing import Contacts, node_room, separate, sunflower
from multifocal.viewer.layout.stress import embedded

FEWEST_GROUPS, MOST_GROUPS = 30, 400
#: What is left of a link's pull between communities: in a small world, and on a map.
CROSSING_PULL = [0.15, 0.6]
#: The share of a group's disc that its members' discs cover.
FILL = 0.8
TOP_FILL = 0.45
#: A community's standard deviation along any axis, for each unit of the root of its area.
GATHERED = 0.33
#: In larger networks, single nodes are too small for their overlaps to show.
MOST_SEPARATED = 20_000
#: Each stage gets about this many node moves, within the bounds on its rounds. One with more
#: discs than that gets none: they are less than a pixel from where they would settle.
MOVES_PER_STAGE = 60_000
FEWEST_ROUNDS, MOST_ROUNDS = 2, 25
#: Where the nodes outnumber those moves, the groups are specks, and get this share of them.
HASTE = 0.35


@dataclass(frozen=True, eq=False)
class Groups:
    """Discs of nodes, and how hard they pull on each other."""

    pull: sparse.csr_array
    area: Floats
    #: The community of each group, or of one of its parts once it spans several.
    community: Indices

    @property
    def radius(self) -> Floats:
        return 0.5 * np.sqrt(self.area)


def multilevel_layout(
    links: sparse.csr_array, levels: list[Indices], flatness: float, effort: float
) -> Floats:
    """Lay out a large connected network, with neighbours about 1 apart.

    An `effort` below 1 takes fewer groups and rounds.
    """
    random = np.random.default_rng(0)
    stages = [Groups(_pulls(links, levels, flatness), np.ones(links.shape[0]), levels[-1])]
    parents = []
    while len(stages[-1].area) > max(MOST_GROUPS * effort, FEWEST_GROUPS):
        parents.append(_grouping(stages[-1], random))
        stages.append(_merged(stages[-1], parents[-1]))
    position = _top_layout(stages.pop(), flatness)
    care = HASTE if links.shape[0] > MOVES_PER_STAGE else 1
    while stages:
        groups = stages.pop()
        position = _unfolded(groups, parents.pop(), position)
        rounds = care * effort * min(MOVES_PER_STAGE / len(position), MOST_ROUNDS)
        if len(position) <= care * MOVES_PER_STAGE:
            _relax(groups, position, flatness, max(int(rounds), FEWEST_ROUNDS))
    if len(position) <= MOST_SEPARATED * effort**2:
        separate(position, node_room(links), levels[-1], rounds=5)
    return position


def _rows(matrix: sparse.csr_array) -> Indices:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def _with_values(matrix: sparse.csr_array, values: Floats) -> sparse.csr_array:
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def _pulls(links: sparse.csr_array, levels: list[Indices], flatness: float) -> sparse.csr_array:
    """A link pulls by its share of its weaker end's weight, so that hubs don't crush the rest."""
    source, target = _rows(links), links.indices
    strength = links.sum(axis=1)
    pull = (links.data / np.minimum(strength.take(source), strength.take(target))).astype(float)
    for number, community in enumerate(reversed(levels)):
        crossing = community.take(source) != community.take(target)
        pull *= np.where(
            crossing, np.interp(flatness, [0, 1], [0.5, 0.9] if number else CROSSING_PULL), 1.0
        )
    return _with_values(links, pull)


def _grouping(groups: Groups, random: np.random.Generator) -> Indices:
    """Join each small group to the neighbour that pulls it most, in its community if it can."""
    pull, area, community = groups.pull, groups.area, groups.community
    count = len(area)
    source, target = _rows(pull), pull.indices
    inside = community.take(source) == community.take(target)
    score = pull.data * (random.uniform(1, 1.2, count) / np.sqrt(area)).take(target)
    score *= np.where(inside, 1e30, 1.0)
    starts = pull.indptr[:-1]
    best = np.flatnonzero(score == np.maximum.reduceat(score, starts).take(source))
    best = best[np.searchsorted(best, starts)]
    partner = target[best]
    # A whole community joins only another whole one, so that it doesn't split a growing one.
    is_whole = ~inside[best]
    small = area <= 2.5 * np.median(area)
    joins = small & (~is_whole | is_whole[partner])
    if joins.sum() < count / 4:
        joins = small
    joined = np.flatnonzero(joins).astype(np.int32)
    choices = sparse.csr_array((np.ones(len(joined)), (joined, partner[joined])), shape=pull.shape)
    parent: Indices = connected_components(choices, directed=False)[1]
    return parent


def _merged(groups: Groups, parent: Indices) -> Groups:
    count = int(parent.max()) + 1
    source, target = parent.take(_rows(groups.pull)), parent.take(groups.pull.indices)
    kept = np.flatnonzero(source != target)
    ends = source.take(kept), target.take(kept)
    pull = sparse.csr_array((groups.pull.data.take(kept), ends), shape=(count, count))
    community = np.empty(count, np.int32)
    by_area = np.argsort(groups.area, kind="stable")
    community[parent[by_area]] = groups.community[by_area]
    area = np.bincount(parent, groups.area) / np.where(np.bincount(parent) > 1, FILL, 1.0)
    return Groups(pull, area, community)


def _top_layout(groups: Groups, flatness: float) -> Floats:
    pull, radius = groups.pull, groups.radius
    if len(radius) == 1:
        return np.zeros((1, 2))
    source, target = _rows(pull), pull.indices
    strongest = np.maximum.reduceat(pull.data, pull.indptr[:-1])
    weakness = np.minimum(strongest[source], strongest[target]) / pull.data
    length = (radius[source] + radius[target]) * np.minimum(weakness, 1e3) ** (0.3 - flatness / 5)
    position = embedded(_with_values(pull, length), groups.community, 0.5 * (1 - flatness), 70)
    position -= np.average(position, axis=0, weights=groups.area)
    # In a small world the paths say little about size: fill an oval, and call in the stragglers.
    needed = np.sqrt((radius**2).sum() / TOP_FILL)
    distance = np.hypot(*position.T) + 1e-12
    usual = np.average(distance, weights=groups.area)
    oval = position * (1.15 * needed * np.tanh(0.7 * distance / usual) / distance)[:, None]
    on_map = max(1.4, needed / usual * 0.7) * position
    position = flatness * on_map + (1 - flatness) * oval * [1.15, 0.9]
    gathered: Floats = flatness * position + (1 - flatness) * _gathered(position, groups)
    separate(gathered, radius, groups.community, rounds=15)
    return gathered


def _gathered(position: Floats, groups: Groups) -> Floats:
    """Draw in each community that lies further along an axis than its area calls for."""
    community = np.unique(groups.community, return_inverse=True)[1]
    area = np.bincount(community, groups.area)

    def mean(values: Floats) -> Floats:
        means: Floats = np.stack([np.bincount(community, v * groups.area) / area for v in values.T])
        return means.T

    centre = mean(position)[community]
    offset = position - centre
    moments = mean((offset[:, :, None] * offset[:, None, :]).reshape(-1, 4)).reshape(-1, 2, 2)
    variance, axes = np.linalg.eigh(moments)
    shrink = np.minimum(1, GATHERED * np.sqrt(area[:, None] / (np.abs(variance) + 1e-12)))
    squeeze = axes * shrink[:, None, :] @ axes.transpose(0, 2, 1)
    gathered: Floats = centre + np.einsum("nij,nj->ni", squeeze[community], offset)
    return np.ascontiguousarray(gathered)


def _unfolded(groups: Groups, parent: Indices, centres: Floats) -> Floats:
    """Spread each group's members over its disc, each facing the outsiders that it links to."""
    centre = centres[parent]
    total = groups.pull.sum(axis=1)[:, None]
    wanted = centre
    for _ in range(3):
        wanted = 0.25 * centre + 0.75 * (groups.pull @ wanted) / total
    offset = wanted - centre
    sizes = np.bincount(parent)
    offset -= np.column_stack([np.bincount(parent, along) / sizes for along in offset.T])[parent]

    order = np.lexsort((-total[:, 0] / groups.area, parent))
    before = np.cumsum(groups.area[order]) - groups.area[order]
    starts = np.cumsum(sizes) - sizes
    rank, inner = np.empty(len(parent)), np.empty(len(parent))
    rank[order] = np.arange(len(parent)) - starts[parent[order]]
    inner[order] = before - before[starts][parent[order]]
    spiral = sunflower(rank)
    spiral /= np.hypot(*spiral.T)[:, None]
    # Members that want the same spot, such as a hub's leaves, fall back on the spiral.
    spread = np.sqrt(np.bincount(parent, (offset**2).sum(axis=1)) / sizes)[parent]
    crowded = np.where(sizes[parent] > 8, 3.0, 0.3)
    heading = offset + spiral * (crowded * spread + 1e-6)[:, None]
    heading /= np.hypot(*heading.T)[:, None] + 1e-300
    distance = 0.5 * np.sqrt((inner + 0.4 * groups.area) / FILL) * (sizes[parent] > 1)
    position: Floats = centre + heading * distance[:, None]
    return position


def _relax(groups: Groups, position: Floats, flatness: float, rounds: int) -> None:
    """Draw linked discs together and push overlapping ones apart, in place."""
    radius = groups.radius
    points = position.view(np.complex128)[:, 0]
    source, target = _rows(groups.pull), groups.pull.indices
    # A long link pulls no harder than a short one, or it would tear its ends from their homes.
    coarse = points.astype(np.complex64)
    length = np.abs(coarse.take(source) - coarse.take(target))
    slack = 2 * (radius.take(source) + radius.take(target))
    pull = _with_values(groups.pull, groups.pull.data * slack / np.maximum(length, slack))
    # A small world's links, above all those between communities, would draw it into a knot.
    crossing = groups.community.take(source) != groups.community.take(target)
    anchor = (1 - flatness) * np.bincount(source, pull.data * np.where(crossing, 4, 0.7))[:, None]
    total, home = pull.sum(axis=1)[:, None] + anchor, anchor * position
    for heat in np.linspace(0.9, 0.15, rounds):
        for _ in range(3):
            step = 0.6 * ((pull @ position + home) / total - position)
            step *= np.minimum(1, heat * radius / 2 / (np.hypot(*step.T) + 1e-12))[:, None]
            position += step
        contacts = Contacts(position, radius, groups.community, berth=1.4)
        for _ in range(4):
            contacts.push_apart(position)
