"""Tables with a row for each link. Their edge order is that of the rows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from multifocal.adapters.categories import Categories
from multifocal.adapters.columns import (
    ENDS,
    arcs_in,
    both_ways,
    check_layers,
    link_columns,
    place_of,
)
from multifocal.adapters.edge_list import Adapter, EdgeList, Graph, Nodes
from multifocal.adapters.ends import check_labels, distinct_ids
from multifocal.adapters.frames import Frame, frame_of
from multifocal.adapters.sides import read_features
from multifocal.adapters.weights import as_weights, read_weights
from multifocal.core.arrays import Floats, Indices, Mask
from multifocal.options import Column, Model


class TableAdapter(Adapter):
    def __init__(self, graph: Graph, model: Model) -> None:
        super().__init__(graph)
        self._model = model

    def read(self, model: Model) -> EdgeList:
        return self.read_with_layers(model)[0]

    def read_with_layers(self, model: Model) -> tuple[EdgeList, Categories | None]:
        frame = frame_of(self.graph)
        places = link_columns(frame.names, _chosen(model))
        nodes, ends, is_feature = _read_ends(frame, places, model)
        if is_feature is None and not isinstance(model["features"], str):
            is_feature = read_features(model["features"], self, nodes)
        source, target = ends[:, 0].copy(), ends[:, 1].copy()
        weight, weighted_by = _read_weights(frame, places, model, nodes, source, target)
        layers = _read_layers(frame, places, model)

        is_arc = None
        if (place := places.get("direction")) is not None:
            is_arc = arcs_in(frame.names[place], frame.column(place).tolist(), frame.error)
        has_arcs = is_arc is not None and bool(is_arc.any())
        directed = has_arcs if model["directed"] is None else model["directed"]
        directed = directed and is_feature is None
        if directed and is_arc is not None and len(back := both_ways(source, target, is_arc)):
            source, target = np.append(source, target[back]), np.append(target, source[back])
            weight = np.append(weight, weight[back])
            if layers is not None:
                layers = layers._replace(places=np.append(layers.places, layers.places[back]))
        edges = EdgeList("table", nodes, source, target, weight, weighted_by, directed, is_feature)
        return edges, layers

    def nodes(self) -> Nodes:
        frame = frame_of(self.graph)
        places = link_columns(frame.names, _chosen(self._model) | {"weight": None})
        return _read_ends(frame, places, self._model)[0]


def _chosen(model: Model) -> dict[str, Column]:
    ends = {"source": model["source"], "target": model["target"]}
    chosen: dict[str, Column] = {end: column for end, column in ends.items() if column is not None}
    if "weight" in model["given"]:
        chosen["weight"] = weight if isinstance(weight := model["weight"], str | int) else None
    return chosen | {"layer": None if model["layer"] is False else model["layer"]}


def _read_layers(frame: Frame, places: dict[str, int], model: Model) -> Categories | None:
    if model["layer"] is not False:
        check_layers(
            frame.names,
            places,
            lambda one, other: np.not_equal(*frame.ends(one, other)[1].T),
            lambda place: len(frame.categories(place).labels) > 1,
            frame.error,
        )
    return frame.categories(places["layer"]) if "layer" in places else None


def _read_ends(
    frame: Frame, places: dict[str, int], model: Model
) -> tuple[Nodes, Indices, Mask | None]:
    """Return the nodes, each row's two places among them, and the features if they are a column."""
    labels, ends = frame.ends(places["source"], places["target"])
    check_labels(labels, ends, frame.error, frame.names, places)
    if not isinstance(features := model["features"], str):
        return Nodes(tuple(labels), owner="the table"), ends, None
    columns = [places[end] for end in ENDS]
    if (place := place_of(frame.names, "features", features)) not in columns:
        raise ValueError(f"features={features!r} must be the column of the sources or the targets")
    if np.intersect1d(ends[:, 0], ends[:, 1]).size:
        # Each side has labels of its own, as users and films that are both numbered from 1 do.
        size, names = len(labels), [frame.names[column] for column in columns]
        used, parted = distinct_ids((ends + np.array([0, size])).ravel())
        labels = [(names[each // size], labels[each % size]) for each in used.tolist()]
        ends = parted.astype(np.int32).reshape(-1, 2)
    is_feature = np.zeros(len(labels), np.bool_)
    is_feature[ends[:, columns.index(place)]] = True
    return Nodes(tuple(labels), owner="the table"), ends, is_feature


def _read_weights(
    frame: Frame,
    places: dict[str, int],
    model: Model,
    nodes: Nodes,
    source: Indices,
    target: Indices,
) -> tuple[Floats, str | None]:
    if (place := places.get("weight")) is None:
        return read_weights(
            model, nodes, source, target, values_of=lambda _: None, edge_data=lambda: _rows(frame)
        )

    def show_link(row: int) -> str:
        return f"{nodes.show_link(source[row], target[row])} in {frame.show_row(row)}"

    weights = as_weights(frame.numbers(place), show_link)
    return weights.copy(), f"the column {frame.names[place]!r}"


def _rows(frame: Frame) -> Iterator[dict[Any, Any]]:
    columns = [frame.column(place).tolist() for place in range(len(frame.names))]
    return (dict(zip(frame.names, row, strict=True)) for row in zip(*columns, strict=True))
