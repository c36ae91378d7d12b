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
from multifocal.problem.problem import Problem
from multifocal.viewer.scene import colours
from multifocal.viewer.scene.frame import Frame, drawn_flow, mean_link_time
from multifocal.viewer.scene.marks import MOST_MAP_LINKS
from multifocal.viewer.scene.scene import LEAST_OPACITY, LONGEST_MEAN_TIME, Scale, Scene

Json = dict[str, Any]


def scene_message(scene: Scene) -> Json:
    x, y = ((scene.position - scene.centre) / scene.unit).T
    return {
        "x": _column(x, planes=True),
        "y": _column(y, planes=True),
        "size": scene.size.tolist(),
        "hidesFeatures": scene.hides_features,
        "nodeScale": _scale(scene.node_scale),
        "mapScale": _scale(scene.map_scale),
        "looks": {
            "palette": colours.PALETTE,
            "ramp": colours.TIME_RAMP,
            "grey": colours.GREY,
            "tintInside": colours.TINT_INSIDE,
            "tintBetween": colours.TINT_BETWEEN,
            "linkOpacity": colours.LINK_OPACITY,
            "leastOpacity": LEAST_OPACITY,
            "longestMeanTime": LONGEST_MEAN_TIME,
            "mostMapLinks": MOST_MAP_LINKS,
        },
    }


def network_message(problem: Problem) -> Json:
    network, walk = problem.network, problem.walk
    return {
        "directed": network.directed,
        # Sources are sorted, so the steps between them are nearly all 0 or 1.
        "sourceStep": _column(np.diff(network.source, prepend=0), planes=True),
        "target": _column(network.target, planes=True),
        "linkFlow": _column(drawn_flow(walk)),
        "nodeFlow": _column(walk.node_flow),
        "isFeature": _column(network.is_feature, planes=True),
        "jumpChance": _column(walk.jumps.chance if walk.jumps else None),
        "jumpLanding": _column(walk.jumps.landing if walk.jumps else None),
    }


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
    }


def labels_message(labels: Sequence[str], shown: bool) -> Json:
    return {
        "data": zlib.compress(json.dumps(labels, separators=(",", ":")).encode(), 1),
        "shown": shown,
    }


def finite_or_none(value: Any) -> Any:
    """JSON has no infinity."""
    return None if value == math.inf else value


def _scale(scale: Scale) -> Json:
    return {"radius": scale.radius, "leastRadius": scale.least_radius, "width": scale.width}


def _column(values: NDArray[Any] | None, planes: bool = False) -> Json | None:
    """Compress a column. `planes` suits values that differ, but only in their low bytes."""
    if values is None:
        return None
    is_float = values.dtype.kind == "f"
    raw = np.ascontiguousarray(values, "<f4" if is_float else "<i4").view(np.uint8)
    data = zlib.compress((raw.reshape(-1, 4).T if planes else raw).tobytes(), 1)
    return {"float": is_float, "planes": planes, "data": data}
