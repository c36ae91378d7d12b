"""The map equation's first search (Rosvall and Bergstrom 2008), one step at a time."""

import math
import random
from collections.abc import Iterable
from typing import Unpack

import numpy as np

from multifocal.adapters.edge_list import Graph
from multifocal.checks import real_number, whole_number
from multifocal.core.search.task import score
from multifocal.core.tree import flat_tree
from multifocal.options import ModelOptions, Seed, checked_model, checked_seed
from multifocal.problem.problem import Problem
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import task_of
from multifocal.results.building import result_of
from multifocal.results.partitions import Partition, as_tree
from multifocal.teaching.merges import Modules
from multifocal.teaching.steps import Step, Steps

MAX_NODES = 500
MAX_LINKS = 5_000
# Savings are rounded, so that equal ones tie on every platform, and rounding errors save nothing.
_DIGITS = 11
# Moving one node changes the codelength by about its flow, which is 1 / nodes on average.
_TEMPERATURE_TIMES_NODES = 0.8
_COOLING = 0.05


def greedy_merging(G: Graph, **model: Unpack[ModelOptions]) -> Steps:
    """Start with each node alone, and keep merging the two linked modules that save most bits.

    It stops when no merge saves any. A merge is never undone, so `annealing` can often improve it.

    Parameters
    ----------
    G : graph
        Of at most 500 nodes and 5,000 links.
    **model
        The options of the model, as in `multifocal.community_vmt`.

    Returns
    -------
    Steps
        The start, and then a step for each merge.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> steps = mf.teaching.greedy_merging(nx.barbell_graph(3, 0), variable=False)
    >>> [len(step.communities) for step in steps]
    [6, 5, 4, 3, 2]
    >>> list(steps.best)
    [{0, 1, 2}, {3, 4, 5}]
    """
    search = _Search(G, model)
    modules = search.modules
    search.record("Start with each node alone")
    while True:
        merges = (
            (round(modules.saving(one, other, between), _DIGITS), one, other)
            for one in sorted(set(modules.module_of))
            for other, between in modules.neighbours(one).items()
            if one < other
        )
        saving, one, other = max(merges, default=(0.0, 0, 0))
        if saving <= 0:
            return Steps(search.steps)
        sizes = sorted(len(modules.members[module]) for module in (one, other))
        modules.merge(one, other)
        search.record(f"Merge modules of {sizes[1]} and {sizes[0]} nodes", modules.members[one])


def annealing(
    G: Graph,
    initial: Partition | None = None,
    *,
    temperature: float | None = None,
    num_sweeps: int = 100,
    seed: Seed = 0,
    **model: Unpack[ModelOptions],
) -> Steps:
    """Refine a partition by simulated annealing, with the heat-bath rule.

    A sweep takes out each node in turn, and puts it in a neighbour's module or leaves it alone,
    with odds ``exp(bits saved / temperature)``. While it is hot, moves that cost bits are common,
    and lead out of dead ends. It cools with each sweep, and the last takes only the best moves.

    Parameters
    ----------
    G : graph
        Of at most 500 nodes and 5,000 links.
    initial : partition, optional
        Where to start; of a tree, its finest level. By default, where `greedy_merging` ends.
    temperature : float, optional
        Of the first sweep, in bits. By default it is in proportion to the mean flow of a node.
    num_sweeps : int
    seed : int, random.Random, numpy.random.Generator or None
    **model
        The options of the model, as in `multifocal.community_vmt`.

    Returns
    -------
    Steps
        The start, and then a step for each sweep. Its `best` is never worse than the start.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> G = nx.barbell_graph(4, 0)
    >>> list(mf.teaching.annealing(G, [{0, 1, 2}, {3, 4, 5, 6, 7}], variable=False).best)
    [{0, 1, 2, 3}, {4, 5, 6, 7}]
    """
    num_sweeps = whole_number("num_sweeps", num_sweeps)
    dice = random.Random(checked_seed(seed))
    search = _Search(G, model)
    modules = search.modules
    nodes = list(range(len(modules.module_of)))
    if temperature is None:
        temperature = _TEMPERATURE_TIMES_NODES / max(1, len(nodes))
    elif not 0 <= real_number("temperature", temperature) < math.inf:
        raise ValueError(f"temperature must be finite and at least 0, not {temperature!r}")

    search.start_from(greedy_merging(G, **model).best if initial is None else initial)
    search.record("Start from the given modules")
    cooling = np.geomspace(1, _COOLING, num_sweeps - 1).tolist()
    for heat in [*(float(temperature) * factor for factor in cooling), 0.0]:
        dice.shuffle(nodes)
        moved = [node for node in nodes if _heat_bath_move(modules, node, heat, dice)]
        search.record(f"Move {len(moved)} of {len(nodes)} nodes", moved, heat)
    return Steps(search.steps)


def _heat_bath_move(modules: Modules, node: int, temperature: float, dice: random.Random) -> bool:
    """Draw a node's module anew, and return whether it changed."""
    old = modules.module_of[node]
    alone = modules.take_out(node)
    savings = {alone: 0.0}
    for module, between in modules.neighbours(alone).items():
        savings[module] = round(modules.saving(alone, module, between), _DIGITS)
    most = max(savings.values())
    if temperature > 0:
        odds = [math.exp((saving - most) / temperature) for saving in savings.values()]
        (new,) = dice.choices(list(savings), odds)
    else:
        new = old if savings.get(old) == most else max(savings, key=savings.__getitem__)
    if new != alone:
        modules.merge(new, alone)
    return new != old


def _check_plain(problem: Problem) -> None:
    model = problem.model
    has_jumps = model["regularized"] or model["teleportation"] == "recorded"
    if has_jumps or problem.states is not None or model["metadata"] is not None:
        raise ValueError(
            "this search weighs a move by its links alone, and takes no layers, states, metadata, "
            "regularized or recorded teleportation: use community_vmt"
        )


class _Search:
    """A graph's modules as they change, and the record of the changes."""

    def __init__(self, G: Graph, model: ModelOptions) -> None:
        self._problem = read_problem(G, checked_model(model))
        _check_plain(self._problem)
        network = self._problem.network
        if network.num_nodes > MAX_NODES or network.num_links > MAX_LINKS:
            raise ValueError(
                f"this search keeps every step, and takes up to {MAX_NODES:,} nodes and "
                f"{MAX_LINKS:,} links. The graph has {network.num_nodes:,} and "
                f"{network.num_links:,}: use community_vmt."
            )
        self._task = task_of(self._problem)
        self.modules = Modules(self._task.scaled(self._problem.walk))
        self.steps: list[Step] = []

    def start_from(self, partition: Partition) -> None:
        first_node: dict[int, int] = {}
        tree = as_tree(partition, self._problem, "initial")
        for node, module in enumerate(tree.module_of.tolist()):
            if first_node.setdefault(module, node) != node:
                self.modules.merge(first_node[module], node)

    def record(self, action: str, nodes: Iterable[int] = (), temperature: float = 0.0) -> None:
        tree = flat_tree(np.array(self.modules.module_of, dtype=np.int32))
        solution = score(self._problem.walk, self._task, tree)
        communities = result_of(self._problem, solution, self._task)
        changed = frozenset(self._problem.nodes.labels_of(nodes))
        self.steps.append(Step(action, changed, temperature, communities))
