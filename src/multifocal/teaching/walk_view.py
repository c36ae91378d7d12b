"""A walk on the map, with its two strings of bits growing beneath."""

import math
from collections.abc import Hashable, Iterable
from typing import Unpack

import numpy as np

from multifocal.adapters.edge_list import Graph
from multifocal.api import community_vmt
from multifocal.core.search.task import Task
from multifocal.core.tree import flat_tree
from multifocal.results.building import scored
from multifocal.results.communities import Communities
from multifocal.results.partitions import Partition, as_tree
from multifocal.teaching.captions import Caption, Word, plain
from multifocal.teaching.codes import Code, Codeword
from multifocal.teaching.player import Player
from multifocal.teaching.walks import WalkOptions, random_walk, read_walkable
from multifocal.viewer import view
from multifocal.viewer.scene.colours import community_colours
from multifocal.viewer.scene.coordinates import Positions
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.scene import Scene

MAX_STEPS = 2_000
_DEFAULT_STEPS = 60
_TRAIL = 8
_ROOM_FOR_CODEWORDS = 1.3
_OUTER_MODULE = "#777777"


def view_walk(
    G: Graph,
    partition: Partition | None = None,
    walk: Iterable[Hashable] | None = None,
    *,
    pos: Positions = None,
    **options: Unpack[WalkOptions],
) -> Player:
    """Step through a walk, and watch it being written in the one-level and the modular code.

    Parameters
    ----------
    G : graph
        Small enough to show a codeword at each node.
    partition : partition, optional
        The modules. By default the best ones at constant Markov time 1.
    walk : iterable of nodes, optional
        At most 2,000 steps. By default a short `random_walk`.
    pos : mapping, sequence or str, optional
        As in `multifocal.plot`.
    **options
        As in `Code`.

    Returns
    -------
    Player

    Examples
    --------
    >>> import multifocal as mf
    >>> player = mf.teaching.view_walk(mf.examples.ring_of_cliques(3, 4), walk=[0, 1, 2])
    >>> player.step = 1
    >>> player.viewers[0].trail
    [0, 1]
    """
    problem = read_walkable(G, options)
    visits = random_walk(G, _DEFAULT_STEPS, **options) if walk is None else list(walk)
    if not 1 <= len(visits) <= MAX_STEPS:
        raise ValueError(
            f"the walk must have 1 to {MAX_STEPS:,} steps to be shown, not {len(visits):,}. "
            "Code.encode takes any number."
        )
    if partition is None:
        partition = community_vmt(G, variable=False, attribute=None, **options)
    whole, modules = (
        scored(problem, tree, Task(math.inf, 1.0, False), level=-1)
        for tree in (flat_tree(np.zeros(len(problem.nodes))), as_tree(partition, problem))
    )
    tapes = [
        _Tape("One-level code", Code(G, **options), whole, visits),
        _Tape("Modular code", Code(G, modules, **options), modules, visits),
    ]
    shared = problem.nodes.outward(Scene(Frame.of(modules), pos).position)
    viewers = [
        view(
            tape.result,
            pos=shared,
            label=tape.labels,
            title=tape.title,
            controls=False,
            node_scale=_ROOM_FOR_CODEWORDS,
        )
        for tape in tapes
    ]

    def show(step: int) -> list[Caption]:
        for viewer in viewers:
            viewer.trail = visits[: step + 1][-_TRAIL:]
        return [tape.caption(step) for tape in tapes]

    return Player(viewers, len(visits), show)


class _Tape:
    """A walk's codewords under one code, in the colours of their modules."""

    def __init__(self, title: str, code: Code, result: Communities, walk: list[Hashable]) -> None:
        self.title, self.result = title, result
        self.labels = list(code.codewords.values())
        self._steps = code.spell(walk)
        colours = community_colours(result)
        modules = zip(result.paths, result.membership, strict=True)
        self._colour_of: dict[Hashable, str] = {path: colours[number] for path, number in modules}
        doors = [word for book in code.codebooks.values() for word in book if word.kind != "node"]
        doors.sort(key=lambda word: (word.name, word.kind))
        self._key = [*plain("To enter and exit:"), *map(self._word, doors)] if doors else []

    def caption(self, step: int) -> Caption:
        sent = [word for words in self._steps[: step + 1] for word in words]
        bits = sum(len(word.bits) for word in sent)
        total = plain(f"{bits:,} bits, or {bits / (step + 1):.2f} per step")
        return [total, list(map(self._word, sent)), self._key]

    def _word(self, word: Codeword) -> Word:
        if word.kind == "node":
            return Word(word.bits, self._colour_of.get(word.codebook))
        text = f"→{word.bits}" if word.kind == "enter" else f"{word.bits}→"
        return Word(text, self._colour_of.get(word.name, _OUTER_MODULE), marked=True)
