"""The result of a search."""

from __future__ import annotations

import operator
import os
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

import numpy as np

from multifocal.adapters.edge_list import Graph
from multifocal.checks import flag, whole_number
from multifocal.options import DEFAULT_ATTRIBUTE, checked_attribute, checked_level, takes_options_of
from multifocal.problem.node_values import NodeValues
from multifocal.results import summary
from multifocal.results.annotation import annotate
from multifocal.results.columns import NodeColumns
from multifocal.results.flow import Flow, flow_on_edges
from multifocal.results.found import Found
from multifocal.results.indicators import indicators
from multifocal.results.shares import shares_by_label
from multifocal.results.table import community_graph, community_table

if TYPE_CHECKING:
    import geopandas as gpd
    import networkx as nx
    import pandas as pd
    from matplotlib.axes import Axes

    from multifocal import viewer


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

    def __init__(self, found: Found) -> None:
        self._found = found
        self._columns = NodeColumns(found)

    @property
    def nodes(self) -> list[Hashable]:
        """The labels in the graph's order: for igraph the ids, and in layers ``(node, layer)``."""
        return list(self._columns.nodes.labels)

    @property
    def membership(self) -> list[int]:
        """Each node's community, in the order of `nodes`."""
        return self._membership.copy()

    @property
    def paths(self) -> list[tuple[int, ...]]:
        """Each node's modules from the top down, numbered among their siblings by falling flow."""
        return self._columns.paths.copy()

    @property
    def codelength(self) -> float:
        """Bits per step for the whole tree."""
        return self._found.codelength

    @property
    def one_level_codelength(self) -> float:
        """Bits per step with no modules."""
        return self._found.one_level_codelength

    @property
    def savings(self) -> float:
        """The fraction of `one_level_codelength` that the modules save."""
        return self._found.savings

    @property
    def depth(self) -> int:
        """The length of the longest path: 1 for a flat partition."""
        return self._found.depth

    @property
    def level(self) -> int:
        """The level of the tree that this result shows: 1 is the top, -1 the finest."""
        return self._found.level

    @property
    def flow(self) -> Flow:
        """The flows and local times that were used."""
        return self._flow

    @property
    def damping(self) -> float:
        """The damping that was used. It is infinite at constant time."""
        return self._found.task.damping

    @property
    def markov_time(self) -> float:
        """The Markov time that was used: that of the densest node."""
        return self._found.task.markov_time

    @property
    def found(self) -> Found:
        """The solution, for the package's other parts.

        :meta private:
        """
        return self._found

    @property
    def columns(self) -> NodeColumns:
        """Its values in the order of `nodes`.

        :meta private:
        """
        return self._columns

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
        return type(self)(replace(self._found, level=checked_level(level)))

    def to_dict(self) -> dict[Hashable, int]:
        """Return each node's community."""
        return dict(zip(self._columns.nodes.labels, self._membership, strict=True))

    def shares(self) -> dict[Hashable, dict[int, float]]:
        """Return each node's communities, with their shares of its flow, the largest first.

        With states or layers the keys are the physical nodes, and one may be in several
        communities. The states of a node that has no flow count alike.

        Examples
        --------
        >>> import networkx as nx
        >>> import multifocal as mf
        >>> layers = {"work": nx.complete_graph("abcd"), "home": nx.complete_graph("defg")}
        >>> sorted(mf.community_vmt(layers).shares()["d"].items())
        [(0, 0.5), (1, 0.5)]
        """
        return shares_by_label(self._columns)

    def to_pandas(self) -> pd.DataFrame:
        """Return a table with a row for each node.

        Its index holds the nodes. The columns are ``community``, ``path``, ``flow``, ``time`` (the
        local Markov time) and ``feature`` (true on the side that isn't recorded), after ``name``
        where an igraph graph has names, ``physical`` for states, and also ``layer`` for layers.
        """
        return self._columns.to_pandas()

    def to_geopandas(self, what: Literal["nodes", "edges"] = "nodes") -> gpd.GeoDataFrame:
        """Return the nodes or edges with the graph's own attributes, geometry and ``crs``.

        Nodes have the columns of `to_pandas`, with the path as text. Edges have ``source``,
        ``target``, ``community`` (missing between two), ``source_community``,
        ``target_community``, ``flow`` and ``time``. An attribute with one of these names becomes
        ``own_<name>``. Without a ``geometry``, a node is a point and an edge is straight.
        """
        from multifocal.results.geography import geo_frame

        return geo_frame(self._columns, what)

    def table(self, names: NodeValues | None = None) -> pd.DataFrame:
        """Return a table with a row for each community.

        The columns are ``name``, ``size``, ``flow``, the time-scaled flows that ``enter`` and
        ``exit``, and ``top_nodes``: its five most visited.

        Parameters
        ----------
        names : str, mapping or sequence, optional
            Node values. A community is named by the one that has most of its flow. By default,
            or if its nodes have none, it is named by its most visited node.

        Examples
        --------
        >>> import networkx as nx
        >>> import multifocal as mf
        >>> mf.community_vmt(nx.barbell_graph(4, 0)).table(list("aaabbccc"))["name"].tolist()
        ['a', 'c']
        """
        return community_table(self._found, names)

    def community_graph(self, names: NodeValues | None = None) -> nx.Graph:
        """Return a NetworkX graph of the communities, with the columns of `table` on its nodes.

        A link's ``flow`` is time-scaled, and adds both directions if the network is undirected.
        There are no self-loops. GraphML and GEXF can't hold the lists in ``top_nodes``.
        """
        return community_graph(self._found, names)

    def indicators(self, n: int = 10) -> pd.DataFrame:
        """Return the `n` features that best mark each community of a bipartite network.

        The columns are ``community``, ``feature`` and ``score``, which is the indicator value
        (IndVal) of Dufrêne and Legendre (1997). It is 1 for a feature that is on all of a
        community's recorded nodes and on no others. Weights count as abundances.
        """
        return indicators(self._found, whole_number("n", n))

    def annotate(self, G: Graph, attribute: str = DEFAULT_ATTRIBUTE, flow: bool = False) -> None:
        """Write the communities to a graph with the same nodes.

        Parameters
        ----------
        G : networkx.Graph or igraph.Graph
            For a result on layers, also a mapping with a graph for each. In a graph that holds
            several, a node gets the community that has most of its flow.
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
        annotate(self._columns, G, checked_attribute(attribute), flag("flow", flow))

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

    def write(self, path: str | os.PathLike[str], *, states: bool = True) -> None:
        """Save in the format that the path's suffix names.

        ``.tree``, ``.ftree`` and ``.clu`` are Infomap's, and ``.csv`` has a row for each node.
        ``.graphml`` and ``.gexf`` also hold the network, for Gephi or Cytoscape.

        With ``states=False``, Infomap's formats have each physical node once in each of its
        modules, in the place of its states or layers.
        """
        from multifocal.formats import write_result

        write_result(self, path, states)

    def __len__(self) -> int:
        return self._found.count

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
        return summary.text(self._found)

    __str__ = __repr__

    def _repr_html_(self) -> str:
        return summary.html(self._found)

    def _community(self, members: list[Hashable]) -> Any:
        return set(members)

    @cached_property
    def _flow(self) -> Flow:
        return flow_on_edges(self._found.problem, self._found.task)

    @cached_property
    def _membership(self) -> list[int]:
        membership: list[int] = self._columns.community.tolist()
        return membership

    @cached_property
    def _grouped(self) -> tuple[list[Hashable], list[int]]:
        """The labels sorted by community, and where each community starts and ends."""
        community = self._columns.community
        ends = np.cumsum(np.bincount(community)).tolist()
        return self._columns.nodes.labels_at(np.argsort(community, kind="stable")), [0, *ends]
