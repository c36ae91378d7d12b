import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import dask
import joblib
import networkx as nx
import psutil
import pytest
from distributed import Client, LocalCluster
from support import jobs

import multifocal as mf
from multifocal.workers.runner import Runner

PATIENCE = 120  # seconds; it only keeps a failing test from hanging


@pytest.fixture(scope="module", autouse=True)
def no_idle_workers_afterwards():
    yield
    joblib.externals.loky.get_reusable_executor().shutdown(kill_workers=True)


@pytest.fixture(scope="module")
def client():
    with (
        # Otherwise the cluster gives up on a killed worker that is slow to restart.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False, "allowed_failures": 1},
            silence_logs=60,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["loky", "threading", "multiprocessing", "dask"])
def two_workers(request):
    if request.param == "dask":
        request.getfixturevalue("client").wait_for_workers(2, PATIENCE)
    with joblib.parallel_config(backend=request.param, n_jobs=2):
        yield request.param


def run(job, shared, items, **options):
    with Runner(**options) as runner:
        return list(runner.run(job, shared, items))


def until(condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)


def every_analysis(**options):
    G = nx.les_miserables_graph()
    scales = mf.sweep(G, [0.3, 1, 3], num_trials=3, **options)
    plain = mf.significance(G, 12, hierarchical=True, damping=0, **options)
    noisy = mf.significance(G, 12, resample=True, **options)
    toy = mf.examples.cliques_and_chain()
    results = [
        *scales,
        scales.closest(len(scales[1]) + 2, **options),
        plain.best,
        noisy.best,
        mf.community_vmt(G, num_trials=6, **options),
    ]
    return (
        [(result.paths, result.codelength) for result in results],
        [(found.runs.tolist(), found.cores, found.support.tolist()) for found in (plain, noisy)],
        scales.agreement.tolist(),
        mf.limits(toy, "planted_path", num_trials=2, **options),
    )


@pytest.fixture(scope="module")
def without_workers():
    return every_analysis(n_jobs=1)


def test_results_are_identical_on_every_backend(two_workers, without_workers):
    assert every_analysis() == without_workers


def test_results_are_identical_for_any_number_of_workers(without_workers):
    assert every_analysis(n_jobs=3) == without_workers


def test_results_come_in_order(two_workers):
    assert run(jobs.power, 2, range(50)) == [2**exponent for exponent in range(50)]


def test_without_workers_nothing_is_copied():
    assert set(run(jobs.whereabouts, jobs.Traced(), range(3))) == {(os.getpid(), "original")}


def test_each_worker_unpacks_the_data_once_for_all_phases(two_workers):
    phases = 1 if two_workers == "threading" else 3  # joblib starts new threads for each
    shared, seen = jobs.Traced(), set()
    with Runner() as runner:
        for _ in range(phases):
            seen.update(runner.run(jobs.whereabouts, shared, range(20)))
    processes, marks = map(set, zip(*seen, strict=True))
    assert "original" not in marks
    assert len(marks) <= 2
    assert (os.getpid() in processes) == (two_workers == "threading")


def test_a_cluster_is_sent_the_data_once_for_all_phases(client, monkeypatch):
    sent, scatter = [], client.scatter
    monkeypatch.setattr(client, "scatter", lambda *a, **k: sent.append(a) or scatter(*a, **k))
    shared = jobs.Traced()
    with joblib.parallel_config(backend="dask"), Runner() as runner:
        for _ in range(3):
            list(runner.run(jobs.whereabouts, shared, range(6)))
    assert len(sent) == 1


def test_workers_never_get_the_graph():
    class Label:
        def __reduce__(self):
            raise pickle.PicklingError("a label was sent")

    G = nx.relabel_nodes(nx.barbell_graph(4, 0), lambda node: Label())
    assert len(mf.significance(G, 4, n_jobs=2).cores) == 2
    assert len(mf.significance(G, 4, resample=True, n_jobs=2).cores) == 2
    assert len(mf.sweep(G, [1, 2], n_jobs=2)) == 2


def test_an_error_in_a_job_reaches_the_caller(two_workers):
    with pytest.raises(ZeroDivisionError, match="item 5"):
        run(jobs.fail_at, 5, range(10))


