"""Sweeps and significance clustering beside loops of Infomap runs, and on two workers."""

import multiprocessing
import resource
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from joblib.externals.loky import get_reusable_executor
from scipy import sparse
from scipy.spatial import KDTree

import multifocal as mf
from benchmarks import generators
from benchmarks.harness import (
    Report,
    Settings,
    change,
    duration,
    factor,
    log,
    table,
    timed,
)
from benchmarks.networks import Network, read
from benchmarks.reference import Mode, link_array, run_infomap

#: The paper's choice for infrastructure, and the model of its bioregions.
GRID_MODE, FLORA_MODE = Mode(damping=0), Mode(damping=1)
TRIALS = 10
#: Of Infomap's loop of single runs, one part in this many is timed.
SAMPLED = 5

Row = tuple[str, str, str, str, str]


def run(settings: Settings) -> Report:
    grid = _power_grid(settings)
    shrink = 50 if settings.quick else 1
    mf.significance(grid.to_networkx(), 2)  # imports are no part of the cost
    cores_row, seconds_a_run = _significance(grid, 1000 // shrink)
    sweep_row, sweep_note = _sweep(grid, 2 if settings.quick else TRIALS)
    workers = _two_workers(grid, round(15 / shrink / seconds_a_run))
    memory, flora_row = _paper_size(flora(428_126 // shrink), 4 if settings.quick else 50)
    header = ("job", "Infomap's sample", "multifocal", "Infomap", "speed-up")
    jobs = table(header, [cores_row, sweep_row, flora_row], text_columns=2)
    return Report(f"{jobs}\n\n{memory} {workers} {sweep_note}")


def flora(num_species: int, num_regions: int = 368, seed: int = 0) -> Network:
    """Species in neighbouring regions: half in one region, and nine in ten in fewer than ten."""
    rng = np.random.default_rng(seed)
    sizes = np.arange(1, num_regions + 1)
    odds = sizes ** np.where(sizes < 10, -1.5, -3.0)
    for part, share in ((slice(1), 0.5), (slice(1, 9), 0.4), (slice(9, None), 0.1)):
        odds[part] *= share / odds[part].sum()
    range_size = rng.choice(sizes, num_species, p=odds)

    places, richness = rng.random((num_regions, 2)), rng.lognormal(size=num_regions)
    home = rng.choice(num_regions, num_species, p=richness / richness.sum())
    centre = places[home] + rng.normal(0, 0.02, (num_species, 2))
    regions, links = KDTree(places), []
    for size in np.unique(range_size):
        species = np.flatnonzero(range_size == size)
        nearest = regions.query(centre[species], k=size)[1]
        links.append(np.column_stack([nearest.ravel(), num_regions + species.repeat(size)]))
    rows = np.vstack(links)
    rows = rows[np.lexsort(rows.T[::-1])]
    return Network("flora", num_regions + num_species, rows, first_feature=num_regions)


def _power_grid(settings: Settings) -> Network:
    if settings.networks and not settings.quick:
        path = settings.networks / "powergrid_europe.txt.gz"
        if path.exists():
            return read(path)
    return generators.geometric(300 if settings.quick else 3762)


def _significance(grid: Network, num_runs: int) -> tuple[Row, float]:
    log(f"analysis: {num_runs} runs with cores")
    G, links, sample = grid.to_networkx(), link_array(grid), num_runs // SAMPLED
    ours, _ = timed(lambda: mf.significance(G, num_runs, progress=False, **GRID_MODE.model).cores)
    theirs = sum(
        timed(lambda seed=seed: run_infomap(grid, links, GRID_MODE, seed + 1))[0]
        for seed in range(sample)
    )
    theirs *= num_runs / sample
    job = f"{num_runs:,} runs with cores on `{grid.name}`, damping {GRID_MODE.damping:g}"
    return _row(job, f"{sample} runs", ours, theirs), ours / num_runs


def _sweep(grid: Network, trials: int) -> tuple[Row, str]:
    log("analysis: a sweep")
    G, links = grid.to_networkx(), link_array(grid)
    ours, sweep = timed(lambda: mf.sweep(G, num_trials=trials, progress=False, **GRID_MODE.model))
    robust, _ = timed(lambda: sweep.robust)
    sample = sweep[1::3]
    theirs, excess = 0.0, []
    for result in sample:
        seconds, found = timed(
            lambda time=result.markov_time: run_infomap(grid, links, GRID_MODE, 1, trials, time)
        )
        theirs += seconds * len(sweep) / len(sample)
        excess.append(result.codelength / found.codelength)
    job = f"a sweep of `{grid.name}`: {len(sweep)} times, {trials} runs at each"
    note = (
        f"At the sampled times the sweep's codelengths are {change(min(excess))} to "
        f"{change(max(excess))} from Infomap's. Its agreement and robust scales, computed "
        f"on first use, take another {duration(robust)}. {_stability(grid, len(sweep), trials)}"
    )
    return _row(job, f"every third time ({len(sample)})", ours, theirs), note


def _stability(grid: Network, num_times: int, trials: int) -> str:
    """PyGenStability optimizes another objective, so this is only for scale."""
    if not find_spec("pygenstability"):
        return "PyGenStability is not installed."
    import pygenstability

    log("analysis: PyGenStability")
    # It takes only connected graphs, as the real grid is.
    matrix = grid.to_igraph().connected_components().giant().get_adjacency_sparse()
    sample = max(2, num_times // 10)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        seconds, _ = timed(
            lambda: pygenstability.run(
                matrix,
                min_scale=-1,
                max_scale=3,
                n_scale=sample,
                n_tries=trials,
                n_NVI=trials,
                n_workers=1,
                with_optimal_scales=False,
                tqdm_disable=True,
                result_file=str(Path(folder, "results.pkl")),
            )
        )
    return (
        f"For scale, PyGenStability {version('pygenstability')} takes "
        f"{duration(seconds * num_times / sample)} on one worker for as many times and runs of "
        f"linearized Markov stability, with its agreement (extrapolated from {sample} times)."
    )


def _two_workers(grid: Network, num_runs: int) -> str:
    log(f"analysis: {num_runs} runs on one worker, and on two")
    G = grid.to_networkx()
    (one, alone), (two, shared) = (
        timed(
            lambda n_jobs=n_jobs: mf.significance(
                G, num_runs, n_jobs=n_jobs, progress=False, **GRID_MODE.model
            )
        )
        for n_jobs in (1, 2)
    )
    get_reusable_executor().shutdown()
    if not np.array_equal(alone.codelengths, shared.codelengths) or alone.cores != shared.cores:
        raise RuntimeError("two workers gave another result than one")
    return (
        f"Two workers are {factor(one / two)} as fast as one: {num_runs:,} runs take "
        f"{duration(two)} against {duration(one)}."
    )


def _paper_size(network: Network, num_runs: int) -> tuple[str, Row]:
    log("analysis: a network of the paper's size")
    # A process that is forked or spawned from this one would inherit its peak memory.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
        ours, peak = fresh.submit(_time_and_peak, network, num_runs).result()
    links = link_array(network)
    theirs = num_runs * timed(lambda: run_infomap(network, links, FLORA_MODE, 1))[0]
    regions = network.first_feature or 0
    job = (
        f"{num_runs} runs with cores on {network.num_nodes - regions:,} generated species in "
        f"{regions} regions ({network.num_links:,} links), damping {FLORA_MODE.damping:g}"
    )
    return f"On the species, the whole process peaks at {peak / 1e9:.2f} GB.", _row(
        job, "1 run", ours, theirs
    )


def _time_and_peak(network: Network, num_runs: int) -> tuple[float, int]:
    regions = network.first_feature or 0
    region, species = (network.links - np.array([0, regions])).T
    presence = sparse.csr_array((np.ones(network.num_links), (species, region)))
    seconds, _ = timed(
        lambda: (
            mf.significance(
                presence, num_runs, features="rows", progress=False, **FLORA_MODE.model
            ).cores
        )
    )
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _row(job: str, sample: str, ours: float, theirs: float) -> Row:
    return job, sample, duration(ours), duration(theirs), factor(theirs / ours)
