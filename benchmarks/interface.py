"""The way in and out: each public function and method, through each kind of graph."""

import copy
import pickle
import signal
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from typing import Any, NoReturn

import matplotlib
import networkx as nx
import numpy as np
from matplotlib import pyplot

import multifocal as mf
from benchmarks import generators, overheads
from benchmarks.harness import Detail, Report, Settings, duration, log, table, timed
from benchmarks.networks import Network

TIME_LIMIT = 30  # seconds for one call
SEARCH = "mf.community_vmt(G, num_trials=1)"

# Each line is run as it stands, and may use what an earlier one assigned.
SEARCHES = (
    SEARCH,
    "result = mf.community_vmt(G)",
    "tree = mf.community_vmt(G, hierarchical=True)",
    "mf.community_vmt(G, initial=result)",
    "sweep = mf.sweep(G, [0.5, 1, 2])",
    "sweep.closest(len(result))",
    "runs = mf.significance(G, num_runs=4)",
    "mf.null_test(G, num_samples=2)",
    "mf.limits(G, planted)",
    "mf.teaching.greedy_merging(G)",
    "mf.teaching.annealing(G, num_sweeps=10)",
)
STEPS = (
    "mf.flow(G).link_flow",
    "mf.flow(G, damping=1).link_flow",
    "mf.codelength(G, result)",
    "mf.codelength(G, planted, damping=1)",
    "mf.similarity(result, planted)",
    "list(result)",
    "result[0]",
    "result.nodes",
    "result.membership",
    "tree.paths",
    "tree.depth",
    "tree.at_level(1).membership",
    "result.savings",
    "result.flow.link_flow",
    "result.to_dict()",
    "result.shares()",
    "result.to_pandas()",
    "result.table()",
    "result.community_graph()",
    "result.annotate(G)",
    "result.annotate(G, flow=True)",
    "str(result)",
    "result._repr_html_()",
    "pickle.loads(pickle.dumps(result))",
    'tree.write("map.tree")',
    'tree.write("map.ftree")',
    'tree.write("map.clu")',
    'tree.write("map.csv")',
    'mf.read_partition("map.tree", G)',
    'mf.read_network("links.txt")',
    "widget = result.view()",
    'widget.to_html("map.html")',
    "mf.view(G, planted, damping=1)",
    "result.plot()",
    "mf.plot(G, partition=planted, damping=1)",
    "sweep.robust",
    "sweep.to_pandas()",
    "sweep.plot()",
    "sweep.view()",
    "changes = mf.track(sweep)",
    "changes.to_pandas()",
    "changes.events()",
    "changes.plot()",
    "changes.view()",
    "runs.cores",
    "runs.support",
    "runs.separation(0, 1)",
    "runs.to_pandas()",
    "runs.plot()",
    "runs.view()",
    "walk = mf.teaching.random_walk(G, 1000)",
    "mf.memory_network([walk])",
    "code = mf.teaching.Code(G, planted)",
    "code.decode(code.encode(walk))",
)
CALLS = SEARCHES + STEPS
# The calls that the page shows, at the largest size.
SHOWN = (SEARCH, "tree = mf.community_vmt(G, hierarchical=True)", "widget = result.view()")
RESULTS = ("result", "tree", "sweep", "runs", "changes")

Outcome = float | Exception | None  # seconds, what went wrong, or that a call doesn't apply
Column = dict[str, Outcome]


def run(settings: Settings) -> Report:
    matplotlib.use("agg")
    parts = (overheads.conversion, overheads.loops, overheads.karate, overheads.imports)
    notes, details = zip(*(part(settings) for part in parts), strict=True)
    sizes = (100, 10_000) if settings.quick else (100, 10_000, 1_000_000)
    time_calls(_network(100), "NetworkX")  # the first call of each part pays for its imports
    columns = {
        (network.num_links, form): time_calls(network, form)
        for network in map(_network, sizes)
        for form in ("NetworkX", "igraph", "matrix")
    }
    bullets = "\n".join(f"- {note}" for note in notes)
    return Report(f"{_summary(columns)}\n\n{bullets}", [*details, *_details(columns)])


def _network(num_links: int) -> Network:
    if num_links >= 1000:
        return generators.lfr(num_links)
    ring = nx.ring_of_cliques(num_links // 11, 5)  # too small for LFR's degrees and sizes
    return Network("ring", len(ring), np.array(ring.edges), planted=np.arange(len(ring)) // 5)


def time_calls(network: Network, form: str, calls: tuple[str, ...] = CALLS) -> Column:
    """Run the calls in order on one form of a network, in a folder of their own."""
    assert network.planted is not None
    graph = getattr(network, f"to_{form.lower()}")()
    names = {"mf": mf, "pickle": pickle, "G": graph}
    names["planted"] = dict(enumerate(network.planted.tolist()))
    column: Column = {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        np.savetxt("links.txt", network.links, fmt="%d")
        for call in calls:
            applies = not (form == "matrix" and ".annotate(" in call)
            applies &= form == "NetworkX" or "read_network" not in call
            column[call] = outcome = _outcome(call, names) if applies else None
            log(f"{network.num_links:,} links, {form}: {call}: {_cell(outcome)}")
    return column


def _outcome(call: str, names: dict[str, Any], budget: float = 0.1) -> Outcome:
    """A line's median time. What it assigns is added to `names`."""
    code = compile(call, "<call>", "exec")
    times: list[float] = []
    used = [name for name in RESULTS if name in names and name in code.co_names]
    end = time.perf_counter() + budget
    try:
        while not times or time.perf_counter() < end:
            # Results remember what they have computed, so each repetition gets untouched copies.
            scope = names | {name: copy.copy(names[name]) for name in used}
            with _time_limit():
                times.append(timed(lambda: exec(code, scope))[0])  # noqa: B023
            pyplot.close("all")
    except Exception as error:  # one broken call must not cost the rest of the table
        return error.with_traceback(None)
    names.update({name: scope[name] for name in scope.keys() - names.keys()})
    return statistics.median(times)


@contextmanager
def _time_limit() -> Iterator[None]:
    def stop(*_: object) -> NoReturn:
        raise TimeoutError(f"stopped after {TIME_LIMIT} s")

    previous = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, TIME_LIMIT)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _cell(outcome: Outcome) -> str:
    if outcome is None:
        return ""
    if isinstance(outcome, TimeoutError):
        return f"over {TIME_LIMIT} s"
    if isinstance(outcome, ValueError):
        return "refused"
    return "error" if isinstance(outcome, Exception) else duration(outcome)


def _summary(columns: dict[tuple[int, str], Column]) -> str:
    largest = max(size for size, _ in columns)
    forms = {form: column for (size, form), column in columns.items() if size == largest}
    rows = [(f"`{call}`", *(_cell(column[call]) for column in forms.values())) for call in SHOWN]
    return table((f"call, on {largest:,} links", *forms), rows)


def _details(columns: dict[tuple[int, str], Column]) -> list[Detail]:
    rows = [
        (call, f"{size} links", form, _cell(outcome))
        for (size, form), column in columns.items()
        for call, outcome in column.items()
    ]
    errors = {  # each call's first
        call: (call, f"{size} links", f"{type(outcome).__name__}: {outcome}")
        for (size, _), column in reversed(columns.items())
        for call, outcome in column.items()
        if isinstance(outcome, Exception) and not isinstance(outcome, TimeoutError)
    }
    return [
        Detail("calls", ("call", "size", "graph", "time"), rows, keys=3),
        Detail("errors", ("call", "size", "error"), list(errors.values()), keys=2),
    ]
