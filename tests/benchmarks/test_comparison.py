import math
from dataclasses import replace

import pytest

import multifocal as mf
from benchmarks import comparison, generators, search
from benchmarks.budget import PAPER_MODE, Race
from benchmarks.cache import Trial, infomap_trial
from benchmarks.comparison import MODES, Comparison
from benchmarks.harness import Settings
from benchmarks.reference import link_array, paths, run_infomap


@pytest.mark.parametrize("mode", [*MODES, PAPER_MODE], ids=str)
@pytest.mark.parametrize(
    "network",
    [generators.geometric(1000), generators.directed(2000), generators.bipartite(8000)],
    ids=lambda network: network.kind,
)
def test_infomap_runs_our_model(network, mode):
    trial = infomap_trial.func(network, mode, seed=1)
    assert trial.rescored == pytest.approx(trial.codelength, abs=1e-8)


def test_infomap_takes_our_markov_time():
    network = generators.geometric(1000)
    result = run_infomap(network, link_array(network), PAPER_MODE, 1, markov_time=2)
    ours = mf.codelength(network.to_igraph(), paths(network, result), damping=0, markov_time=2)
    assert ours == pytest.approx(result.codelength, abs=1e-8)


def test_infomaps_seeds_are_the_trials_of_one_call():
    network = generators.geometric(1000)
    arguments = (network, link_array(network), MODES[0])
    seeds = [run_infomap(*arguments, seed).codelength for seed in (1, 2, 3)]
    assert list(run_infomap(*arguments, 1, num_trials=3).codelengths) == pytest.approx(seeds)


def test_every_third_large_network_is_held_out_and_tuning_never_sees_it(monkeypatch):
    large, small = generators.geometric(12_000), generators.geometric(300)
    named = {name: replace(small if name == "b" else large, name=name) for name in "gfedcba"}
    monkeypatch.setattr(comparison, "all_networks", lambda settings: named)

    def names(settings):
        groups = comparison.groups(settings)
        return {group: "".join(net.name for net in groups[group]) for group in groups}

    assert names(Settings()) == {"tuning": "adeg", "held out": "cf"}
    assert names(Settings(tuning=True)) == {"tuning": "adeg"}
    assert names(Settings(quick=True)) == {"tuning": "ade"}


def test_an_untimed_seed_counts_for_codelength_only():
    run = Comparison([Trial(1, 9), Trial(3, 9)], [Trial(20, 8), Trial(math.nan, 12)])
    assert (run.speedup, run.length_ratio) == (10, 0.9)


def test_one_bad_network_in_one_mode_misses_the_targets_for_every_network():
    good = Comparison([Trial(1, 9)], [Trial(100, 10)])
    first, second = generators.geometric(30), generators.directed(80)
    results = {mode: {first: good, second: good} for mode in MODES}
    assert "**no**" not in search._targets(results)
    results[MODES[2]][second] = Comparison([Trial(1, 10.1)], [Trial(2, 10)])
    assert [row for row in search._targets(results).splitlines() if "**no**" in row] == [
        "| 3× on every network | 2.00× (directed, two-level, damping 1) | **no** |",
        "| nowhere over 0.5% longer | +1.00% (directed, two-level, damping 1) | **no** |",
    ]


def test_a_race_counts_the_most_trials_in_time_and_not_the_best_call():
    calls = {1: Trial(0.1, 9), 4: Trial(0.9, 10.1), 6: Trial(1.1, 8)}
    race = Race(calls, infomap=[11, 10], allowed=1)
    assert (race.num_trials, race.length_ratio, race.won) == (4, 1.01, False)
    assert replace(race, allowed=1.2).won
    assert not replace(race, allowed=0.05).won
