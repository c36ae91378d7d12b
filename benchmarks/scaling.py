"""Time and peak memory as networks grow, each call on a sparse matrix in a fresh process."""

import math
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil  # type: ignore[import-untyped]
from scipy import sparse

import multifocal as mf
from benchmarks import generators
from benchmarks.harness import Detail, Report, Settings, T, duration, factor, log, table, timed
from benchmarks.networks import Network
from multifocal.core.network import MAX_LINKS, MAX_NODES

TIME_LIMIT = 90  # seconds; a call that hangs or crashes counts as endless
GROWING = (generators.lfr, generators.geometric, generators.directed)


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float  # above what the process held, with the matrix, before the call


def star(size: int) -> Network:
    leaves = np.arange(1, size)
    return Network("star", size, np.column_stack([np.zeros_like(leaves), leaves]))


def path(size: int) -> Network:
    return Network("path", size, np.column_stack([np.arange(size - 1), np.arange(1, size)]))


def grid(size: int) -> Network:
    side = math.isqrt(size)
    nodes = np.arange(side * side).reshape(side, side)
    across, down = nodes[:, :-1].reshape(-1, 1), nodes[:-1].reshape(-1, 1)
    return Network(
        "grid", nodes.size, np.vstack([across + np.array([0, 1]), down + np.array([0, side])])
    )


def isolated(size: int) -> Network:
    return Network("isolated nodes", size, np.empty((0, 2), np.int64))


def components(size: int) -> Network:
    clique = np.column_stack(np.triu_indices(5, 1))
    links = (5 * np.arange(size // 10)[:, None, None] + clique).reshape(-1, 2)
    return Network("separate 5-cliques", size // 10 * 5, links)


def dense_bipartite(size: int) -> Network:
    side = math.isqrt(size)
    links = np.indices((side, side)).reshape(2, -1).T + np.array([0, side])
    return Network("complete bipartite", 2 * side, links, first_feature=side)


def woven(network: Network, copies: int) -> sparse.csr_array:
    """Copies of an undirected network, whose links between communities lead to any copy.

    This takes seconds where a generator would take minutes.
    """
    matrix, size, planted = network.to_matrix(), network.num_nodes, np.asarray(network.planted)
    source, target = np.repeat(np.arange(size), np.diff(matrix.indptr)), matrix.indices
    # Each end of a link undoes the other's shift, so the matrix stays symmetric.
    shift = (source + target) * np.sign(source - target) * (planted[source] != planted[target])
    shift = (shift % copies).astype(np.int32)
    blocks = [
        sparse.csr_array(
            (matrix.data, (copy + shift) % copies * size + target, matrix.indptr),
            shape=(size, copies * size),
        )
        for copy in range(copies)
    ]
    whole = sparse.vstack(blocks, format="csr")
    whole.sort_indices()
    return whole


SHAPES = (star, path, grid, isolated, components, dense_bipartite)


def run(settings: Settings) -> Report:
    size = 10_000 if settings.quick else 1_000_000
    growth_table, growth = _growth(size, settings.huge)
    shape_note, shapes = _shapes(size)
    return Report(f"{growth_table}\n\n{shape_note} {_limit()}", [growth, shapes])


def _growth(size: int, huge: bool) -> tuple[str, Detail]:
    rows, smaller = [], []
    for generate in GROWING:
        small, large = generate(size), generate(10 * size)
        before, after = _measure(small), _measure(large)
        # The generators only come near the sizes asked for.
        growth = 10 * (after.seconds / large.num_links) / (before.seconds / small.num_links)
        smaller.append((generate.__name__, *_cells(small.num_nodes, small.num_links, before)))
        cells = _cells(large.num_nodes, large.num_links, after)
        rows.append((generate.__name__, *cells, factor(growth)))
        if huge and large.planted is not None:
            log(f"{large.name}, ten copies")
            cost = _cost(woven(large, 10), {"directed": False}, 10 * TIME_LIMIT)
            cells = _cells(10 * large.num_nodes, 10 * large.num_links, cost)
            rows.append(
                (f"{generate.__name__}, woven", *cells, factor(cost.seconds / after.seconds))
            )
    header = ("network", "nodes", "links", "time", "peak bytes a link")
    return table((*header, "growth"), rows), Detail("a tenth of the size", header, smaller)


def _cells(num_nodes: int, num_links: int, cost: Cost) -> tuple[object, ...]:
    return num_nodes, num_links, duration(cost.seconds), f"{cost.peak_bytes / num_links:.0f}"


def _shapes(size: int) -> tuple[str, Detail]:
    def row(shape: Callable[[int], Network]) -> list[object]:
        small, large = shape(size // 10), shape(size)
        cells: list[object] = [large.name, large.num_nodes, large.num_links]
        for hierarchical in (False, True):
            before, after = (_measure(net, hierarchical).seconds for net in (small, large))
            growths.append(after / before if math.isfinite(before) else math.inf)
            cells += [duration(after), factor(growths[-1])]
        return cells

    growths: list[float] = []
    rows = [row(shape) for shape in SHAPES]
    note = f"On stars, grids and other awkward shapes, growth is at most {factor(max(growths))}."
    header = ("shape", "nodes", "links", "two-level", "two-level growth")
    return note, Detail("shapes", (*header, "multilevel", "multilevel growth"), rows)


def _limit() -> str:
    seconds = _in_new_process(TIME_LIMIT, _seconds_to_refuse)
    outcome = "not refused" if seconds is None else f"refused in {duration(seconds)}"
    return f"Up to {MAX_NODES:,} nodes and {MAX_LINKS:,} links fit; one node more is {outcome}."


def _seconds_to_refuse() -> float | None:
    matrix = sparse.coo_array(([1, 1], ([0, 1], [1, 0])), shape=(MAX_NODES + 1,) * 2)
    start = time.perf_counter()
    try:
        mf.community_vmt(matrix)
    except ValueError:
        return time.perf_counter() - start
    return None


def _measure(network: Network, hierarchical: bool = False) -> Cost:
    log(f"{network.name}, {network.num_nodes:,} nodes, {network.num_links:,} links")
    options = {"hierarchical": hierarchical, "directed": network.directed, **network.model}
    return _cost(network.to_matrix(), options, TIME_LIMIT)


def _cost(matrix: sparse.csr_array, options: dict[str, Any], limit: float) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "matrix.npz"
        sparse.save_npz(file, matrix, compressed=False)
        return _in_new_process(limit, _call, file, options) or Cost(math.inf, math.inf)


def _in_new_process(limit: float, function: Callable[..., T], *arguments: object) -> T | None:
    """The function's result, or None if there is none within the time limit."""
    # A process forked from this one, or spawned by it, would inherit its peak memory.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    with context.Pool(1) as pool:
        try:
            return pool.apply_async(function, arguments).get(limit)
        except multiprocessing.TimeoutError:
            return None


def _call(file: Path, options: dict[str, Any]) -> Cost:
    mf.community_vmt(path(100).to_matrix())  # imports and loaded code are no part of the cost
    matrix = sparse.load_npz(file)
    held = psutil.Process().memory_info().rss
    seconds, _ = timed(lambda: mf.community_vmt(matrix, num_trials=1, progress=False, **options))
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, max(0, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit - held))
