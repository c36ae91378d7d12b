"""The result of a search."""

from __future__ import annotations

import operator
import os
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np

from multifocal import levels, summary
from multifocal.adapters.edge_list import Graph, Indices
from multifocal.core.map_equation import one_level_codelength
from multifocal.core.tree import Tree, ordered_by_flow
from multifocal.flows import Flow
from multifocal.options import (
    DEFAULT_ATTRIBUTE,
    checked_attribute,
    checked_level,
    flag,
    takes_options_of,
)
from multifocal.trials import Solution, Task

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from multifocal import viewer
    from multifocal.prepared import Prepared


@dataclass(frozen=True, eq=False)
class Found:
    """A solution and how it was found: all that the results at its levels share."""

    prepared: Prepared
    tree: Tree
    codelength: float
    task: Task
    #: Whether the damping was chosen for the user.
    auto: bool

    @cached_property
    def flow(self) -> Flow:
        return self.prepared.flow(self.task.damping, self.task.markov_time)

    @cached_property
    def module_paths(self) -> Indices:
        """A row for each module: the path to it, padded with -1."""
        return levels.module_paths(self.tree)

    @cached_property
    def finest(self) -> Indices:
        """Each node's finest module, in the graph's order."""
        return self.prepared.to_graph_order(self.tree.module_of)

    @cached_property
    def path_tuples(self) -> list[tuple[int, ...]]:
        """Each module's path."""
        return levels.as_tuples(self.module_paths)

    def on_nodes(self, of_module: list[Any]) -> list[Any]:
        """Give each node, in the graph's order, its finest module's value."""
        values: list[Any] = np.fromiter(of_module, object, len(of_module))[self.finest].tolist()
        return values


