"""Layered networks. Their nodes are the states ``(node, layer)``, layer by layer."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from multifocal.adapters.categories import Categories
from multifocal.adapters.edge_list import Adapter, EdgeList, Graph, Nodes, listing
from multifocal.adapters.ends import distinct_ids
from multifocal.adapters.igraph import IgraphAdapter
from multifocal.adapters.networkx import NetworkXAdapter
from multifocal.adapters.state_labels import StateLabels
from multifocal.adapters.table import TableAdapter
from multifocal.adapters.weights import read_weights
from multifocal.options import Model


class LayeredAdapter(Adapter):
    """Reads layers through the adapters of the graphs that hold them."""

    def __init__(self, graph: Graph, parts: Sequence[Adapter], model: Model) -> None:
        super().__init__(graph)
        self.parts, self._model = parts, model
        self.is_writable = any(part.is_writable for part in parts)
        self._states: Nodes | None = None

    @abstractmethod
    def _links(self, model: Model) -> tuple[EdgeList, Categories]:
        """Return all links between the physical nodes, and the layer of each."""

    def read(self, model: Model) -> EdgeList:
        edges, layers = self._links(model)
        size = max(1, len(edges.nodes))
        start = layers.places.astype(np.int64) * size
        keys, ends = distinct_ids(np.concatenate([start + edges.source, start + edges.target]))
        layer, physical = (part.astype(np.int32) for part in np.divmod(keys, size))
        labels = StateLabels(tuple(edges.nodes.labels), tuple(layers.labels), physical, layer)
        self._states = Nodes(labels, owner="the layered network")
        source, target = ends.astype(np.int32, copy=False).reshape(2, -1)
        return replace(edges, kind="layers", nodes=self._states, source=source, target=target)

    def nodes(self) -> Nodes:
        unweighted = self._model.copy()
        unweighted["weight"], unweighted["given"] = None, unweighted["given"] | {"weight"}
        return self.read(unweighted).nodes if self._states is None else self._states

    def physical_values(self, attribute: str) -> dict[Hashable, Any]:
        """Return each node's value, from the first layer that gives it one."""
        values: dict[Hashable, Any] = {}
        for part in reversed(self.parts):
            values |= _values_by_key(part, attribute)
        return values

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        values = self.physical_values(attribute)
        states: Any = self.nodes().labels if values else ()
        return {state: values[state[0]] for state in states if state[0] in values}

    def node_attributes(self) -> set[Hashable]:
        return set().union(*(part.node_attributes() for part in self.parts))

    def graph_value(self, attribute: str) -> Any:
        return self.parts[0].graph_value(attribute)


class LayerColumn(LayeredAdapter):
    """One graph or table, in which each link names its layer."""

    def __init__(self, part: Adapter, model: Model, layer: str | int) -> None:
        super().__init__(part.graph, [part], model)
        self._layer = layer

    def _links(self, model: Model) -> tuple[EdgeList, Categories]:
        (part,), layer = self.parts, self._layer
        if isinstance(part, TableAdapter):
            edges, layers = part.read_with_layers(model)
            assert layers is not None
        else:
            edges, values = _read_with_attribute(part, model, layer)
            layers = Categories.of(values, f"layer={layer!r}")
            if len(values) and layers.missing().all():
                raise ValueError(
                    f"layer={layer!r}, but no link has that attribute. "
                    f"The links' attributes are: {listing(part.edge_attributes())}"
                )
            layers = layers.sorted()
        if (missing := layers.missing()).any():
            link = edges.nodes.show_link(edges.source[missing][0], edges.target[missing][0])
            raise ValueError(f"layer={layer!r}, but link {link} has no layer")
        _check_one_side(edges)
        return replace(edges, nodes=Nodes(keys_of(edges.nodes))), layers


