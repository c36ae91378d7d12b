"""Observed paths, as a network of states that remember the last steps."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from itertools import chain, compress, islice
from typing import Any

import networkx as nx
import numpy as np

from multifocal.adapters.categories import Categories
from multifocal.adapters.known_attributes import PHYSICAL, PHYSICAL_KEY
from multifocal.checks import is_collection, real_number, whole_number


def memory_network(paths: Iterable[Iterable[Hashable]], order: int = 2) -> nx.DiGraph[Any]:
    """Make a network in which the walker's next step depends on where it came from.

    Its communities may overlap in the nodes: see `Communities.shares`.

    Parameters
    ----------
    paths : iterable of sequences, or mapping
        The nodes of each observed path, or a mapping from such a tuple to how often it was seen.
        A path needs ``order + 1`` nodes to add a link.
    order : int, default 2
        How many nodes a state holds, with the present one. 1 gives the ordinary network.

    Returns
    -------
    networkx.DiGraph
        Its nodes are tuples of `order` nodes, with the last as their attribute ``physical``. A
        link's ``weight`` counts its steps. It is searched as states without any option.

    Examples
    --------
    >>> import multifocal as mf
    >>> G = mf.memory_network([["a", "hub", "b"], ["a", "hub", "b"], ["c", "hub"]])
    >>> list(G.edges(data="weight"))
    [(('a', 'hub'), ('hub', 'b'), 2)]
    """
    order = whole_number("order", order)
    listed = _checked_paths(paths)
    visits, lengths = list(chain.from_iterable(listed)), np.fromiter(map(len, listed), np.int64)
    if len(listed) and lengths.max() <= order:
        raise ValueError(
            f"order={order} needs paths of {order + 1} nodes, and the longest has {lengths.max()}"
        )
    path_of = np.arange(len(listed)).repeat(lengths)
    if (missing := Categories.of(visits, "a path").missing()).any():
        raise ValueError(f"path {path_of[missing.argmax()]} has a missing node")

    is_within = path_of[order:] == path_of[:-order]
    windows = zip(*(islice(visits, start, None) for start in range(order + 1)), strict=False)
    steps = compress(windows, is_within.tobytes())
    weights: Counter[tuple[Hashable, ...]] = Counter()
    if isinstance(paths, Mapping):
        counts = list(map(_checked_count, paths.values()))
        for step, path in zip(steps, path_of[order:][is_within].tolist(), strict=True):
            weights[step] += counts[path]
    else:
        weights.update(steps)

    G: nx.DiGraph[Any] = nx.DiGraph()
    G.add_weighted_edges_from((step[:-1], step[1:], weight) for step, weight in weights.items())
    for state, attributes in G.nodes(data=True):
        attributes[PHYSICAL] = state[-1]
    G.graph[PHYSICAL_KEY] = PHYSICAL
    return G


def _checked_paths(paths: Any) -> list[Any]:
    if not is_collection(paths):
        raise TypeError(f"paths must hold sequences of nodes, not be a {type(paths).__name__}")
    listed = paths.tolist() if isinstance(paths, np.ndarray) else list(paths)
    if set(map(type, listed)) <= {list, tuple}:
        return listed
    for path in listed:
        if not is_collection(path) or isinstance(path, Set):
            hint = ". Split a line of text first" if isinstance(path, str) else ""
            raise TypeError(f"each path must be a sequence of nodes, not {path!r:.60}{hint}")
    return [path.tolist() if isinstance(path, np.ndarray) else list(path) for path in listed]


def _checked_count(count: Any) -> Any:
    if not 0 <= real_number("a path's count", count) < math.inf:
        raise ValueError(f"a path's count must be finite and at least 0, not {count!r}")
    return count
