"""A scene for the browser: JSON around compressed 32-bit columns. js/src/wire.ts reads it."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multifocal.core.flow.markov_time import local_times
from multifocal.core.tree import paths_of
from multifocal.problem.geometry import Lines
from multifocal.problem.problem import Problem
from multifocal.results.aggregates import whole_link_flow
from multifocal.results.communities import Communities
from multifocal.viewer.scene import areas, palette, scale
from multifocal.viewer.scene.alluvial import Alluvial
from multifocal.viewer.scene.frame import Frame, mean_link_time
from multifocal.viewer.scene.marks import MOST_MAP_LINKS
from multifocal.viewer.scene.scene import Scene
from multifocal.viewer.scene.values import Values

Json = dict[str, Any]


def scene_message(scene: Scene) -> Json:
    return _points(scene, scene.position) | {
        "size": scene.size.tolist(),
        "hidden": _column(scene.hidden, planes=True),
        "areas": _areas(scene),
        "diagram": scene.diagram and _diagram(scene.diagram),
        "nodeScale": _scale(scene.node_scale),
        "mapScale": _scale(scene.map_scale),
        "hasStates": scene.states is not None,
        "layers": _layers(scene),
        "looks": {
            "palette": scene.palette.colours,
            "ramp": scene.palette.ramp,
            "grey": palette.GREY,
            "noValue": palette.NO_VALUE,
            "tintInside": palette.TINT_INSIDE,
            "tintBetween": palette.TINT_BETWEEN,
            "linkOpacity": palette.LINK_OPACITY,
            "leastOpacity": scale.LEAST_OPACITY,
            "leastStreet": scale.LEAST_STREET,
            "longestMeanTime": scale.LONGEST_MEAN_TIME,
            "mostMapLinks": MOST_MAP_LINKS,
            "noData": areas.NO_DATA,
            "noDataShare": areas.NO_DATA_SHARE,
            "outline": areas.OUTLINE,
            "border": areas.BORDER,
        },
    }


def shared_parts(
    scene: Scene, results: Sequence[Communities]
) -> tuple[list[Json], list[Json], list[Json]]:
    """Return the distinct networks and times among results, and which each result has."""
    networks: list[Json] = []
    times: list[Json] = []
    network_of = {
        problem: _place(networks, _network(scene, problem))
        for problem in dict.fromkeys(result.found.problem for result in results)
    }
    times_of = {
        key: _place(times, times_message(*key))
        for key in dict.fromkeys((result.found.problem, result.damping) for result in results)
    }
    panels = [
        {
            "network": network_of[result.found.problem],
            "times": times_of[result.found.problem, result.damping],
        }
        for result in results
    ]
    return networks, times, panels


def times_message(problem: Problem, damping: float) -> Json:
    """Local times at Markov time 1. The browser multiplies them by the slider's."""
    times = local_times(problem.walk, damping, 1.0)
    mean = mean_link_time(problem.walk, times.link)
    return {"node": _column(times.node), "link": _column(times.link), "mean": mean}


def frame_message(frame: Frame) -> Json:
    result, paths = frame.result, paths_of(frame.result.found.tree)
    levels = []
    for depth, (community, colour) in enumerate(frame.levels):
        step = np.zeros(len(colour), np.int32)
        step[community] = paths[:, depth]
        columns = {"community": community, "colour": colour, "step": step}
        levels.append({name: _column(values, planes=True) for name, values in columns.items()})
    return {
        "markovTime": result.markov_time,
        "damping": finite_or_none(result.damping),
        "codelength": result.codelength,
        "level": result.level,
        "levels": levels,
        "support": _column(frame.support),
        "numbers": _column(frame.numbers, planes=True),
    }


def labels_message(labels: Sequence[str], names: Sequence[str] | None, shown: bool) -> Json:
    """`names` say which node is which, where the labels are something else."""
    text = json.dumps({"labels": labels, "names": names}, separators=(",", ":"))
    return {"data": zlib.compress(text.encode(), 1), "shown": shown}


def values_message(values: Values) -> Json:
    return {
        "name": values.name,
        "number": _column(values.number),
        "span": values.span,
        "categories": values.categories,
        "colours": values.colours,
        "hasGaps": values.has_gaps,
    }


def finite_or_none(value: Any) -> Any:
    """JSON has no infinity."""
    return None if value == math.inf else value


