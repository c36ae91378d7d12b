"""What every adapter is asked, and what it answers."""

from __future__ import annotations

import reprlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from multifocal.adapters.igraph_ids import VertexId
from multifocal.adapters.objects import Numbering
from multifocal.adapters.state_labels import StateLabels
from multifocal.core.arrays import Floats, Indices, Integers, Mask
from multifocal.options import Model

#: A NetworkX or igraph graph, a table of links, a matrix, an AnnData, or a mapping of layers.
Graph: TypeAlias = Any
Columns: TypeAlias = Mapping[str, list[Any]]

#: Stands for the value of an attribute that isn't there.
ABSENT = object()


@dataclass(frozen=True, eq=False)
class Nodes:
    """A graph's nodes in its own order."""

    labels: Sequence[Hashable]
    #: igraph's vertex names, where it has them; its labels are the vertex ids.
    names: Sequence[Any] | None = None
    #: For an igraph graph that was made from a NetworkX graph, the labels that the nodes had there.
    origins: Sequence[Any] | None = None
    #: What messages call the owner of these nodes.
    owner: str = "the graph"

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def position(self) -> dict[Hashable, int]:
        """Each label's place in the graph's order."""
        return dict(zip(self.labels, range(len(self.labels)), strict=True))

    @cached_property
    def integers(self) -> NDArray[np.int64] | None:
        """The labels as an array, if they are all integers of an ordinary size."""
        if not set(map(type, self.labels)) <= {int, np.int64, np.int32}:
            return None
        try:
            return np.fromiter(self.labels, np.int64, len(self.labels))
        except OverflowError:
            return None

    def find(self, nodes: Iterable[Any], count: int) -> Indices:
        """Find nodes that are known to be in the graph."""
        integers = self.integers
        if integers is not None and count and 0 <= integers.min() <= integers.max() < 8 * len(self):
            # Several times as fast as the dictionary, whose entries lie scattered in memory.
            table = np.empty(integers.max() + 1, np.int32)
            table[integers] = np.arange(len(self), dtype=np.int32)
            return table.take(np.fromiter(nodes, np.intp, count))
        numbering = Numbering(len(self))
        numbering.by_hash(self.labels, len(self))
        if len(numbering.distinct) < len(self):  # two labels share a hash
            return np.fromiter(map(self.position.__getitem__, nodes), np.int32, count)
        places = numbering.by_hash(nodes, count)
        if len(numbering.distinct) > len(self):
            raise ValueError(f"a link ends at a node that is not in {self.owner}")
        return places

    def positions_of(self, nodes: Collection[Any], what: str) -> Indices:
        """Find nodes by label, igraph name or igraph vertex; `what` names the argument."""
        vertex = getattr(sys.modules.get("igraph"), "Vertex", None)
        if vertex in set(map(type, nodes)):
            nodes = [VertexId(node.index) if type(node) is vertex else node for node in nodes]
        are_ids = isinstance(self.labels, range) and set(map(type, nodes)) == {int}
        if are_ids and 0 <= min(nodes) <= max(nodes) < len(self):
            return np.fromiter(nodes, np.int32, len(nodes))
        try:
            position = self._by_name(nodes, what) or self.position
            return np.fromiter(map(position.__getitem__, nodes), np.int32, len(nodes))
        except KeyError as error:
            raise ValueError(
                f"{what} has {error.args[0]!r}, which is not in {self.owner}"
            ) from None
        except TypeError as error:
            raise TypeError(f"{what} must hold nodes of the graph: {error}") from None

    def _by_name(self, nodes: Collection[Any], what: str) -> dict[Any, int] | None:
        """Return each vertex name's place, if names are what these nodes are."""
        if self.names is None or VertexId in set(map(type, nodes)):
            return None
        are_ids = all(map(self.position.__contains__, nodes))
        if are_ids and isinstance(self.labels, range):  # no name is a number
            return None
        position = dict(zip(self.names, range(len(self)), strict=True))
        if not are_ids:
            if len(position) < len(self):
                raise ValueError(f"{what} gives vertex names, but they repeat: use vertex ids")
            return position
        if all(map(position.__contains__, nodes)) and any(position[n] != n for n in nodes):
            raise ValueError(
                f"{what} has numbers that are both vertex names and the ids of other vertices. "
                "Give the vertices themselves: G.vs.find(name=number) or G.vs[number]."
            )
        return None

    @property
    def names_or_labels(self) -> Sequence[Any]:
        return self.names or self.labels

    def labels_at(self, places: Integers) -> list[Hashable]:
        if isinstance(self.labels, StateLabels):
            return list(self.labels.at(places))
        return list(map(self.labels.__getitem__, places.tolist()))

    def show(self, position: int) -> str:
        """Spell a node for a message, as its user knows it."""
        node = (self.labels if self.names is None else self.names)[position]
        return _SHORT.repr(node.item() if isinstance(node, np.generic) else node)

    def show_link(self, source: int, target: int) -> str:
        return f"({self.show(source)}, {self.show(target)})"