class LayerMapping(LayeredAdapter):
    """A graph for each layer."""

    def __init__(self, graph: Graph, parts: Mapping[Hashable, Adapter], model: Model) -> None:
        super().__init__(graph, list(parts.values()), model)
        self.layers = list(parts)

    def _links(self, model: Model) -> tuple[EdgeList, Categories]:
        # A sequence of weights runs through all the layers.
        is_listed = isinstance(model["weight"], Iterable) and not isinstance(model["weight"], str)
        of_part = model.copy()
        of_part["weight"] = None if is_listed else model["weight"]
        lists = [self._read_layer(place, of_part) for place in range(len(self.parts))]
        self._check_alike(lists)
        labels, places = Categories.of(chain(*(keys_of(each.nodes) for each in lists)), "a node")
        of_layers = np.split(places, np.cumsum([len(each.nodes) for each in lists[:-1]], dtype=int))
        pairs = list(zip(of_layers, lists, strict=True))
        source = np.concatenate([place.take(each.source) for place, each in pairs])
        target = np.concatenate([place.take(each.target) for place, each in pairs])
        nodes = Nodes(labels)
        if is_listed:
            weight, origin = read_weights(
                model, nodes, source, target, values_of=lambda _: None, edge_data=tuple
            )
        else:
            weight = np.concatenate([each.weight for each in lists])
            origin = next((each.weighted_by for each in lists if each.weighted_by), None)
        directed = any(each.directed for each in lists if len(each.source))
        layer = np.arange(len(lists), dtype=np.int32).repeat([len(each.source) for each in lists])
        edges = EdgeList("layers", nodes, source, target, weight, origin, directed, None)
        return edges, Categories(self.layers, layer)

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        """A state's own layer goes before the others."""
        values = super().node_values(attribute)
        for layer, part in zip(self.layers, self.parts, strict=True):
            own = _values_by_key(part, attribute).items()
            values |= {(node, layer): value for node, value in own if (node, layer) in values}
        return values

    def _read_layer(self, place: int, model: Model) -> EdgeList:
        try:
            edges = self.parts[place].read(model)
            _check_one_side(edges)
            if edges.nodes.names is not None and keys_of(edges.nodes) is not edges.nodes.names:
                raise ValueError("its vertex names repeat, so they can't be matched between layers")
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"in layer {self.layers[place]!r}: {error}") from error
        return edges

    def _check_alike(self, lists: list[EdgeList]) -> None:
        linked = [pair for pair in zip(self.layers, lists, strict=True) if len(pair[1].source)]
        if len(ways := {each.directed: layer for layer, each in linked}) > 1:
            raise ValueError(
                f"layer {ways[True]!r} is directed, and layer {ways[False]!r} is not. Pass "
                "directed=False, or make all directed: for tables and matrices, directed=True."
            )
        named = {each.nodes.names is None: layer for layer, each in linked if each.kind == "igraph"}
        if len(named) > 1:
            raise ValueError(
                f"the vertices of layer {named[False]!r} have names, and those of layer "
                f"{named[True]!r} have none, so they can't be matched"
            )


def keys_of(nodes: Nodes) -> Sequence[Hashable]:
    """What nodes are called in layers: igraph's by their names, if those tell them apart."""
    names = nodes.names
    return names if names is not None and len(set(names)) == len(names) else nodes.labels


def _values_by_key(part: Adapter, attribute: str) -> dict[Hashable, Any]:
    values: dict[Any, Any] = part.node_values(attribute)
    if values and isinstance(part, IgraphAdapter):
        keys = keys_of(part.nodes())
        return {keys[vertex]: value for vertex, value in values.items()}
    return values


def _read_with_attribute(part: Adapter, model: Model, layer: object) -> tuple[EdgeList, list[Any]]:
    if not isinstance(part, NetworkXAdapter | IgraphAdapter):
        raise TypeError(
            f"layer= names a link attribute or a column, and a {type(part.graph).__name__} has "
            "none. Pass a mapping from each layer to its matrix."
        )
    if not isinstance(layer, str):
        raise TypeError(f"layer={layer} is the place of a column, but this is no table of links")
    if isinstance(part, NetworkXAdapter):
        edges, data = part.read_with_data(model)
        return edges, [attributes.get(layer) for attributes in data]
    edges, is_there = part.read(model), layer in part.edge_attributes()
    return edges, part.graph.es[layer] if is_there else [None] * len(edges.source)


def _check_one_side(edges: EdgeList) -> None:
    if edges.is_feature is not None:
        raise ValueError(
            "layers with features= are not defined. Pass features=[] to record both sides."
        )
