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
from multifocal.results.partitions import Partition, as_tree
from multifocal.teaching.captions import Caption, Word, plain
from multifocal.teaching.codes import Code, Codeword
from multifocal.teaching.player import HEIGHT, Player
from multifocal.teaching.walks import WalkOptions, random_walk, read_walkable
from multifocal.viewer import view
from multifocal.viewer.scene.coordinates import Positions
from multifocal.viewer.scene.labels import node_labels
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.widget.viewer import Viewer

MAX_STEPS = 2_000
_DEFAULT_STEPS = 60
_TRAIL = 8
_MOST_CODEWORDS = 200
_ROOM_FOR_CODEWORDS = 1.3
_OUTER_MODULE = "#777777"


def view_walk(
    G: Graph,
    partition: Partition | None = None,
    walk: Iterable[Hashable] | None = None,
    *,
    pos: Positions = None,
    height: int | None = HEIGHT,
    **options: Unpack[WalkOptions],
) -> Player:
    """Step through a walk, and watch it being written in the one-level and the modular code.

    Parameters
    ----------
    G : graph
        Each node shows its codeword where there is room, and the walker's node always does.
    partition : partition, optional
        The modules. By default the best ones at constant Markov time 1.
    walk : iterable of nodes, optional
        At most 2,000 steps. By default a short `random_walk`.
    pos : mapping, sequence or str, optional
        As in `multifocal.plot`.
    height : int, optional
        Of the pictures, in pixels. None suits them to the network's shape.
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
    codes = {"One-level code": Code(G, **options), "Modular code": Code(G, modules, **options)}
    shared = problem.nodes.outward(Scene(modules, pos).position)
    viewers = [
        view(
            result,
            pos=shared,
            label=list(code.codewords.values()),
            max_labels=_MOST_CODEWORDS,
            title=title,
            controls=False,
            height=height,
            node_scale=_ROOM_FOR_CODEWORDS,
        )
        for result, (title, code) in zip((whole, modules), codes.items(), strict=True)
    ]
    tapes = [_Tape(*pair, visits) for pair in zip(codes.values(), viewers, strict=True)]
    names, numbers = node_labels(problem, None) or [], problem.nodes.numbers_of(visits)

    def show(step: int) -> list[Caption]:
        for viewer in viewers:
            viewer.trail = visits[: step + 1][-_TRAIL:]
        return [tape.caption(step, names[numbers[step]]) for tape in tapes]

    return Player(viewers, len(visits), show)


class _Tape:
    """A walk's codewords under one code, in the colours of their modules."""

    def __init__(self, code: Code, viewer: Viewer, walk: list[Hashable]) -> None:
        self._steps = code.spell(walk)
        result, colours = viewer.result, viewer.community_colours()
        modules = zip(result.paths, result.membership, strict=True)
        self._colour_of: dict[Hashable, str] = {path: colours[number] for path, number in modules}
        doors = [word for book in code.codebooks.values() for word in book if word.kind != "node"]
        doors.sort(key=lambda word: (word.name, word.kind))
        self._key = [*plain("To enter and exit:"), *map(self._word, doors)] if doors else []

    def caption(self, step: int, node: str) -> Caption:
        sent = [word for words in self._steps[: step + 1] for word in words]
        bits = sum(len(word.bits) for word in sent)
        total = plain(f"{bits:,} bits, or {bits / (step + 1):.2f} per step. At node {node}")
        return [total, list(map(self._word, sent)), self._key]

    def _word(self, word: Codeword) -> Word:
        if word.kind == "node":
            return Word(word.bits, self._colour_of.get(word.codebook))
        text = f"→{word.bits}" if word.kind == "enter" else f"{word.bits}→"
        return Word(text, self._colour_of.get(word.name, _OUTER_MODULE), marked=True)