class Communities(Sequence[Any]):
    """Communities, numbered from 0 by falling flow, as `community_vmt` returns them.

    It is a sequence of sets of nodes, so ``networkx.community`` functions take it. For igraph it
    is also an ``igraph.VertexClustering``, and its items are lists of vertex ids. Nothing changes
    it once it is made, and it can be pickled and copied.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> result = mf.community_vmt(nx.barbell_graph(4, 0))
    >>> list(result)
    [{0, 1, 2, 3}, {4, 5, 6, 7}]
    >>> result.membership
    [0, 0, 0, 0, 1, 1, 1, 1]
    """

    def __init__(self, found: Found, level: int) -> None:
        self._found = found
        self._level = level

    @staticmethod
    def of(
        prepared: Prepared, solution: Solution, task: Task, level: int, auto: bool
    ) -> Communities:
        """Number a solution's modules by flow, and wrap it. `Prepared.communities` calls this.

        :meta private:
        """
        tree = ordered_by_flow(solution.tree, prepared.walk.node_flow)
        return result_of(Found(prepared, tree, solution.codelength, task, auto), level)

    @property
    def nodes(self) -> list[Hashable]:
        """The labels (igraph: the vertex ids), in the graph's order."""
        return list(self.prepared.labels)

    @property
    def membership(self) -> list[int]:
        """Each node's community, in the order of `nodes`."""
        return self._membership.copy()

    @property
    def paths(self) -> list[tuple[int, ...]]:
        """Each node's modules from the top down, numbered among their siblings by falling flow."""
        return self._paths.copy()

    @property
    def codelength(self) -> float:
        """Bits per step for the whole tree."""
        return self._found.codelength

    @property
    def one_level_codelength(self) -> float:
        """Bits per step with no modules."""
        return one_level_codelength(self.prepared.walk)

    @property
    def savings(self) -> float:
        """The fraction of `one_level_codelength` that the modules save."""
        one_level = self.one_level_codelength
        return 1 - self.codelength / one_level if one_level > 0 else 0.0

    @property
    def depth(self) -> int:
        """The length of the longest path: 1 for a flat partition."""
        return int(self._found.module_paths.shape[1]) if len(self.tree.parent) else 0

    @property
    def level(self) -> int:
        """The level of the tree that this result shows: 1 is the top, -1 the finest."""
        return self._level

    @property
    def flow(self) -> Flow:
        """The flows and local times that were used."""
        return self._found.flow

    @property
    def damping(self) -> float:
        """The damping that was used. It is infinite at constant time."""
        return self.task.damping

    @property
    def markov_time(self) -> float:
        """The Markov time that was used: that of the densest node."""
        return self.task.markov_time

    @property
    def prepared(self) -> Prepared:
        """The graph as arrays, for the package's other parts.

        :meta private:
        """
        return self._found.prepared

    @property
    def tree(self) -> Tree:
        """The whole solution over the core's nodes.

        :meta private:
        """
        return self._found.tree

    @property
    def task(self) -> Task:
        """The search that this result answers.

        :meta private:
        """
        return self._found.task

    @cached_property
    def community_of(self) -> Indices:
        """`membership` as a read-only array.

        :meta private:
        """
        core = levels.modules_at(self.tree, self._level)
        if self._level != 1 and self.depth > 1:  # the top modules come first, by falling flow
            core = levels.numbered_by_flow(core, self.prepared.walk.node_flow)
        community_of = self.prepared.to_graph_order(core).view()
        community_of.flags.writeable = False
        return community_of

    def path_strings(self) -> list[str]:
        """`paths` as they are written to a graph, such as ``"0:2:1"``.

        :meta private:
        """
        found = self._found
        if self.depth == 1:
            return found.on_nodes(list(map(str, found.module_paths[:, 0].tolist())))
        return found.on_nodes([":".join(map(str, path)) for path in found.path_tuples])

    def at_level(self, level: int) -> Communities:
        """Return the same solution at another level.

        Parameters
        ----------
        level : int
            1 is the top and -1 the finest. A node on a shorter branch keeps its finest module.

        Examples
        --------
        >>> import networkx as nx
        >>> import multifocal as mf
        >>> result = mf.community_vmt(nx.ring_of_cliques(40, 4), hierarchical=True)
        >>> len(result.at_level(1)) < len(result)
        True
        """
        return result_of(self._found, checked_level(level))

    def to_dict(self) -> dict[Hashable, int]:
        """Return each node's community."""
        return dict(zip(self.prepared.labels, self._membership, strict=True))

    def to_pandas(self) -> pd.DataFrame:
        """Return a table with a row for each node.

        Its index holds the nodes. The columns are ``community``, ``path``, ``flow``, ``time`` (the
        local Markov time) and ``feature`` (true on the side that isn't recorded), after ``name``
        where an igraph graph has names.
        """
        return summary.table(self)

    def annotate(self, G: Graph, attribute: str = DEFAULT_ATTRIBUTE, flow: bool = False) -> None:
        """Write the communities to a graph with the same nodes.

        Parameters
        ----------
        G : networkx.Graph or igraph.Graph
        attribute : str
            Each node gets its community under this name, and its path as ``<attribute>_path``.
        flow : bool
            Also write ``<attribute>_flow`` and ``<attribute>_time`` on nodes and edges.

        Examples
        --------
        >>> import networkx as nx
        >>> import multifocal as mf
        >>> G = nx.barbell_graph(4, 0)
        >>> mf.community_vmt(G, attribute=None).annotate(G, "group", flow=True)
        >>> sorted(G.nodes[0])
        ['group', 'group_flow', 'group_path', 'group_time']
        """
        from multifocal.annotation import annotate

        annotate(self, G, checked_attribute(attribute), flag("flow", flow))

    @takes_options_of(lambda: viewer.view)
    def view(self, **options: Any) -> viewer.Viewer:
        """Show the interactive flow map. The options are those of `multifocal.view`."""
        from multifocal.viewer import view

        return view(self, **options)

    @takes_options_of(lambda: viewer.plot)
    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the flow map with matplotlib. The options are those of `multifocal.plot`."""
        from multifocal.viewer import plot

        axes: Axes = plot(self, ax=ax, **options)
        return axes

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save in the format that the path's suffix names.

        ``.tree``, ``.ftree`` and ``.clu`` are Infomap's, and ``.csv`` has a row for each node.
        ``.graphml`` and ``.gexf`` also hold the network, for Gephi or Cytoscape.
        """
        from multifocal.formats import write_result

        write_result(self, path)

    def __len__(self) -> int:
        return self._len

    @overload
    def __getitem__(self, index: SupportsIndex) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        if not isinstance(index, SupportsIndex):
            raise TypeError(
                f"communities go by number, not by {index!r}. For a node's, use to_dict()[node]."
            )
        number = operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no community {number} among {len(self):,}")
        members, bounds = self._grouped
        number %= len(self)
        return self._community(members[bounds[number] : bounds[number + 1]])

    def __iter__(self) -> Iterator[Any]:
        members, bounds = self._grouped
        return (self._community(members[start:end]) for start, end in pairwise(bounds))

    def __repr__(self) -> str:
        return summary.text(self, self._found.auto)

    __str__ = __repr__

    def _repr_html_(self) -> str:
        return summary.html(self, self._found.auto)

    def __copy__(self) -> Communities:
        return result_of(replace(self._found), self._level)

    def __reduce__(self) -> tuple[Any, ...]:
        from multifocal.storage import reduce_result

        return reduce_result(self._found, self._level)

    def _community(self, members: list[Hashable]) -> Any:
        return set(members)

    @cached_property
    def _len(self) -> int:
        return int(self.community_of.max(initial=-1)) + 1

    @cached_property
    def _membership(self) -> list[int]:
        membership: list[int] = self.community_of.tolist()
        return membership

    @cached_property
    def _paths(self) -> list[tuple[int, ...]]:
        return self._found.on_nodes(self._found.path_tuples)

    @cached_property
    def _grouped(self) -> tuple[list[Hashable], list[int]]:
        """The labels sorted by community, and where each community starts and ends."""
        order = np.argsort(self.community_of, kind="stable")
        ends = np.cumsum(np.bincount(self.community_of)).tolist()
        return self.prepared.labels_at(order), [0, *ends]


def result_of(found: Found, level: int) -> Communities:
    """Make the kind of result that the graph's library expects."""
    if found.prepared.edges.kind == "igraph":
        from multifocal.igraph_result import IgraphCommunities

        return IgraphCommunities(found, level)
    return Communities(found, level)
