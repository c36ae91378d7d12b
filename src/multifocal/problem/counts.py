"""A solution with exactly the number of communities that a user asks for."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from multifocal.core.network import Network
from multifocal.core.search.searcher import Searcher, trial_seeds
from multifocal.core.search.sizes import merged_to, near_count, without_small
from multifocal.core.search.task import Solution, Task, score
from multifocal.core.tree import Tree, flat_tree
from multifocal.problem.trials import best_solution
from multifocal.workers.runner import Runner


def check_count(count: int, min_size: int, searcher: Searcher) -> None:
    """Refuse a number of communities that no solution can have."""
    sizes = np.bincount(searcher.components()) if searcher.walk.network.num_nodes else np.zeros(0)
    if count < len(sizes):
        raise ValueError(
            f"num_communities={count}, but the network has {len(sizes):,} connected components "
            "(isolated nodes included), and no community spans two. Ask for more, or search the "
            "largest component alone."
        )
    if count > (most := int((sizes // min_size).clip(min=1).sum())):
        at_size = f" of min_size={min_size} nodes" if min_size > 1 else ""
        raise ValueError(
            f"num_communities={count}, but the network's {int(sizes.sum()):,} nodes allow at most "
            f"{most:,} communities{at_size}"
        )


def counted_solution(
    count: int,
    searcher: Searcher,
    task: Task,
    runner: Runner,
    *,
    seed: int,
    num_trials: int | None,
    initial: Tree | None,
) -> tuple[Task, Solution]:
    """Find the time that gives `count` communities or, where none does, merge down to it."""
    tick = runner.phase("Finding the time")
    task = replace(task, reasons=task.reasons._replace(markov_time="count"))
    task, near = near_count(count, searcher, task, trial_seeds(seed, 1)[0], tick)
    best = best_solution(searcher, task, runner, seed=seed, num_trials=num_trials, initial=initial)
    candidates = [each.tree for each in (best, near) if len(each.tree.parent) >= count]
    if not candidates:
        finest = score(searcher.walk, task, finest_allowed(searcher.walk.network, task.min_size))
        candidates = [without_small(searcher, task, finest, tick).tree]
    if len(candidates[0].parent) < count:
        raise ValueError(
            f"num_communities={count}, but no more than {len(candidates[0].parent):,} connected "
            f"communities of min_size={task.min_size} nodes were found. Lower one of the two."
        )
    merged = (merged_to(count, searcher, task, tree, tick) for tree in candidates)
    return task, min(merged, key=lambda solution: solution.codelength)


def finest_allowed(network: Network, min_size: int) -> Tree:
    """As many connected groups of `min_size` nodes as a depth-first tree can be cut into.

    No time parts a node without flow from its neighbours, so this may be more than any time gives.
    """
    if min_size == 1:
        return flat_tree(np.arange(network.num_nodes))
    from scipy.sparse import coo_array, csgraph

    shape = (network.num_nodes + 1,) * 2
    links = coo_array((np.ones(network.num_links), (network.source, network.target)), shape)
    # One more node, linked to each component, is the root of all.
    root, firsts = (
        network.num_nodes,
        np.unique(csgraph.connected_components(links, False)[1], True)[1],
    )
    links += coo_array((np.ones(len(firsts)), (np.full(len(firsts), root), firsts)), shape)
    order, parent = (each.tolist() for each in csgraph.depth_first_order(links, root, False))
    size, group, cut_below = [1] * len(order), list(range(len(order))), {}
    for node in reversed(order[1:]):
        if size[node] >= min_size:
            cut_below[parent[node]] = node
        else:
            size[parent[node]] += size[node]
            if node in cut_below:
                cut_below[parent[node]] = cut_below[node]
    for node in order[1:]:
        if size[node] < min_size:  # what is left at a component's top joins a group below it
            group[node] = cut_below.get(node, node) if parent[node] == root else group[parent[node]]
    return flat_tree(np.array(group[:-1]))
