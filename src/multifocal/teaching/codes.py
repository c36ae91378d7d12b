"""The map equation as an actual code: codebooks that turn a walk into bits, and back."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, Unpack

import numpy as np

from multifocal.adapters.edge_list import Graph
from multifocal.core.objective.map_equation import codelength, module_flows
from multifocal.core.tree import Tree, flat_tree, ordered_by_flow
from multifocal.problem.problem import Problem
from multifocal.results.levels import as_tuples, module_paths
from multifocal.results.partitions import Partition, as_tree
from multifocal.results.summary import counted
from multifocal.teaching.huffman import huffman_code
from multifocal.teaching.walks import WalkOptions, read_walkable

if TYPE_CHECKING:
    import pandas as pd

#: A module is named by its path from the top, as in a result's `paths`. The whole network is ().
Module = tuple[int, ...]
Kind = Literal["node", "enter", "exit"]
Rates = dict[Module, dict[tuple[Kind, Hashable], float]]


class Codeword(NamedTuple):
    """One entry of a codebook.

    Attributes
    ----------
    codebook : tuple
        The path of the module whose codebook it is in. The index codebook's is ``()``.
    kind : {"node", "enter", "exit"}
    name
        The node that is visited, or the path of the module that is entered or left.
    rate : float
        How often it is used, per step.
    bits : str
    """

    codebook: Module
    kind: Kind
    name: Hashable
    rate: float
    bits: str


class Code:
    """Huffman codebooks that describe a random walk, one step at a time (Markov time 1).

    Without a partition, one codebook names every node. With one, each module has a codebook for
    its nodes and its exit, and an index codebook says which module is entered. Modules can reuse
    each other's short codewords, which saves bits if the walker seldom changes module.

    Parameters
    ----------
    G : graph
    partition : partition, optional
        The modules, flat or nested. A result counts as its whole tree.
    **options
        ``weight``, ``directed``, ``self_loops`` and ``teleportation_probability``, as in
        `multifocal.community_vmt`.

    Attributes
    ----------
    codebooks : dict
        For each module's path, its list of `Codeword`. Modules are numbered by falling flow.
    codewords : dict
        Each node's bits.
    enter, exit : dict
        Each module's bits, by its path. A module that can't be left has no exit.
    codelength : float
        The map equation: the fewest bits per step that any code with these modules needs.
    bits_per_step : float
        What these codewords need on average. It is more, since each has a whole number of bits.
    huffman_bound : float
        The most that Huffman codes can need: `codelength`, and one bit for each codeword sent.

    Notes
    -----
    On a directed graph the walker also jumps. A walk with jumps is encoded exactly, but the map
    equation doesn't count them, so it takes more bits than the figures above say.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> G = nx.barbell_graph(4, 0)
    >>> code = mf.teaching.Code(G, [{0, 1, 2, 3}, {4, 5, 6, 7}])
    >>> [word.kind for word in code.spell([2, 3, 4])[-1]]
    ['exit', 'enter', 'node']
    >>> code.decode(code.encode([2, 3, 4]))
    [2, 3, 4]
    >>> code.bits_per_step < mf.teaching.Code(G).bits_per_step
    True
    """

    def __init__(
        self, G: Graph, partition: Partition | None = None, **options: Unpack[WalkOptions]
    ) -> None:
        problem = read_walkable(G, options)
        if partition is None:
            tree = flat_tree(np.zeros(len(problem.nodes)))
            rates: Rates = {(): _node_rates(problem)}
        else:
            tree = ordered_by_flow(as_tree(partition, problem), problem.walk.node_flow)
            rates = _modular_rates(problem, tree)
        self.codebooks = {module: _codebook(module, rates[module]) for module in sorted(rates)}

        words = [word for codebook in self.codebooks.values() for word in codebook]
        self._word = {(word.kind, word.name): word for word in words}
        self.codewords = {
            node: self._word["node", node].bits for node in problem.edges.nodes.labels
        }
        self.enter = {word.name: word.bits for word in words if word.kind == "enter"}
        self.exit = {word.name: word.bits for word in words if word.kind == "exit"}
        self.codelength = codelength(problem.walk, tree)
        self.bits_per_step = sum(word.rate * len(word.bits) for word in words)
        self.huffman_bound = self.codelength + sum(word.rate for word in words)

    def spell(self, walk: Iterable[Hashable]) -> list[list[Codeword]]:
        """Return each step's codewords: the modules left, the modules entered, and the node.

        Parameters
        ----------
        walk : iterable of nodes
        """
        steps = []
        here: Module = ()
        for node in walk:
            if node not in self.codewords:
                raise ValueError(f"the walk visits {node!r}, which is not a node of the graph")
            visit, step = self._word["node", node], []
            while visit.codebook[: len(here)] != here:
                if here not in self.exit:
                    raise ValueError(f"the walk can't reach {node!r}: no link leaves module {here}")
                step.append(self._word["exit", here])
                here = here[:-1]
            while here != visit.codebook:
                here = visit.codebook[: len(here) + 1]
                step.append(self._word["enter", here])
            steps.append([*step, visit])
        return steps

    def encode(self, walk: Iterable[Hashable]) -> str:
        """Return a walk as a string of ``0`` and ``1``.

        Parameters
        ----------
        walk : iterable of nodes
        """
        return "".join(word.bits for step in self.spell(walk) for word in step)

    def decode(self, bits: str) -> list[Hashable]:
        """Return the walk that a string of bits describes.

        Parameters
        ----------
        bits : str
            As `encode` gives it. White space is ignored.
        """
        if not isinstance(bits, str):
            raise TypeError(f"bits must be a string of 0 and 1, not {type(bits).__name__}")
        bits = "".join(bits.split())
        if strays := set(bits) - {"0", "1"}:
            raise ValueError(f"bits must be 0 or 1, not {min(strays)!r}")

        word_of = {(word.codebook, word.bits): word for word in self._word.values()}
        longest = max(len(word.bits) for word in word_of.values())
        walk = []
        here: Module = ()
        start = end = decoded = 0
        while decoded < len(bits):
            word = word_of.get((here, bits[start:end]))
            if word is None:
                end += 1
                if end > min(len(bits), start + longest):
                    raise ValueError(f"the bits after the first {decoded:,} are not a whole step")
                continue
            start = end
            if word.kind == "node":
                walk.append(word.name)
                decoded = end
            else:
                here = word.name if word.kind == "enter" else here[:-1]  # type: ignore[assignment]
        return walk

    def to_pandas(self) -> "pd.DataFrame":
        """Return the codebooks as a table, with a row for each `Codeword`."""
        import pandas as pd

        return pd.DataFrame(list(self._word.values()))

    def __repr__(self) -> str:
        codebooks = counted(len(self.codebooks), "codebook")
        return (
            f"<Code with {codebooks}: {self.bits_per_step:.3f} bits per "
            f"step, where the limit is {self.codelength:.3f}>"
        )


def _node_rates(problem: Problem) -> dict[tuple[Kind, Hashable], float]:
    """Sorted by label, so that ties fall the same way however the graph was built."""
    flows = zip(problem.nodes.labels, problem.walk.node_flow.tolist(), strict=True)
    return {("node", node): flow for node, flow in flows}


def _modular_rates(problem: Problem, tree: Tree) -> Rates:
    modules = as_tuples(module_paths(tree))
    rates: Rates = {module: {} for module in [(), *modules]}
    for (symbol, rate), finest in zip(_node_rates(problem).items(), tree.module_of, strict=True):
        rates[modules[finest]][symbol] = rate

    _, enter, exit = module_flows(problem.walk, tree)
    for module, rate in zip(modules, enter.tolist(), strict=True):
        rates[module[:-1]]["enter", module] = rate
    for module, rate in zip(modules, exit.tolist(), strict=True):
        has_outside = any(len(rates[module[:depth]]) > 1 for depth in range(len(module)))
        if rate > 0 or (problem.network.directed and has_outside):
            rates[module]["exit", module] = rate
    return rates


def _codebook(module: Module, rates: dict[tuple[Kind, Hashable], float]) -> list[Codeword]:
    # A visit takes at least one bit, or the steps on a lone node couldn't be counted.
    words = [
        Codeword(module, kind, name, rates[kind, name], bits or ("0" if kind == "node" else ""))
        for (kind, name), bits in huffman_code(rates).items()
    ]
    return sorted(words, key=lambda word: (len(word.bits), word.bits))
