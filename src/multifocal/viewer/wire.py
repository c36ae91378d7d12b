"""A scene for the browser: JSON around compressed 32-bit columns. js/src/wire.ts reads it."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multifocal.core.batches import sum_by
from multifocal.core.markov_time import link_times, node_times
from multifocal.core.tree import paths_of
from multifocal.prepared import Prepared
from multifocal.viewer import colours
from multifocal.viewer.frame import Frame, drawn_flow, mean_link_time
from multifocal.viewer.marks import MOST_MAP_LINKS
from multifocal.viewer.scene import LEAST_OPACITY, LONGEST_MEAN_TIME, Scale, Scene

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


def network_message(prepared: Prepared) -> Json:
    network, walk = prepared.network, prepared.walk
    jumps = sum_by(network.source, network.weight, network.num_nodes) if network.directed else None
    return {
        "directed": network.directed,
        # Sources are sorted, so the steps between them are nearly all 0 or 1.
        "sourceStep": _column(np.diff(network.source, prepend=0), planes=True),
        "target": _column(network.target, planes=True),
        "linkFlow": _column(drawn_flow(walk)),
        "nodeFlow": _column(walk.node_flow),
        "isFeature": _column(network.is_feature, planes=True),
        "teleportation": prepared.model.teleportation_probability if network.directed else 0,
        "jumpWeight": _column(jumps),
    }


def times_message(prepared: Prepared, damping: float) -> Json:
    """Local times at Markov time 1. The browser multiplies them by the slider's."""
    node_time = node_times(prepared.walk, damping, 1.0)
    link_time = link_times(prepared.network, node_time)
    mean = mean_link_time(prepared.walk, link_time)
    return {"node": _column(node_time), "link": _column(link_time), "mean": mean}


def frame_message(frame: Frame) -> Json:
    result, paths = frame.result, paths_of(frame.result.tree)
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
