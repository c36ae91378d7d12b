import math
from dataclasses import replace

import pytest

import multifocal as mf
from benchmarks import calls, comparison, generators, search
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


def test_every_large_network_is_compared_in_order_of_size(monkeypatch):
    large, small = generators.geometric(12_000), generators.geometric(300)
    sizes = {"a": generators.geometric(15_000), "b": small}
    named = {name: replace(sizes.get(name, large), name=name) for name in "fedcba"}
    monkeypatch.setattr(comparison, "all_networks", lambda settings: named)

    def names(settings):
        return "".join(network.name for network in comparison.large_networks(settings))

    assert names(Settings()) == "cdefa"
    assert names(Settings(quick=True)) == "cde"


def test_an_untimed_seed_counts_for_codelength_only():
    run = Comparison([Trial(1, 9), Trial(3, 9)], [Trial(20, 8), Trial(math.nan, 12)])
    assert (run.speedup, run.length_ratio) == (10, 0.9)


def test_one_outlying_network_moves_the_mean_codelength_but_not_the_median():
    runs = {
        generators.geometric(size): Comparison([Trial(1, bits)], [Trial(seconds, 10)])
        for size, seconds, bits in ((30, 2, 10), (40, 4, 10), (50, 8, 1.25))
    }
    assert search._rows({MODES[2]: runs}) == [
        ("two-level, damping 1", 3, "4.0×", "4.0×", "2.00×", "−50.00%", "+0.00%", "+0.00%")
    ]


def test_a_call_counts_on_the_networks_that_it_was_made_on():
    times = [{calls.ONE_TRIAL: (2, 1)}, {calls.ONE_TRIAL: (16, 2), calls.DEFAULT: (16, 4)}]
    assert calls._summary(times).splitlines()[2:] == [
        "| one trial on NetworkX | 2 | 4.0× | 5.0× | 2.00× |",
        "| the default call on NetworkX | 1 | 4.0× | 4.0× | 4.0× |",
    ]


def test_a_race_counts_the_most_trials_in_time_and_not_the_best_call():
    calls = {1: Trial(0.1, 9), 4: Trial(0.9, 10.1), 6: Trial(1.1, 8)}
    race = Race(calls, infomap=[11, 10], allowed=1)
    assert (race.num_trials, race.length_ratio, race.won) == (4, 1.01, False)
    assert replace(race, allowed=1.2).won
    assert not replace(race, allowed=0.05).won