@pytest.mark.parametrize("two_workers", ["loky", "multiprocessing", "dask"], indirect=True)
def test_a_dying_worker_gives_a_clear_error_and_the_next_call_works(two_workers, request):
    with pytest.raises(RuntimeError, match="A worker died"):
        run(jobs.die_at, 5, range(10))
    if two_workers == "dask":  # joblib gives the workers only 10 s to restart
        request.getfixturevalue("client").wait_for_workers(2, PATIENCE)
    assert run(jobs.power, 3, range(4)) == [1, 3, 9, 27]


def test_a_cluster_makes_up_for_one_lost_worker(client, tmp_path):
    client.wait_for_workers(2, PATIENCE)
    with joblib.parallel_config(backend="dask"):
        assert run(jobs.die_once, tmp_path / "died", range(10)) == list(range(10))
    assert (tmp_path / "died").exists()


INTERRUPTED = """
import signal, sys
from multifocal.workers.runner import Runner
from support import jobs

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with Runner(2) as runner:
        list(runner.run(jobs.wait_for_release, sys.argv[1], range(100)))
except KeyboardInterrupt:
    print("interrupted", flush=True)
    sys.stdin.read()  # as a notebook's kernel lives on
"""


def test_ctrl_c_leaves_no_worker(tmp_path):
    def workers():
        return {int(text) for path in tmp_path.iterdir() if (text := path.read_text())}

    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED, tmp_path],
        cwd=Path(__file__).parents[1],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as caller:
        try:
            until(lambda: len(workers()) == 2)
            caller.send_signal(signal.SIGINT)
            assert caller.stdout.readline() == "interrupted\n"
            assert not [pid for pid in workers() if psutil.pid_exists(pid)]
        finally:
            (tmp_path / "release").touch()


def test_ctrl_c_takes_the_queued_work_off_a_cluster(client, tmp_path):
    def interrupt():
        try:
            until(lambda: len(list(tmp_path.iterdir())) == 2)
        finally:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    client.wait_for_workers(2, PATIENCE)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with joblib.parallel_config(backend="dask"), pytest.raises(KeyboardInterrupt):
            run(jobs.wait_for_release, tmp_path, range(100))
        until(lambda: not any(client.processing().values()))
    finally:
        signal.signal(signal.SIGINT, previous)
        (tmp_path / "release").touch()
    assert len(list(tmp_path.glob("started-*"))) == 2


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_one_bar_serves_all_phases(n_jobs, monkeypatch, capsys):
    import tqdm.auto

    bars, make = [], tqdm.auto.tqdm
    monkeypatch.setattr(tqdm.auto, "tqdm", lambda **k: bars.append(make(**k)) or bars[-1])
    monkeypatch.setattr("multifocal.workers.progress.SECONDS_BETWEEN_DRAWS", 0.0001)
    mf.significance(nx.karate_club_graph(), 7, resample=True, n_jobs=n_jobs, progress=True)
    assert len(bars) == 1
    assert "Resampling" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("progress", "wait", "shown"), [(None, 1e9, False), (None, 0, True), (False, 0, False)]
)
def test_the_bar_waits_until_a_call_is_slow(progress, wait, shown, monkeypatch, capsys):
    monkeypatch.setattr("multifocal.workers.progress.SECONDS_BEFORE_BAR", wait)
    run(jobs.power, 2, range(5), progress=progress)
    assert ("0/5" in capsys.readouterr().err) == shown


@pytest.mark.parametrize(
    "options", [{"n_jobs": 0}, {"n_jobs": 1.5}, {"n_jobs": "2"}, {"progress": "yes"}]
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Runner(**options)


def test_workers_under_a_config_without_memory_maps():
    graph = nx.ring_of_cliques(6, 4)
    with joblib.parallel_config(mmap_mode=None):
        result = mf.community_vmt(graph, num_trials=2, n_jobs=2)
    assert result.paths == mf.community_vmt(graph, num_trials=2).paths


def test_a_bar_with_nowhere_to_go(monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert len(mf.community_vmt(nx.ring_of_cliques(6, 4), progress=True)) == 6
