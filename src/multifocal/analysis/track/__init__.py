"""Communities followed through layers, snapshots or scales."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar, Unpack

from multifocal.adapters.edge_list import Graph
from multifocal.analysis.sweep.result import AXIS_NAMES, Sweep
from multifocal.analysis.track.result import LAYER, Track
from multifocal.api import community_vmt
from multifocal.options import OPTIONS, SearchOptions, checked_model, checked_seed, unknown_keyword
from multifocal.problem.reading import read_problem
from multifocal.problem.trials import task_of
from multifocal.results.communities import Communities
from multifocal.workers.runner import Runner

Found = TypeVar("Found")


def track(x: Any, **options: Unpack[SearchOptions]) -> Track:
    """Follow communities from step to step, under numbers that last as long as they do.

    Parameters
    ----------
    x : layered result, sweep, or mapping or list of results or graphs
        The steps, in their order. Their nodes may differ, and are matched by label or by igraph's
        vertex name. Graphs are searched one by one, and not written to. To couple them, pass the
        result of searching them as layers.
    **options
        For graphs, the options of `community_vmt`. All are searched at one damping: by default the
        highest that any of them needs. For anything else, only ``level``.

    Returns
    -------
    Track

    Examples
    --------
    >>> import networkx as nx
    >>> import multifocal as mf
    >>> years = mf.track({2019: nx.complete_graph(8), 2020: nx.barbell_graph(4, 0)})
    >>> years.events()
       step  event before   after
    0  2020  split   (0,)  (0, 1)
    """
    for name in options.keys() - SearchOptions.__annotations__.keys():
        if name == "attribute":
            raise TypeError("attribute= writes to a graph, which only community_vmt does")
        raise unknown_keyword(name, community_vmt)
    given, axis = _steps_in(x)
    are_results = [isinstance(item, Communities) for item in given.values()]
    if not any(are_results):
        return Track(list(given), _searched(given, dict(options)), axis)
    if not all(are_results):
        raise TypeError("track takes results or graphs, but not some of each")
    for name in options.keys() - {"level"}:
        raise TypeError(
            f"unexpected keyword {name!r}: a result's settings are fixed, and options of the "
            "search go only with graphs"
        )
    results = [r.at_level(options["level"]) if "level" in options else r for r in given.values()]
    return Track(_layers_of(x) if axis == LAYER else list(given), results, axis)


def _layers_of(result: Communities) -> Sequence[Hashable]:
    states = result.found.problem.states
    if states is None or not states.layers:
        raise ValueError(
            "this result has no layers to follow: search with layer= or a mapping of graphs, or "
            "pass several results"
        )
    return states.layers


def _steps_in(x: Any) -> tuple[dict[Hashable, Any], str]:
    """Return what there is at each step, and what the steps are."""
    if isinstance(x, Communities):
        return {None: x}, LAYER
    if isinstance(x, Sweep):
        return {float(x.values[at]): x[at] for at in x.ascending}, AXIS_NAMES[x.axis]
    if not isinstance(x, Mapping | list | tuple):
        raise TypeError(
            "track takes a layered result, a sweep, or a mapping or list of results or graphs, "
            f"not one {type(x).__name__}"
        )
    if not x:
        raise ValueError("track needs at least one step")
    return dict(x if isinstance(x, Mapping) else enumerate(x)), "step"


def _searched(graphs: dict[Hashable, Graph], options: dict[str, Any]) -> list[Communities]:
    given = {name: value for name, value in options.items() if name in OPTIONS}
    model = checked_model(given)
    options["seed"] = checked_seed(options.get("seed", 0))
    with Runner(1, options.pop("progress", None)) as runner:

        def for_each(job: Callable[[Graph], Found], description: str) -> list[Found]:
            def at_step(_: None, step: Hashable, tick: object) -> Found:
                try:
                    return job(graphs[step])
                except (TypeError, ValueError) as error:
                    error.add_note(f"This is at step {step!r}.")
                    raise

            return list(runner.run(at_step, None, graphs, description))

        if model["variable"] and model["damping"] == "auto":
            # A change of damping would pass for a change in the network.
            plain = checked_model(given | {"markov_time": 1.0})
            tasks = for_each(lambda G: task_of(read_problem(G, plain)), "Choosing the damping")
            options["damping"] = max(task.damping for task in tasks)
        options |= {"attribute": None, "progress": False}
        return for_each(lambda G: community_vmt(G, **options), "Searching")
