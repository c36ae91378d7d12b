"""Seeded networks of about a given number of links, made in seconds even at ten million."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from benchmarks.networks import Network

Integers = NDArray[np.int64]


def lfr(num_links: int, mixing: float = 0.3, seed: int = 0) -> Network:
    """Planted communities after Lancichinetti, Fortunato and Radicchi (2008).

    Degrees run from 10 to 50 with exponent 2, and sizes from 20 to 100 with exponent 1.
    The share `mixing` of each node's links leaves its community.
    """
    rng = np.random.default_rng(seed)
    num_nodes = max(num_links // 10, 20)
    degree = _power_law(rng, num_nodes, 10, 50, exponent=2)
    inside = rng.binomial(1, degree * (1 - mixing) % 1) + (degree * (1 - mixing)).astype(np.int64)
    sizes = np.geomspace(20, 100, 1000).round().astype(np.int64)
    sizes = rng.choice(sizes, num_nodes // 20)
    seats = np.repeat(np.arange(len(sizes)), sizes)[:num_nodes]

    # Nodes choose in order of need, each among the free seats of communities that can hold it.
    room = np.bincount(seats)[seats]
    planted = np.empty(num_nodes, np.int64)
    for need in np.unique(inside)[::-1]:
        nodes = np.flatnonzero(inside == need)
        taken = np.argpartition(rng.random(len(seats)) + (room <= need), len(nodes) - 1)
        taken = taken[: len(nodes)]
        planted[nodes] = seats[taken]
        seats, room = np.delete(seats, taken), np.delete(room, taken)

    within = _pair_stubs(rng, inside, planted)
    between = _pair_stubs(rng, degree - inside, np.zeros_like(planted))
    links = _distinct(np.vstack([within, between]), num_nodes)
    return Network(f"lfr_{mixing}", num_nodes, links, planted=planted)


def geometric(num_links: int, seed: int = 0) -> Network:
    """Random points in a square, linked when near: sparse and spatial, with mean degree 6."""
    num_nodes = num_links // 3
    points = np.random.default_rng(seed).random((num_nodes, 2))
    pairs = KDTree(points).query_pairs(np.sqrt(6 / (np.pi * num_nodes)), output_type="ndarray")
    return Network("geometric", num_nodes, _distinct(pairs, num_nodes))


def power_law(num_links: int, seed: int = 0) -> Network:
    """Hubs and nested communities, with mean degree near 10."""
    num_nodes = num_links // 5
    pairs = _nested_pairs(np.random.default_rng(seed), num_nodes, num_links)
    return Network("power_law", num_nodes, _distinct(pairs, num_nodes))


def directed(num_links: int, seed: int = 0) -> Network:
    """Weighted, directed links to hubs in nested communities. Some nodes have no in-link."""
    rng = np.random.default_rng(seed)
    num_nodes = num_links // 8
    links = _distinct(_nested_pairs(rng, num_nodes, num_links), num_nodes, directed=True)
    weights = rng.geometric(0.5, len(links)).astype(np.float64)
    return Network("directed", num_nodes, links, weights, directed=True)


def bipartite(num_links: int, seed: int = 0) -> Network:
    """Random sites in a square, and species that each live at the sites nearest to a centre."""
    rng = np.random.default_rng(seed)
    num_sites, num_species = max(num_links // 40, 10), num_links // 10
    sites = KDTree(rng.random((num_sites, 2)))
    nearest = np.asarray(sites.query(rng.random((num_species, 2)), k=min(60, num_sites))[1])
    species, rank = np.nonzero(
        np.arange(nearest.shape[1]) < _power_law(rng, num_species, 3, 60, exponent=2)[:, None]
    )
    pairs = np.column_stack([nearest[species, rank], num_sites + species])
    num_nodes = num_sites + num_species
    return Network("bipartite", num_nodes, _distinct(pairs, num_nodes), first_feature=num_sites)


def _power_law(
    rng: np.random.Generator, size: int, low: int, high: int, exponent: float
) -> Integers:
    values = np.arange(low, high + 1)
    odds = values ** -float(exponent)
    return rng.choice(values, size, p=odds / odds.sum())


def _pair_stubs(rng: np.random.Generator, degree: Integers, group: Integers) -> Integers:
    """Pair link ends at random within groups. Ends that make a loop or a repeat try again."""
    num_nodes = len(degree)
    stubs = np.repeat(np.arange(num_nodes), degree)
    made = np.array([num_nodes**2])  # sorted keys of the links so far, ended by a sentinel
    for _ in range(10):
        stubs = stubs[np.argsort(group[stubs] + rng.random(len(stubs)))][: len(stubs) // 2 * 2]
        pairs = np.sort(stubs.reshape(-1, 2))
        keys, first = np.unique(pairs @ [num_nodes, 1], return_index=True)
        low, high = pairs[first].T
        place = np.searchsorted(made, keys)
        new = (low != high) & (group[low] == group[high]) & (made[place] != keys)
        made = np.insert(made, place[new], keys[new])
        stubs = np.delete(pairs, first[new], axis=0).ravel()
    return np.column_stack(np.divmod(made[:-1], num_nodes))


def _nested_pairs(rng: np.random.Generator, num_nodes: int, num_links: int) -> Integers:
    """Links that stay in a block of 40 nodes, or of 800, or go anywhere, and favour hubs."""
    appeal = np.concatenate([[0], np.cumsum(1 + rng.pareto(1.5, num_nodes))])
    source = rng.integers(num_nodes, size=num_links * 5 // 4)  # about a fifth will be repeats
    block = rng.choice([40, 800, num_nodes], len(source), p=[0.75, 0.17, 0.08])
    first = source // block * block
    drawn = rng.uniform(appeal[first], appeal[np.minimum(first + block, num_nodes)])
    target = np.searchsorted(appeal, drawn, side="right") - 1
    return rng.permutation(num_nodes)[np.column_stack([source, target])]


def _distinct(pairs: Integers, num_nodes: int, directed: bool = False) -> Integers:
    """Sorted links, without loops and repeats."""
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    keys = np.sort((pairs if directed else np.sort(pairs)) @ [num_nodes, 1])
    return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], num_nodes))