@dataclass(frozen=True, eq=False)
class EdgeList:
    """A graph's edges in its own order, between positions in its own order of nodes."""

    kind: Literal["networkx", "igraph", "matrix", "table", "layers"]
    nodes: Nodes
    source: Indices
    target: Indices
    #: One value for each edge. Equal weights are one number, broadcast.
    weight: Floats
    #: Where the weights came from, in words; None if there are none.
    weighted_by: str | None
    directed: bool
    is_feature: Mask | None


class Adapter(ABC):
    """Reads one graph, and writes attributes to it."""

    #: Whether the graph has attributes to write to.
    is_writable = False

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    @abstractmethod
    def read(self, model: Model) -> EdgeList:
        """Turn the graph into arrays that don't change when the graph does."""

    @abstractmethod
    def nodes(self) -> Nodes:
        """Return the nodes as they are now."""

    def node_values(self, attribute: str) -> dict[Hashable, Any]:
        """Return an attribute's value on each node that has it."""
        return {}

    def node_attributes(self) -> set[Hashable]:
        """Return the attributes that any node has."""
        return set()

    def edge_attributes(self) -> set[Hashable]:
        """Return the attributes that any edge has."""
        return set()

    def graph_value(self, attribute: str) -> Any:
        """Return an attribute of the graph itself, or None."""
        return None

    def hidden_nodes(self) -> Iterable[Mapping[str, Any]]:
        """Return the attributes of the nodes that this graph, being a view, leaves out."""
        return ()

    def holders(self, of_edges: bool) -> Sequence[Any]:
        """Return the objects whose items are the attributes of the nodes or edges."""
        raise NotImplementedError

    def read_column(self, holders: Sequence[Any], attribute: str) -> list[Any]:
        """Return what each holder has under a name, or `ABSENT`."""
        raise NotImplementedError

    def write_column(self, holders: Sequence[Any], attribute: str, values: list[Any]) -> None:
        """Set an attribute from a value for each node or edge."""
        raise NotImplementedError

    def write(self, on_nodes: Columns, on_edges: Columns) -> None:
        """Set attributes from lists in node and edge order: all or, after Ctrl-C, none."""
        with self.writing(on_nodes, on_edges):
            pass

    @contextmanager
    def writing(self, on_nodes: Columns, on_edges: Columns) -> Iterator[None]:
        """Write, and take it back if that or what follows fails."""
        before = []
        try:
            for of_edges, columns in ((False, on_nodes), (True, on_edges)):
                holders = self.holders(of_edges) if columns else ()
                for attribute, values in columns.items():
                    before.append((holders, attribute, self.read_column(holders, attribute)))
                    self.write_column(holders, attribute, values)
            yield
        except BaseException:
            for column in before:
                _restore(*column)
            raise


def _restore(holders: Sequence[Any], attribute: str, values: list[Any]) -> None:
    for holder, value in zip(holders, values, strict=True):
        if value is not ABSENT:
            holder[attribute] = value
        else:
            with suppress(KeyError):  # it hadn't been written yet
                del holder[attribute]


def listing(names: Iterable[object]) -> str:
    """Spell attribute names for a message."""
    return ", ".join(sorted(map(repr, names))[:30]) or "none"


_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 80
