"""One trial each: our speed and codelength against Infomap's, in four modes."""

import math
from itertools import product
from statistics import geometric_mean, median

from benchmarks.cache import Trial, infomap_codelength
from benchmarks.comparison import (
    MODES,
    Comparison,
    compare,
    held_out_networks,
    large_networks,
    mean,
    times,
)
from benchmarks.harness import Detail, Report, Settings, change, duration, factor, log, table
from benchmarks.networks import Network
from benchmarks.reference import Mode

Results = dict[Mode, dict[Network, Comparison]]

_SPEED, _LENGTH = ("speed, mean", "median", "lowest"), ("codelength, mean", "median", "longest")
_HEADER = ("mode", "networks", *_SPEED, *_LENGTH)


def run(settings: Settings) -> Report:
    tuned, held_out = (
        _compared(networks(settings), settings) for networks in (large_networks, held_out_networks)
    )
    results = {mode: tuned[mode] | held_out[mode] for mode in MODES}
    summary = table(_HEADER, _rows(tuned) + _rows(held_out, "held out: "))
    return Report(f"{summary}\n\n{_agreement(results)}", [_means(results), _trials(results)])


def fill_cache(settings: Settings) -> None:
    """Compute the seeds that slow networks leave untimed. This needs no quiet machine."""
    for network, mode in product(large_networks(settings), MODES):
        log(f"{network.name}, {mode}")
        for seed in range(2, settings.seeds + 1):
            infomap_codelength(network, mode, seed)


def _compared(networks: list[Network], settings: Settings) -> Results:
    results: Results = {mode: {} for mode in MODES}
    for network, mode in product(networks, MODES):
        results[mode][network] = compare(network, mode, settings, fresh=not settings.reuse)
    return results


def _rows(results: Results, prefix: str = "") -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for mode, runs in results.items():
        speeds = [run.speedup for run in runs.values()]
        lengths = [run.length_ratio for run in runs.values()]
        speed = map(factor, (geometric_mean(speeds), median(speeds), min(speeds)))
        length = map(change, (geometric_mean(lengths), median(lengths), max(lengths)))
        rows.append((f"{prefix}{mode}", len(runs), *speed, *length))
    return rows


def _agreement(results: Results) -> str:
    gap, name, mode = max(
        (abs(trial.rescored - trial.codelength), network.name, mode)
        for mode in MODES
        for network, run in results[mode].items()
        for trial in run.infomap
        if trial.rescored is not None
    )
    return (
        "Scored by `mf.codelength`, Infomap's trees differ from the codelengths that it reports "
        f"by at most {gap:.0e} bits ({name}, {mode})."
    )


def _means(results: Results) -> Detail:
    rows = [
        (
            network.name,
            mode,
            network.kind,
            network.num_links,
            len(times(run.infomap)),
            duration(mean(run.infomap).seconds),
            duration(mean(run.ours).seconds),
            factor(run.speedup),
            f"{mean(run.infomap).codelength:.4f}",
            change(run.length_ratio),
        )
        for mode, runs in results.items()
        for network, run in runs.items()
    ]
    header = ("network", "mode", "kind", "links", "timed", "Infomap", "ours", "speed")
    return Detail("means", (*header, "Infomap's bits", "codelength"), rows, keys=2)


def _cells(trial: Trial) -> tuple[str, str]:
    return "" if math.isnan(trial.seconds) else f"{trial.seconds:.5f} s", f"{trial.codelength:.6f}"


def _trials(results: Results) -> Detail:
    rows = [
        (network.name, mode, program, f"seed {seed}", *_cells(trial))
        for mode, runs in results.items()
        for network, run in runs.items()
        for program, trials in (("multifocal", run.ours), ("Infomap", run.infomap))
        for seed, trial in enumerate(trials, 1)
    ]
    return Detail("trials", ("network", "mode", "program", "seed", "time", "bits"), rows, keys=4)
