"""Find communities, compute flows and score partitions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from multifocal.adapters import adapter_for
from multifocal.adapters.edge_list import Graph
from multifocal.checks import flag, whole_number
from multifocal.core.search.searcher import Searcher
from multifocal.core.search.task import score
from multifocal.options import (
    DEFAULT_ATTRIBUTE,
    Model,
    ModelOptions,
    Seed,
    checked_attribute,
    checked_level,
    checked_model,
    checked_seed,
    checked_trials,
    shows_model_options,
)
from multifocal.problem.counts import check_count, counted_solution
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import best_solution, task_for, task_of
from multifocal.results.annotation import check_attribute, write_labels
from multifocal.results.building import result_of
from multifocal.results.communities import Communities
from multifocal.results.flow import Flow, flow_on_edges
from multifocal.results.partitions import Partition, as_start, as_tree
from multifocal.results.rereading import read_like
from multifocal.workers.runner import Runner


@shows_model_options
def community_vmt(
    G: Graph,
    *,
    hierarchical: bool = False,
    level: int = -1,
    num_communities: int | None = None,
    min_size: int = 1,
    num_trials: int | None = None,
    seed: Seed = 0,
    initial: Partition | None = None,
    attribute: str | None = DEFAULT_ATTRIBUTE,
    n_jobs: int | None = None,
    progress: bool | None = None,
    **model: Unpack[ModelOptions],
) -> Communities:
    """Find the communities that best compress a random walk, and write them to the graph.

    The walker runs faster where the network is sparse, so that long, thin communities stay whole
    while small, dense ones stay apart.

    Parameters
    ----------
    G : graph, table, matrix or mapping
        A NetworkX or igraph graph; a table of links from pandas, Polars, Arrow or NumPy; a SciPy,
        NumPy or pandas matrix; or an AnnData. A mapping holds one of these for each layer.
    hierarchical : bool, default False
        Find the best tree of any depth, in place of the best flat ("two-level") partition.
    level : int, default -1
        The level of the tree that the result shows and writes: 1 is the top, -1 the finest.
    num_communities : int, optional
        Find the Markov time that gives exactly this many or, if none does, make the cheapest
        merges. It is for a flat search, and goes without `markov_time`.
    min_size : int, default 1
        Each smaller community joins the neighbour where that costs least, unless it is a whole
        component. States count by their physical nodes.
    num_trials : int, optional
        The number of searches. By default many for a small graph, and one for a large.
    seed : int, random.Random, NumPy generator or None, default 0
        None takes a fresh one.
    initial : partition, optional
        A partition to start from, in any form that `codelength` takes. Nodes that it lacks start
        alone, and those that the graph lacks are passed over. If its communities are connected,
        the search ends no worse than it or, if flat, than its finest level.
    attribute : str or None, default "community_vmt"
        Each node gets its community under this name, and its path, such as ``"0:2:1"``, as
        ``<attribute>_path``. None writes nothing.
    n_jobs : int, optional
        Workers for the trials, as in joblib. The result doesn't depend on it.
    progress : bool, optional
        Whether to show a bar. By default one appears once a run has taken a few seconds.
    weight : str, sequence, function or None, default "weight"
        A link's strength, never its length: an attribute (a link without it weighs 1), a sequence
        in edge order, a function ``(u, v, data)``, or None for no weights. In a table it is a
        column, by default one with a known name such as ``weight`` or ``count``.
    variable : bool, default True
        False gives constant Markov time: the standard map equation.
    damping : float or "auto", default "auto"
        Any value from 0, which suits roads and grids, to infinity, which is constant time.
        ``"auto"`` is 1, raised where 1 would harm the communities that constant time finds.
    markov_time : float or "auto", default 1.0
        The resolution: longer times give larger communities. ``"auto"`` takes the scale that
        stands out, or 1 if none does.
    directed : bool, optional
        By default as the graph is. False ignores direction, and opposite links add up.
    self_loops : bool, default True
        False drops them, such as a correlation matrix's diagonal.
    teleportation_probability : float, default 0.15
        How often the walker jumps, in a directed network.
    features : nodes or str, optional
        In a bipartite network, the side that isn't recorded: its nodes, or a node attribute that
        is true on it. For a matrix, ``"rows"`` or ``"columns"``, and for a table of links, the
        column of that side.
    source : str or int, optional
        In a table of links, the column where they start, by name or place. Names such as ``from``
        and ``to``, or ``gene1`` and ``gene2``, need no keyword.
    target : str or int, optional
        The column where they end. A table's links are undirected unless ``directed=True``.
    regularized : bool or float, default False
        True, or a strength above 0: a weak prior link joins every pair of nodes, against
        overfitting sparse data.
    teleportation : {"unrecorded", "recorded", "none"}, default "unrecorded"
        In a directed network, ``"recorded"`` encodes the jumps, and ``"none"`` takes the weights
        as the observed flow.
    teleport_to : node values, optional
        Jumps land in proportion to these, and by default follow the links. Node values are an
        attribute's name, a mapping from node, or a sequence in node order.
    metadata : node values, optional
        Categories that communities should respect. The nodes without one share one.
    metadata_rate : float, default 1.0
        How much they should.
    layer : str, int or False, optional
        The link attribute or column that gives each link's layer. The result's nodes are then the
        states ``(node, layer)``. False adds the layers up.
    relax_rate : float, default 0.15
        How often the walker may change layer.
    relax_limit : int or (int, int), optional
        How many layers away it may go, or ``(back, forward)``.
    relax_by : {"strength", "similarity"}, default "strength"
        It is drawn to the layers where the node's links weigh most, or where the node has the same
        neighbours.
    physical : node values or False, optional
        The graph's nodes are states, and this is the node that each belongs to. A graph from
        `memory_network` or a file needs none, and False takes its states for ordinary nodes.

    Returns
    -------
    Communities
        A sequence of the communities, numbered from 0 by falling flow.

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> G = nx.barbell_graph(4, 0)
    >>> result = mf.community_vmt(G)
    >>> list(result)
    [{0, 1, 2, 3}, {4, 5, 6, 7}]
    >>> G.nodes[7]
    {'community_vmt': 1, 'community_vmt_path': '1'}
    """
    checked = checked_model(model, community_vmt)
    hierarchical, level = flag("hierarchical", hierarchical), checked_level(level)
    num_trials, min_size = checked_trials(num_trials), whole_number("min_size", min_size)
    count = _checked_count(num_communities, checked, hierarchical)
    attribute = None if attribute is None else checked_attribute(attribute)
    seed, adapter = checked_seed(seed), adapter_for(G, checked)
    with Runner(n_jobs, progress) as runner:
        if attribute and adapter.is_writable:
            check_attribute(adapter, attribute)
        problem = read_problem(G, checked)
        start = None if initial is None else as_start(initial, problem)
        searcher = Searcher(problem.walk)
        if count is not None:
            check_count(count, min_size, searcher)
        task = replace(task_for(checked, searcher, runner, hierarchical), min_size=min_size)
        effort: dict[str, Any] = {"seed": seed, "num_trials": num_trials, "initial": start}
        if count is None:
            solution = best_solution(searcher, task, runner, **effort)
        else:
            task, solution = counted_solution(count, searcher, task, runner, **effort)
        del searcher  # its scratch space would add to the peak of memory
        result = result_of(problem, solution, task, level)
    if attribute and adapter.is_writable:
        write_labels(result.columns, adapter, attribute)
    return result


def _checked_count(count: object, model: Model, hierarchical: bool) -> int | None:
    if count is None:
        return None
    if "markov_time" in model["given"]:
        raise ValueError("num_communities finds the Markov time, so it takes no markov_time")
    if hierarchical:
        raise ValueError("num_communities is for a flat search, so it takes no hierarchical=True")
    return whole_number("num_communities", count)


class GraphMethod:
    """`community_vmt` as a method of another library's graphs.

    A plain function would do, but Jupyter completes a method's keywords only if it finds that
    method in the class's source.
    """

    def __get__(self, G: Graph, owner: type | None = None) -> Callable[..., Communities]:
        if G is None:
            return community_vmt
        method = partial(community_vmt, G)
        method.__doc__ = community_vmt.__doc__
        return method


@shows_model_options
def flow(G: Graph, **model: Unpack[ModelOptions]) -> Flow:
    """Compute where the random walker is and how fast it moves, on each node and edge.

    Parameters
    ----------
    G : graph or matrix
    **model
        The options of the model, as in `community_vmt`.

    Returns
    -------
    Flow

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> flow = mf.flow(nx.star_graph(4), damping=0)
    >>> flow.node_flow.tolist()
    [0.5, 0.125, 0.125, 0.125, 0.125]
    >>> flow.node_time.round(6).tolist()
    [1.0, 4.0, 4.0, 4.0, 4.0]
    """
    problem = read_problem(G, checked_model(model))
    return flow_on_edges(problem, task_of(problem))


@shows_model_options
def codelength(G: Graph, partition: Partition, **model: Unpack[ModelOptions]) -> float:
    """Score a partition by the map equation, in bits per step. Shorter is better.

    Codelengths rise with Markov time, so compare only those of one model.

    Parameters
    ----------
    G : graph or matrix
    partition : partition
        A result, a list of node sets, a mapping from node to label or to path tuple, a
        ``VertexClustering``, or the name of a node attribute. A result is scored as its whole
        tree, and by its own model where no option says otherwise.
    **model
        The options of the model, as in `community_vmt`.

    Returns
    -------
    float

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> mf.codelength(nx.Graph([("a", "b"), ("c", "d")]), [{"a", "b"}, {"c", "d"}])
    1.0
    """
    problem = read_like(partition, G, model)
    tree = as_tree(partition, problem)
    return score(problem.walk, task_of(problem), tree).codelength
