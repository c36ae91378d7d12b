"""One trial each: our speed and codelength against Infomap's, in four modes."""

import csv
import math
from statistics import geometric_mean

from benchmarks.cache import Trial
from benchmarks.comparison import MODES, Comparison, compare, groups, large_networks, mean, times
from benchmarks.harness import Settings, change, duration, factor, table, targets
from benchmarks.networks import Network
from benchmarks.page import DOCS
from benchmarks.reference import Mode

ROWS = "performance.csv"
Results = dict[Mode, dict[Network, Comparison]]


def run(settings: Settings) -> str:
    results: Results = {mode: {} for mode in MODES}
    for network in large_networks(settings):
        for mode in MODES:
            results[mode][network] = compare(network, mode, settings, fresh=not settings.reuse)
    if settings.for_the_record:
        _write_rows(results)

    parts = [_targets(results), _summary(results, groups(settings)), _agreement(results)]
    for mode in MODES:
        parts += [f"### {str(mode).capitalize()}", _details(results[mode], groups(settings))]
    return "\n\n".join([*parts, f"[{ROWS}]({ROWS}) has every trial."])


def _targets(results: Results) -> str:
    """Each target's figure in the mode where it is worst."""
    runs = [(run, net.name, mode) for mode in MODES for net, run in results[mode].items()]
    speeds = {m: geometric_mean(run.speedup for run in results[m].values()) for m in MODES}
    lengths = {m: geometric_mean(run.length_ratio for run in results[m].values()) for m in MODES}
    variable = [lengths[mode] for mode in MODES if mode.damping == 1]
    slowest, *slowest_at = min(runs, key=lambda row: row[0].speedup)
    longest, *longest_at = max(runs, key=lambda row: row[0].length_ratio)
    return targets(
        [
            (
                "10× Infomap's speed as a mean, in each mode",
                f"{factor(min(speeds.values()))} to {factor(max(speeds.values()))}",
                min(speeds.values()) >= 10,
            ),
            (
                "3× on every network",
                "{} ({}, {})".format(factor(slowest.speedup), *slowest_at),
                slowest.speedup >= 3,
            ),
            (
                "codelength no longer as a mean, in each mode",
                f"{change(min(lengths.values()))} to {change(max(lengths.values()))}",
                max(lengths.values()) <= 1,
            ),
            (
                "nowhere over 0.5% longer",
                "{} ({}, {})".format(change(longest.length_ratio), *longest_at),
                longest.length_ratio <= 1.005,
            ),
            (
                "1% shorter as a mean at damping 1",
                " and ".join(map(change, variable)),
                max(variable) <= 0.99,
            ),
        ]
    )


def _summary(results: Results, named: dict[str, list[Network]]) -> str:
    rows = []
    for mode in MODES:
        parts = named if len(named) > 1 else {}
        for group, networks in {"all": list(results[mode]), **parts}.items():
            speeds = [results[mode][network].speedup for network in networks]
            lengths = [results[mode][network].length_ratio for network in networks]
            rows.append(
                (
                    mode if group == "all" else "",
                    f"{group} ({len(networks)})",
                    factor(geometric_mean(speeds)),
                    factor(min(speeds)),
                    change(geometric_mean(lengths)),
                    change(max(lengths)),
                )
            )
    header = ("mode", "networks", "speed, mean", "lowest", "codelength, mean", "longest")
    return table(header, rows, text_columns=2)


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


def _details(runs: dict[Network, Comparison], named: dict[str, list[Network]]) -> str:
    rows = []
    for group, networks in named.items():
        for network in networks:
            run = runs[network]
            ours, infomap = mean(run.ours), mean(run.infomap)
            rows.append(
                (
                    network.name + (" (held out)" if group == "held out" else ""),
                    network.kind,
                    network.num_links,
                    len(times(run.infomap)),
                    duration(infomap.seconds),
                    duration(ours.seconds),
                    factor(run.speedup),
                    f"{infomap.codelength:.4f}",
                    change(run.length_ratio),
                )
            )
    header = ("network", "kind", "links", "timed", "Infomap", "ours", "speed")
    return table((*header, "Infomap's bits", "codelength"), rows, text_columns=2)


def _cells(trial: Trial) -> tuple[str, str]:
    return "" if math.isnan(trial.seconds) else f"{trial.seconds:.5f}", f"{trial.codelength:.6f}"


def _write_rows(results: Results) -> None:
    with (DOCS / ROWS).open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(
            ("network", "hierarchical", "damping", "program", "seed", "seconds", "bits")
        )
        writer.writerows(
            (network.name, *mode, program, seed, *_cells(trial))
            for mode, runs in results.items()
            for network, run in runs.items()
            for program, trials in (("multifocal", run.ours), ("Infomap", run.infomap))
            for seed, trial in enumerate(trials, 1)
        )
