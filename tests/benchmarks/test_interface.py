import re

import multifocal as mf
from benchmarks import generators, interface
from benchmarks.overheads import lines_run


def test_every_public_function_is_timed():
    timed = re.findall(r"mf\.(\w+)", " ".join(interface.CALLS))
    assert set(mf.__all__) - set(timed) == {
        "COMPILED",
        "Communities",
        "Flow",
        "datasets",
        "examples",
    }


def test_a_broken_or_endless_call_is_reported_and_the_rest_still_run(monkeypatch):
    monkeypatch.setattr(interface, "TIME_LIMIT", 0.5)
    calls = ("size = G.shape[0]", "1 / 0", "while True: pass", "assert size == 100")
    outcomes = interface.time_calls(generators.lfr(1000), "matrix", calls).values()
    assert list(map(type, outcomes)) == [float, ZeroDivisionError, TimeoutError, float]


def test_counting_lines_tells_a_python_loop_from_a_librarys():
    assert lines_run(lambda: sum(number for number in range(1000))) >= 1000
    assert lines_run(lambda: sum(range(1000))) == 1
