"""Graphs to arrays, and values back to attributes: one adapter for each kind of graph."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from multifocal.adapters.anndata import AnnDataAdapter
from multifocal.adapters.columns import suggests_links
from multifocal.adapters.edge_list import Adapter, Graph
from multifocal.adapters.frames import is_data_frame
from multifocal.adapters.igraph import IgraphAdapter
from multifocal.adapters.known_attributes import LAYER_KEY
from multifocal.adapters.layers import LayerColumn, LayeredAdapter, LayerMapping
from multifocal.adapters.matrix import SIDES, MatrixAdapter
from multifocal.adapters.networkx import NetworkXAdapter
from multifocal.adapters.pandas import PandasAdapter, has_same_labels
from multifocal.adapters.table import TableAdapter
from multifocal.checks import is_instance
from multifocal.options import Model, checked_model

_ADAPTERS: tuple[tuple[str, str, type[Adapter]], ...] = (
    ("networkx", "Graph", NetworkXAdapter),
    ("igraph", "Graph", IgraphAdapter),
    ("numpy", "ndarray", MatrixAdapter),
    ("scipy.sparse", "sparray", MatrixAdapter),
    ("scipy.sparse", "spmatrix", MatrixAdapter),
    ("pandas", "DataFrame", PandasAdapter),
    ("anndata", "AnnData", AnnDataAdapter),
)


def adapter_for(graph: Graph, model: Model | None = None) -> Adapter:
    """Return the adapter that reads and writes a graph. Options may make it a table or layers."""
    if isinstance(graph, LayeredAdapter):
        return graph
    model = model or checked_model({})
    if _is_layer_mapping(graph):
        return LayerMapping(graph, _layer_adapters(graph, model), model)
    adapter = _single_adapter(graph, model)
    layer = adapter.graph_value(LAYER_KEY) if model["layer"] is None else model["layer"]
    return adapter if layer is None or layer is False else LayerColumn(adapter, model, layer)


def plain_adapter(graph: Graph) -> Adapter:
    """Return the adapter of a graph's own nodes, whatever layers the graph says that it has."""
    if isinstance(graph, LayeredAdapter) or _is_layer_mapping(graph):
        return adapter_for(graph)
    return _single_adapter(graph, checked_model({}))


def _is_layer_mapping(graph: Graph) -> bool:
    """SciPy's DOK matrices are mappings too."""
    return isinstance(graph, Mapping) and _adapter_by_type(graph) is None


def _layer_adapters(graphs: Mapping[Hashable, Graph], model: Model) -> dict[Hashable, Adapter]:
    if not graphs:
        raise ValueError("the mapping of layers is empty")
    if model["layer"] is not None:
        raise ValueError("layer= has no effect on a mapping of graphs, whose keys are the layers")
    adapters = {}
    for layer, graph in graphs.items():
        if _adapter_by_type(graph) is None and not is_data_frame(graph):
            raise TypeError(
                f"expected a graph for each layer of a mapping, but {layer!r} has a "
                f"{type(graph).__name__}. For columns or neighbours, make a DataFrame or a graph."
            )
        adapters[layer] = adapter_for(graph, model)
        if isinstance(adapters[layer], LayeredAdapter):
            raise ValueError(f"layer {layer!r} has layers of its own")
    return adapters


def _single_adapter(graph: Graph, model: Model) -> Adapter:
    adapter = _adapter_by_type(graph)
    if _is_table(graph, adapter, model):
        return TableAdapter(graph, model)
    if adapter is None:
        raise TypeError(
            "expected a NetworkX or igraph graph, a table of links, a matrix or an AnnData, not "
            f"{type(graph).__name__}. For a list of links, pass numpy.array(links) with source=0 "
            "and target=1; for a file, use multifocal.read_network(path)."
        )
    if ends := _ends(model):
        raise TypeError(f"{min(ends)}= names a column of a table, not of a {type(graph).__name__}")
    return adapter(graph)


def column_options(graph: Graph, model: Model) -> dict[str, Any]:
    """Return those of the options that say where the nodes are which apply to this graph too."""
    if _is_layer_mapping(graph):
        options = column_options(next(iter(graph.values()), None), model)
        return {name: column for name, column in options.items() if name != "layer"}
    layer = {} if model["layer"] is None else {"layer": model["layer"]}
    if not _is_table(graph, _adapter_by_type(graph), model):
        return layer
    features = model["features"]
    return _ends(model) | layer | ({"features": features} if isinstance(features, str) else {})


def _adapter_by_type(graph: Graph) -> type[Adapter] | None:
    return next((each for *kind, each in _ADAPTERS if is_instance(graph, *kind)), None)


def _ends(model: Model) -> dict[str, Any]:
    ends = {"source": model["source"], "target": model["target"]}
    return {keyword: column for keyword, column in ends.items() if column is not None}


def _is_table(graph: Graph, adapter: type[Adapter] | None, model: Model) -> bool:
    """Arrays and pandas' frames are matrices, unless keywords or their columns' names say no."""
    if adapter is None:
        return is_data_frame(graph)
    if isinstance(graph, np.ndarray):
        return bool(_ends(model) or graph.dtype.names)
    if adapter is not PandasAdapter:
        return False
    if _ends(model) or isinstance(model["layer"], str):
        return True
    is_bipartite = isinstance(model["features"], str) and model["features"] in SIDES
    return not is_bipartite and suggests_links(list(graph.columns)) and not has_same_labels(graph)
