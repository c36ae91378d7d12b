"""One trial each: our speed and codelength against Infomap's, in four modes."""

import math
from statistics import geometric_mean, median

from benchmarks.cache import Trial
from benchmarks.comparison import MODES, Comparison, compare, large_networks, mean, times
from benchmarks.harness import Detail, Report, Settings, change, duration, factor, table
from benchmarks.networks import Network
from benchmarks.reference import Mode

Results = dict[Mode, dict[Network, Comparison]]


def run(settings: Settings) -> Report:
    results: Results = {mode: {} for mode in MODES}
    for network in large_networks(settings):
        for mode in MODES:
            results[mode][network] = compare(network, mode, settings, fresh=not settings.reuse)
    summary = f"{_summary(results)}\n\n{_agreement(results)}"
    return Report(summary, [_means(results), _trials(results)])


def _summary(results: Results) -> str:
    rows = []
    for mode, runs in results.items():
        speeds = [run.speedup for run in runs.values()]
        lengths = [run.length_ratio for run in runs.values()]
        speed = map(factor, (geometric_mean(speeds), min(speeds)))
        length = map(change, (geometric_mean(lengths), median(lengths), max(lengths)))
        rows.append((mode, len(runs), *speed, *length))
    header = ("mode", "networks", "speed, mean", "lowest", "codelength, mean", "median", "longest")
    return table(header, rows)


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
