from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import page
from benchmarks.__main__ import SUITES
from benchmarks.harness import Settings


@pytest.fixture
def copy(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "_provenance", lambda suite, settings: "Measured.")
    path = tmp_path / "performance.md"
    path.write_bytes(page.PAGE.read_bytes())
    return path


def test_only_the_suites_section_changes(copy):
    copy.write_text(f"Before\n<!-- begin a -->\n{'old ' * 99}\n<!-- end a -->\nAfter\n")
    page.write_section("a", "new", Settings(), copy)
    assert (
        copy.read_text()
        == "Before\n<!-- begin a -->\n\nnew\n\nMeasured.\n\n<!-- end a -->\nAfter\n"
    )


def test_a_page_without_the_markers_is_left_alone(copy):
    before = copy.read_bytes()
    with pytest.raises(ValueError, match="begin unknown"):
        page.write_section("unknown", "new", Settings(), copy)
    assert copy.read_bytes() == before


def test_suites_that_end_together_keep_each_others_sections(copy):
    def write(suite):
        for number in range(30):
            page.write_section(suite, f"{suite} run {number}.", Settings(), copy)

    with ThreadPoolExecutor(len(SUITES)) as pool:
        list(pool.map(write, SUITES))
    text = copy.read_text(encoding="utf-8")
    assert [suite for suite in SUITES if f"{suite} run 29." not in text] == []
