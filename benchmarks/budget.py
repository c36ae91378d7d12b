"""What more time buys: our best in the time of one Infomap trial, against its best of ten."""

import io
import math
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from statistics import geometric_mean, median

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from benchmarks import generators
from benchmarks.cache import Trial, infomap_codelength
from benchmarks.comparison import (
    MODES,
    Comparison,
    all_networks,
    compare,
    large_networks,
    mean,
    our_call,
    warm_up,
)
from benchmarks.harness import (
    Detail,
    Report,
    Settings,
    change,
    duration,
    factor,
    log,
    median_seconds,
    table,
)
from benchmarks.networks import Network
from benchmarks.page import DOCS
from benchmarks.reference import Mode, link_array, run_infomap

PAPER_NETWORKS = ("streets_brasilia", "circuit_s208", "london_tube", "powergrid_europe")
PAPER_MODE = Mode(hierarchical=False, damping=0.0)
SMALL_SEEDS = 10  # from 0, the default
PLOT = "performance.svg"
TIE = 1 + 1e-9  # the same partition, summed in another order


@dataclass(frozen=True)
class Race:
    """Our calls by their number of trials, beside Infomap's best of 1 to 10 trials."""

    ours: dict[int, Trial]
    infomap: list[float]
    allowed: float  # the seconds of one Infomap trial

    @property
    def num_trials(self) -> int:
        """The most trials that ended in time, or 0."""
        return max((n for n, call in self.ours.items() if call.seconds <= self.allowed), default=0)

    @property
    def length_ratio(self) -> float:
        return self.ours[max(1, self.num_trials)].codelength / self.infomap[-1]

    @property
    def won(self) -> bool:
        return self.num_trials > 0 and self.length_ratio <= TIE


Races = dict[Mode, dict[Network, Race]]


def run(settings: Settings) -> Report:
    races = {m: {n: _race(n, m, settings) for n in large_networks(settings)} for m in MODES}
    plot(races).savefig(DOCS / PLOT if settings.for_the_record else io.BytesIO())
    small_note, small = _small_networks(settings)
    image = f"![Codelength against time for multifocal and Infomap, in four modes]({PLOT})"
    return Report("\n\n".join([_summary(races), image, small_note]), [_details(races), small])


def fill_cache(settings: Settings) -> None:
    """Compute the seeds that are never timed. This needs no quiet machine."""
    jobs = [(network, PAPER_MODE, range(1, 101)) for network in _paper_networks(settings)]
    by_size = sorted(large_networks(settings), key=lambda network: network.num_links)
    jobs += [(network, mode, range(2, 11)) for network in by_size for mode in MODES]
    for network, mode, seeds in jobs:
        log(f"{network.name}, {mode}")
        for seed in seeds:
            infomap_codelength(network, mode, seed)


def _codelengths(network: Network, mode: Mode, single: Comparison) -> list[float]:
    """Infomap's codelengths for the seeds 1 to 10, which are also its ten trials in one call."""
    known = [trial.codelength for trial in single.infomap[:10]]
    return known + [infomap_codelength(network, mode, seed) for seed in range(len(known) + 1, 11)]


def _race(network: Network, mode: Mode, settings: Settings) -> Race:
    """Find, by the clock alone, about the most trials that fit in one of Infomap's."""
    single = compare(network, mode, settings)
    bests = list(accumulate(_codelengths(network, mode, single), min))
    race = Race({1: single.ours[0]}, bests, mean(single.infomap).seconds)
    graph, first = network.to_igraph(), mean(single.ours).seconds
    # A short call shows what a further trial costs, and each later call corrects that.
    count = max(2, round(math.sqrt(single.speedup)))
    for _ in range(4):
        call = race.ours[count] = our_call(network, graph, mode, seed=1, num_trials=count)
        further = max(call.seconds - first, 0.1 * first) / (count - 1)
        count = min(1 + int((0.9 * race.allowed - first) / further), 4 * count)
        if count <= max(1, 1.3 * race.num_trials) or count in race.ours:
            break
    log(f"{network.name}, {mode}: {race.num_trials} trials fit")
    return race


