"""One page for all the steps of a track, on which each node keeps its place."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np

from multifocal.adapters.edge_list import EdgeList, Nodes
from multifocal.analysis.track.result import LAYER, Track
from multifocal.analysis.track.steps import Step
from multifocal.core.arrays import Indices
from multifocal.core.search.task import Task
from multifocal.core.tree import flat_tree
from multifocal.options import checked_model
from multifocal.problem.attributes import NodeAttributes
from multifocal.problem.node_values import node_attribute
from multifocal.problem.problem import Problem
from multifocal.problem.reading import problem_of
from multifocal.results.aggregates import main_category
from multifocal.results.building import scored, wrapped
from multifocal.results.communities import Communities
from multifocal.results.found import Found
from multifocal.viewer.scene.alluvial import Alluvial
from multifocal.viewer.scene.colours import Colouring
from multifocal.viewer.scene.coordinates import Positions
from multifocal.viewer.scene.frame import Frame
from multifocal.viewer.scene.scene import Scene

#: In all steps together. A browser gets them all at once.
MOST_LINKS = 20_000_000


class TrackScene(Scene):
    """Laid out by all the steps' links together, and scaled to suit the step with most nodes."""

    def __init__(self, track: Track, diagram: Alluvial, pos: Positions, **options: Any) -> None:
        results = list(map(_layer_alone if track.axis == LAYER else _own_result, track.stages))
        problems = [result.found.problem for result in results]
        if (links := sum(each.network.num_links for each in set(problems))) > MOST_LINKS:
            raise ValueError(
                f"these steps have {links:,} links, and a view holds {MOST_LINKS:,}: use plot(), "
                "or track fewer steps"
            )
        if len(set(problems)) == 1 and track.axis != LAYER:
            super().__init__(results[len(results) // 2], pos, **options)
        else:
            super().__init__(_all_together(track, problems), pos, **options)
            for problem, step in zip(problems, track.stages, strict=True):
                self.parts[problem] = self.problem.nodes.numbers_at(step.node)
            self._first = max(results, key=lambda result: len(result.found.community))
        self.diagram = diagram
        self.frames = [
            Frame(result, self.colourer, Colouring(result.found.community, column.colour), None, n)
            for result, column, n in zip(results, diagram.columns, track.numbers, strict=True)
        ]


def _own_result(step: Step) -> Communities:
    """Return a step's communities as a flat result on its own network."""
    found = step.result.found
    return wrapped(
        Found(found.problem, flat_tree(step.community), found.codelength, found.task, -1)
    )


def _layer_alone(step: Step) -> Communities:
    """Return a layer's communities on its own links, with the flow that those have alone."""
    found = step.result.found
    network = found.problem.network
    place = np.full(network.num_nodes, -1, np.int32)
    place[step.members] = np.arange(len(step.members))
    source, target = place.take(network.source), place.take(network.target)
    own = (source >= 0) & (target >= 0)
    links = source[own], target[own], network.weight[own]
    edges = EdgeList("table", Nodes(range(len(step.members))), *links, None, network.directed, None)
    problem = problem_of(edges, checked_model({}), NodeAttributes(None, {}))
    return wrapped(Found(problem, flat_tree(step.community), found.codelength, found.task, -1))


def _all_together(track: Track, problems: list[Problem]) -> Communities:
    """Return the sum of the steps' networks, with each node where most of its flow is."""
    steps, count = track.stages, len(track.nodes)
    pairs = list(zip(steps, problems, strict=True))
    is_feature = None
    if all(problem.network.is_feature is not None for problem in problems):
        is_feature = np.zeros(count, np.bool_)
        for step, problem in pairs:
            is_feature[step.node] = problem.network.is_feature
    edges = EdgeList(
        "table",
        Nodes(tuple(track.nodes), owner="the track"),
        np.concatenate([step.node[problem.network.source] for step, problem in pairs]),
        np.concatenate([step.node[problem.network.target] for step, problem in pairs]),
        np.concatenate([problem.walk.link_flow for problem in problems]),
        None,
        False,
        is_feature,
    )
    whole = problem_of(edges, checked_model({}), NodeAttributes(None, _Attributes(track)))
    numbers = [number[step.community] for step, number in zip(steps, track.numbers, strict=True)]
    node: Indices = np.concatenate([step.node for step in steps])
    main = main_category(node, np.concatenate(numbers), np.concatenate([s.flow for s in steps]))
    return scored(whole, flat_tree(whole.nodes.inward(main)), Task(math.inf, 1.0, False))


class _Attributes(Mapping[str, Mapping[Hashable, Any]]):
    """Each node's latest value of an attribute, looked up when it is asked for. None is listed."""

    def __init__(self, track: Track) -> None:
        self._track = track

    def __getitem__(self, name: str) -> dict[Hashable, Any]:
        values: dict[Hashable, Any] = {}
        nodes = self._track.nodes
        problem, column = None, None
        for step in self._track.stages:
            if step.result.found.problem is not problem:
                problem = step.result.found.problem
                column = node_attribute(problem, name)
            if column is not None:
                places = zip(step.node.tolist(), step.members.tolist(), strict=True)
                values |= {nodes[n]: column[at] for n, at in places if column[at] is not None}
        return values

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0
