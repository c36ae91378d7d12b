"""Graphs to arrays, and values back to attributes: one adapter for each kind of graph."""

from __future__ import annotations

from multifocal.adapters.edge_list import Adapter, Graph
from multifocal.adapters.igraph import IgraphAdapter
from multifocal.adapters.matrix import MatrixAdapter
from multifocal.adapters.networkx import NetworkXAdapter
from multifocal.adapters.pandas import PandasAdapter
from multifocal.checks import is_instance

_ADAPTERS: tuple[tuple[str, str, type[Adapter]], ...] = (
    ("networkx", "Graph", NetworkXAdapter),
    ("igraph", "Graph", IgraphAdapter),
    ("numpy", "ndarray", MatrixAdapter),
    ("scipy.sparse", "sparray", MatrixAdapter),
    ("scipy.sparse", "spmatrix", MatrixAdapter),
    ("pandas", "DataFrame", PandasAdapter),
)


def adapter_for(graph: Graph) -> Adapter:
    """Return the adapter that reads and writes this graph."""
    for library, class_name, adapter in _ADAPTERS:
        if is_instance(graph, library, class_name):
            return adapter(graph)
    raise TypeError(
        "expected a NetworkX or igraph graph, a SciPy or NumPy matrix or a pandas DataFrame, "
        f"not {type(graph).__name__}. For a list of links, use networkx.Graph(links); "
        "for a file, multifocal.read_network(path)."
    )