def _summary(races: Races) -> str:
    rows = []
    for mode, by_network in races.items():
        lengths = [race.length_ratio for race in by_network.values()]
        wins = f"{sum(race.won for race in by_network.values())} of {len(lengths)}"
        rows.append((mode, wins, change(geometric_mean(lengths)), change(median(lengths))))
    return table(("mode", "networks where we match its best", "codelength, mean", "median"), rows)


def _details(races: Races) -> Detail:
    rows = [
        (network.name, mode, change(race.length_ratio), race.num_trials, int(race.won))
        for mode, by_network in races.items()
        for network, race in by_network.items()
    ]
    return Detail("best of ten", ("network", "mode", "codelength", "trials", "matched"), rows, 2)


def _paper_networks(settings: Settings) -> list[Network]:
    """The networks of the paper's Table 1, or sparse ones of their sizes where they are missing."""
    networks = all_networks(settings)
    found = [networks[name] for name in PAPER_NETWORKS if name in networks] or [
        replace(generators.geometric(size), name=f"geometric_{size}") for size in (200, 300, 3000)
    ]
    return found[:2] if settings.quick else found


def _small_networks(settings: Settings) -> tuple[str, Detail]:
    warm_up()
    rows, matched, costs = [], [], []
    for network in _paper_networks(settings):
        best = min(infomap_codelength(network, PAPER_MODE, seed) for seed in range(1, 101))
        twenty = partial(run_infomap, network, link_array(network), PAPER_MODE, 1, num_trials=20)
        allowed, graph = median_seconds(twenty, budget=1), network.to_igraph()
        calls = [our_call(network, graph, PAPER_MODE, seed=seed) for seed in range(SMALL_SEEDS)]
        matched.append([call.codelength <= best * TIE for call in calls])
        costs.append(mean(calls).seconds / allowed)
        lengths = (f"{best:.5f}", f"{calls[0].codelength:.5f}")
        hits = f"{sum(matched[-1])} of {SMALL_SEEDS}"
        rows.append(
            (network.name, *lengths, hits, duration(allowed), duration(mean(calls).seconds))
        )
    by_default = [hits[0] for hits in matched]
    header = ("network", "Infomap's best of 100", "our default seed", "our seeds that match")
    note = (
        f"A default call matches Infomap's best of 100 trials on {sum(by_default)} of {len(rows)} "
        f"small networks ({np.mean(matched):.0%} of calls over {SMALL_SEEDS} seeds), in at most "
        f"{factor(max(costs))} the time of twenty of its trials."
    )
    return note, Detail("small networks", (*header, "20 Infomap trials", "our call"), rows)


def plot(races: Races) -> Figure:
    """A panel for each mode: a thin line for each network, and a thick one for their median."""
    figure = Figure(figsize=(9, 6.5), layout="constrained")
    for axes, mode in zip(figure.subplots(2, 2, sharex=True).flat, MODES, strict=True):
        curves: dict[str, list[np.ndarray]] = {"multifocal": [], "Infomap": []}
        for race in races[mode].values():
            unit = np.array([race.allowed, race.infomap[-1]])
            ours = sorted(call[:2] for call in race.ours.values())
            infomap = [(n * race.allowed, bits) for n, bits in enumerate(race.infomap, 1)]
            curves["multifocal"].append((ours / unit - [0, 1]).T)
            curves["Infomap"].append((infomap / unit - [0, 1]).T)
        for (program, lines), colour in zip(curves.items(), ("#0072b2", "#d55e00"), strict=True):
            for line in lines:
                axes.plot(*line, ".-", color=colour, alpha=0.3, linewidth=0.8, markersize=3)
            first, last = np.median([line[0, [0, -1]] for line in lines], axis=0)
            times = np.geomspace(first, last, 30)
            middle = np.median([np.interp(times, *line) for line in lines], axis=0)
            axes.plot(times, middle, color=colour, linewidth=2.5, label=program)
        axes.axhline(0, color="0.6", linewidth=0.6, zorder=0)
        axes.set_xscale("log")
        axes.set_yscale("symlog", linthresh=0.001)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
        axes.set_title(str(mode).capitalize(), fontsize="medium")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=2)
    figure.supxlabel("Time, in Infomap trials", fontsize="medium")
    figure.supylabel("Codelength against Infomap's best of ten trials", fontsize="medium")
    return figure
