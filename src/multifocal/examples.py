"""Small generated graphs whose communities are known.

Each is a NetworkX graph on the nodes ``0, 1, ...``. Every node has the coordinates ``x`` and ``y``,
its finest planted community as ``planted``, and the planted modules from the top down as
``planted_path``, such as ``"0:2"``. Pass ``"planted"`` wherever a partition is asked for.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product

import networkx as nx
import numpy as np

from multifocal.checks import whole_number

__all__ = ["cliques_and_chain", "nested_hierarchy", "planted_communities", "ring_of_cliques"]

# Points in the plane are complex numbers here, and a clique has radius 1.
_CHAIN_SPACING = 0.9


def cliques_and_chain(
    clique_size: int = 5, chain_length: int = 8, *, bridges: int = 3, tail: bool = False
) -> nx.Graph:
    """Two cliques and a chain: dense and sparse communities in one graph.

    At the default sizes, constant Markov time 1 splits the chain, constant time 2 merges the
    cliques, and variable time finds all three.

    Parameters
    ----------
    clique_size : int
        Nodes in each clique. The cliques' nodes come first, and then the chain's.
    chain_length : int
        Nodes in the chain.
    bridges : int
        Direct links between the cliques, each with ends of its own that the chain doesn't touch.
    tail : bool
        ``False`` ties the chain to both cliques. ``True`` lets it hang off the first.

    Returns
    -------
    networkx.Graph

    Examples
    --------
    >>> import multifocal as mf
    >>> G = mf.examples.cliques_and_chain()
    >>> [len(community) for community in mf.examples.planted_communities(G)]
    [5, 5, 8]
    """
    whole_number("clique_size", clique_size, 2)
    whole_number("chain_length", chain_length, 1)
    whole_number("bridges", bridges, 0)
    if bridges >= clique_size:
        raise ValueError(f"bridges must be less than clique_size ({clique_size}), not {bridges}")

    left = [point - 1.7 for point in _clique_facing_right(clique_size, bridges)]
    right = [-point.conjugate() for point in left]
    G = nx.Graph(name="cliques and chain")
    first = _add_clique(G, left, community=0, path=[0])
    second = _add_clique(G, right, community=1, path=[1])
    G.add_edges_from((first[i], second[i]) for i in range(1, bridges + 1))

    points = _arch(left[0], right[0], chain_length + tail)[:chain_length]
    chain = _add_community(G, points, community=2, path=[2])
    nx.add_path(G, [first[0], *chain] if tail else [first[0], *chain, second[0]])
    return G


def ring_of_cliques(num_cliques: int = 30, clique_size: int = 5) -> nx.Graph:
    """Cliques in a ring, each with one link to the next.

    At the default sizes, modularity prefers pairs of cliques to single ones: its resolution limit
    (Fortunato and Barthélemy 2007).

    Parameters
    ----------
    num_cliques : int
        Cliques in the ring.
    clique_size : int
        Nodes in each clique.

    Returns
    -------
    networkx.Graph

    Examples
    --------
    >>> import multifocal as mf
    >>> G = mf.examples.ring_of_cliques(4, 3)
    >>> len(G), G.number_of_edges()
    (12, 16)
    """
    whole_number("num_cliques", num_cliques, 2)
    whole_number("clique_size", clique_size, 2)
    G = nx.Graph(name="ring of cliques")
    cliques = [
        _add_clique(G, _placed(_polygon(clique_size), slot, num_cliques), community, [community])
        for community, slot in enumerate(_polygon(num_cliques))
    ]
    _link_in_ring(G, cliques)
    return G


def nested_hierarchy(branching: Sequence[int] = (4, 4), clique_size: int = 5) -> nx.Graph:
    """Cliques in groups, and groups in larger groups.

    Any two cliques of one group share a link. At each level above, the groups form a ring.

    Parameters
    ----------
    branching : sequence of int
        Modules in each module, from the top down: ``(3, 4)`` is three groups of four cliques.
    clique_size : int
        Nodes in each clique.

    Returns
    -------
    networkx.Graph

    Examples
    --------
    >>> import multifocal as mf
    >>> G = mf.examples.nested_hierarchy((3, 4))
    >>> [len(mf.examples.planted_communities(G, level)) for level in (1, 2)]
    [3, 12]
    """
    if not isinstance(branching, Sequence) or not branching:
        raise ValueError(f"branching must be a sequence such as (4, 4), not {branching!r}")
    for count in branching:
        whole_number("each entry of branching", count, 2)
    whole_number("clique_size", clique_size, 2)

    G = nx.Graph(name="nested hierarchy")
    modules = []
    for community, path in enumerate(product(*map(range, branching))):
        points = _polygon(clique_size)
        for index, count in zip(reversed(path), reversed(branching), strict=True):
            points = _placed(points, _polygon(count)[index], count)
        modules.append(_add_clique(G, points, community, path))

    for height, count in enumerate(reversed(branching)):
        groups = [modules[start : start + count] for start in range(0, len(modules), count)]
        for siblings in groups:
            if height == 0:
                _link_nearest(G, combinations(siblings, 2))
            else:
                _link_in_ring(G, siblings)
        modules = [range(siblings[0].start, siblings[-1].stop) for siblings in groups]
    return G


def planted_communities(G: nx.Graph, level: int = -1) -> list[set[int]]:
    """The communities that were planted in an example graph.

    Parameters
    ----------
    G : networkx.Graph
        A graph from this module.
    level : int
        1 is the top level, and -1 the finest.

    Returns
    -------
    list of set

    Examples
    --------
    >>> import multifocal as mf
    >>> mf.examples.planted_communities(mf.examples.ring_of_cliques(2, 3))
    [{0, 1, 2}, {3, 4, 5}]
    """
    communities: dict[tuple[str, ...], set[int]] = {}
    for node, text in G.nodes(data="planted_path"):
        if text is None:
            raise ValueError(f"node {node!r} has no planted community ('planted_path')")
        path = tuple(text.split(":"))
        if not 1 <= abs(level) <= len(path):
            raise ValueError(f"level must be 1 to {len(path)}, or -1 for the finest, not {level}")
        depth = level if level > 0 else len(path) + level + 1
        communities.setdefault(path[:depth], set()).add(node)
    return list(communities.values())


def _add_community(
    G: nx.Graph, points: Sequence[complex], community: int, path: Sequence[int]
) -> range:
    nodes = range(len(G), len(G) + len(points))
    planted_path = ":".join(map(str, path))
    for node, point in zip(nodes, points, strict=True):
        G.add_node(node, x=point.real, y=point.imag, planted=community, planted_path=planted_path)
    return nodes


def _add_clique(
    G: nx.Graph, points: Sequence[complex], community: int, path: Sequence[int]
) -> range:
    nodes = _add_community(G, points, community, path)
    G.add_edges_from(combinations(nodes, 2))
    return nodes


def _link_in_ring(G: nx.Graph, modules: Sequence[range]) -> None:
    _link_nearest(G, pairwise([*modules, modules[0]]))


def _link_nearest(G: nx.Graph, pairs: Iterable[tuple[range, range]]) -> None:
    """Link each pair of modules by their least linked nodes, and of those the closest."""

    def position(node: int) -> complex:
        return complex(G.nodes[node]["x"], G.nodes[node]["y"])

    def end_in(module: range, other: range) -> int:
        centre = sum(map(position, other)) / len(other)
        # Rounding settles ties by node number, so the graph is the same on every platform.
        return min(module, key=lambda u: (G.degree(u), round(abs(position(u) - centre), 9)))

    for one, other in pairs:
        G.add_edge(end_in(one, other), end_in(other, one))


def _polygon(corners: int) -> list[complex]:
    return [1j * cmath.exp(-2j * math.pi * i / corners) for i in range(corners)]


def _placed(points: Sequence[complex], slot: complex, slots: int) -> list[complex]:
    """Shrink points of the unit disc into one of a ring of discs inside it, top turned inward."""
    radius = 0.68 * math.sin(math.pi / slots)
    return [slot * (1 + radius * 1j * point) / (1 + radius) for point in points]


def _clique_facing_right(size: int, bridges: int) -> list[complex]:
    """A circle with the bridges' ends on the right, and node 0 at the upper left."""
    points = [cmath.exp(2j * math.pi * ((bridges + 1) / 2 - i) / size) for i in range(size)]
    free = [0, *range(bridges + 1, size)]
    top = min(free, key=lambda i: abs(points[i] - cmath.exp(2j)))
    points[0], points[top] = points[top], points[0]
    return points


def _arch(start: complex, end: complex, count: int) -> list[complex]:
    """Evenly spaced points on a circular arch between two points at the same height."""
    chord = abs(end - start)
    length = max((count + 1) * _CHAIN_SPACING, 1.35 * chord)
    angles = np.linspace(math.pi, 0.1, 500)
    half_angle = float(np.interp(chord / length, np.sin(angles) / angles, angles))
    radius = chord / 2 / math.sin(half_angle)
    centre = (start + end) / 2 - 1j * radius * math.cos(half_angle)
    turns = np.linspace(half_angle, -half_angle, count + 2)[1:-1]
    return [centre + 1j * radius * cmath.exp(1j * turn) for turn in turns]