def _network(scene: Scene, problem: Problem) -> Json:
    network, walk = problem.network, problem.walk
    return {
        "directed": network.directed,
        "node": _column(scene.nodes_of(problem), planes=True),
        # Sources are sorted, so the steps between them are nearly all 0 or 1.
        "sourceStep": _column(np.diff(network.source, prepend=0), planes=True),
        "target": _column(network.target, planes=True),
        "linkFlow": _column(whole_link_flow(walk)),
        "nodeFlow": _column(walk.node_flow),
        "isFeature": _column(network.is_feature, planes=True),
        "jumpChance": _column(walk.jumps.chance if walk.jumps else None),
        "jumpLanding": _column(walk.jumps.landing if walk.jumps else None),
        "recordsJumps": walk.jump_flow is not None,
        "switching": _switching(scene, problem),
        "routes": _routes(scene, problem),
    }


def _layers(scene: Scene) -> Json | None:
    if scene.states is None or scene.states.layer is None:
        return None
    node_scale, map_scale = scene.layer_scales
    return {
        "names": scene.layer_names,
        "ofState": _column(scene.states.layer, planes=True),
        "nodeScale": _scale(node_scale),
        "mapScale": _scale(map_scale),
    }


def _switching(scene: Scene, problem: Problem) -> Json | None:
    if (switching := scene.switching(problem)) is None:
        return None
    return {
        "portOf": _column(switching.port_of, planes=True),
        "state": _column(switching.state, planes=True),
        "port": _column(switching.port, planes=True),
        "share": _column(switching.share),
        "along": _column(switching.along),
        "against": _column(switching.against),
    }


def _routes(scene: Scene, problem: Problem) -> Json | None:
    if (routes := scene.routes(problem)) is None:
        return None
    return _lines(scene, routes.lines) | {
        "link": [_column(row, planes=True) for row in routes.link],
        "share": [_column(row) for row in routes.share],
        "longest": _column(routes.longest, planes=True),
    }


def _areas(scene: Scene) -> Json | None:
    if (shapes := scene.areas) is None:
        return None
    return {
        "rings": _lines(scene, shapes.rings),
        "node": _column(shapes.node[shapes.region], planes=True),
        "isSmall": _column(shapes.is_small, planes=True),
        "opacity": _column(shapes.opacity),
        "borders": shapes.borders and _lines(scene, shapes.borders),
        "separation": _column(shapes.separation),
    }


def _diagram(diagram: Alluvial) -> Json:
    columns = [
        {
            "title": column.title,
            "names": column.names,
            "number": column.number.tolist(),
            "block": _column(column.block, planes=True),
            "top": column.top.tolist(),
            "height": column.height.tolist(),
            "colour": diagram.block_colours(at).tolist(),
        }
        for at, column in enumerate(diagram.columns)
    ]
    ribbons = [
        {
            "top": list(map(_column, between.top)),
            "height": list(map(_column, between.height)),
            "colour": diagram.ribbon_colours(at).tolist(),
        }
        for at, between in enumerate(diagram.ribbons)
    ]
    return {
        "axis": diagram.axis,
        "height": diagram.height,
        "columns": columns,
        "ribbons": ribbons,
        "naming": diagram.naming_order(),
        "ribbonOpacity": diagram.ribbon_opacity,
    }


def _lines(scene: Scene, lines: Lines) -> Json:
    bounds = np.append(lines.starts, len(lines.points))
    return _points(scene, lines.points) | {"start": _column(bounds, planes=True)}


def _points(scene: Scene, points: NDArray[Any]) -> Json:
    x, y = scene.pixels(points).T
    return {"x": _column(x, planes=True), "y": _column(y, planes=True)}


def _scale(sizes: scale.Scale) -> Json:
    return {"radius": sizes.radius, "leastRadius": sizes.least_radius, "width": sizes.width}


def _place(distinct: list[Json], message: Json) -> int:
    if message not in distinct:
        distinct.append(message)
    return distinct.index(message)


def _column(values: NDArray[Any] | None, planes: bool = False) -> Json | None:
    """Compress a column. `planes` suits values that differ, but only in their low bytes."""
    if values is None:
        return None
    is_float = values.dtype.kind == "f"
    raw = np.ascontiguousarray(values, "<f4" if is_float else "<i4").view(np.uint8)
    data = zlib.compress((raw.reshape(-1, 4).T if planes else raw).tobytes(), 1)
    return {"float": is_float, "planes": planes, "data": data}
