"""Graphs to arrays, and values back to attributes: one adapter for each kind of graph."""

from __future__ import annotations

from typing import Any

import numpy as np

from multifocal.adapters.anndata import AnnDataAdapter
from multifocal.adapters.columns import suggests_links
from multifocal.adapters.edge_list import Adapter, Graph
from multifocal.adapters.frames import is_data_frame
from multifocal.adapters.igraph import IgraphAdapter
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
    """Return the adapter that reads and writes this graph. Options may make it a table of links."""
    model = model or checked_model({})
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
    """Return the options that say where a table's nodes are, if this graph is such a table too."""
    if not _is_table(graph, _adapter_by_type(graph), model):
        return {}
    features = model["features"]
    return _ends(model) | ({"features": features} if isinstance(features, str) else {})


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
    if _ends(model):
        return True
    is_bipartite = isinstance(model["features"], str) and model["features"] in SIDES
    return not is_bipartite and suggests_links(list(graph.columns)) and not has_same_labels(graph)
