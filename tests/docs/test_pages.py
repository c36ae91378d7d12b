import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from markdown_it import MarkdownIt

import multifocal as mf

ROOT = Path(__file__).parents[2]


def examples_in(page):
    """A page's Python blocks, padded so that a traceback gives the page's own line numbers."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return ["\n" * (each.map[0] + 1) + each.content for each in tokens if each.info == "python"]


PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if examples_in(page)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_its_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples_in(page):
        exec(compile(example, page, "exec"), names)
    plt.close("all")
    assert names["mf"] is mf


def test_the_pages_with_examples_are_found():
    assert {"README", "index", "getting-started"} <= {page.stem for page in PAGES}


def test_the_reference_lists_every_public_name():
    public = set(mf.__all__)
    for part in ("datasets", "examples", "teaching"):
        public.remove(part)
        public |= {f"{part}.{name}" for name in getattr(mf, part).__all__}
    page = (ROOT / "docs" / "api.rst").read_text("utf-8")
    listed = re.findall(r"^(?:   |\.\. data:: )([\w.]+)$", page, re.MULTILINE)
    assert public - set(listed) == set()


def test_the_links_in_the_readme_lead_to_files():
    targets = re.findall(r"\]\((?!https:)([^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    assert "docs/getting-started.md" in targets
    assert [target for target in targets if not (ROOT / target).exists()] == []


def test_the_changelog_starts_with_this_version():
    versions = re.findall(r"^## (\d\S*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert versions[0] == mf.__version__
