from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import page
from benchmarks.__main__ import SUITES
from benchmarks.harness import Detail, Report, Settings


@pytest.fixture
def copy(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "_provenance", lambda suite, settings: "Measured.")
    path = tmp_path / "performance.md"
    path.write_bytes(page.PAGE.read_bytes())
    return path


def test_only_the_suites_section_changes(copy):
    copy.write_text(f"Before\n<!-- begin a -->\n{'old ' * 99}\n<!-- end a -->\nAfter\n")
    page.write_report("a", Report("new"), Settings(), copy)
    assert copy.read_text() == "Before\n<!-- begin a -->\nnew Measured.\n<!-- end a -->\nAfter\n"


def test_a_page_without_the_markers_is_left_alone(copy):
    before = copy.read_bytes()
    with pytest.raises(ValueError, match="begin unknown"):
        page.write_report("unknown", Report("new"), Settings(), copy)
    assert copy.read_bytes() == before
    assert not copy.with_suffix(".csv").exists()


def test_suites_that_end_together_keep_each_others_sections(copy):
    def write(suite):
        for number in range(30):
            detail = Detail("runs", ("name", "number"), [("last", number)])
            page.write_report(suite, Report(f"{suite} run {number}.", [detail]), Settings(), copy)

    with ThreadPoolExecutor(len(SUITES)) as pool:
        list(pool.map(write, SUITES))
    text = copy.read_text(encoding="utf-8")
    assert [suite for suite in SUITES if f"{suite} run 29." not in text] == []
    rows = copy.with_suffix(".csv").read_text(encoding="utf-8").splitlines()[1:]
    assert rows == [f"{suite},runs,last,,number,29," for suite in sorted(SUITES)]


def test_details_go_to_the_csv_as_numbers_and_units(copy):
    header = ("network", "mode", "links", "time", "change", "blank", "outcome")
    row = ("`net`", "flat", 12_000, "9.85 ms", "−0.44%", "", "over 30 s")
    page.write_report("search", Report("", [Detail("t", header, [row], 2)]), Settings(), copy)
    assert copy.with_suffix(".csv").read_text(encoding="utf-8").splitlines() == [
        "suite,table,subject,setting,measure,value,unit",
        "search,t,net,flat,links,12000,",
        "search,t,net,flat,time,9.85,ms",
        "search,t,net,flat,change,-0.44,%",
        "search,t,net,flat,outcome,over 30 s,",
    ]
    assert "9.85" not in copy.read_text(encoding="utf-8")
