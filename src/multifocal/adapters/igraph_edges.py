"""An igraph graph's edges as arrays."""

from __future__ import annotations

import ctypes
import sys
from itertools import chain

import numpy as np

from multifocal.adapters.edge_list import Graph
from multifocal.core.arrays import Indices

#: The releases whose memory the tests have read: the Python package's, and its C library's.
KNOWN_RELEASES = {("0.11", "0.10"), ("1.0", "1.0")}


def is_known_release() -> bool:
    """Tell whether igraph lays out its graphs as `_GraphHead` says."""
    library = sys.modules["igraph"]
    versions = (getattr(library, name, "") for name in ("__version__", "__igraph_version__"))
    releases = tuple(".".join(version.split(".")[:2]) for version in versions)
    return releases in KNOWN_RELEASES and sys.maxsize > 2**32


class _Vector(ctypes.Structure):
    _fields_ = (
        ("begin", ctypes.c_size_t),
        ("end_of_storage", ctypes.c_size_t),
        ("end", ctypes.c_size_t),
    )


class _GraphHead(ctypes.Structure):
    """The first fields of a graph in igraph's C library, on a 64-bit machine."""

    _fields_ = (
        ("num_vertices", ctypes.c_int64),
        ("directed", ctypes.c_bool),
        ("sources", _Vector),
        ("targets", _Vector),
    )


def edge_ends(graph: Graph) -> tuple[Indices, Indices]:
    """Return the two columns of ``graph.get_edgelist()``.

    That method makes three Python objects for each edge, and takes half as long as a search.
    So in the releases that we know, the columns are copied from igraph's own memory.
    """
    ends = _ends_from_memory(graph)
    if ends is not None:
        return ends
    flat = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int32, 2 * graph.ecount())
    return flat[::2].copy(), flat[1::2].copy()


def _ends_from_memory(graph: Graph) -> tuple[Indices, Indices] | None:
    count = graph.ecount()
    if not (count and is_known_release()):
        return None
    head = _GraphHead.from_address(graph._raw_pointer())
    vectors = head.sources, head.targets
    # No pointer is followed until the fields around it agree with what igraph itself reports.
    if (head.num_vertices, head.directed) != (graph.vcount(), graph.is_directed()) or not all(
        vector.begin + 8 * count == vector.end <= vector.end_of_storage for vector in vectors
    ):
        return None
    columns = ((ctypes.c_int64 * count).from_address(vector.begin) for vector in vectors)
    source, target = (np.frombuffer(column, np.int64).astype(np.int32) for column in columns)
    if not head.directed:  # stored with the larger end first
        source, target = target, source
    last = graph.es[count - 1].tuple
    return (source, target) if last == (source[-1], target[-1]) else None
