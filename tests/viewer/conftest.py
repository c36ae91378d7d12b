"""A real browser and a real JupyterLab, started once and only for the tests that ask."""

import matplotlib.pyplot as plt
import pytest
from playwright.sync_api import expect, sync_playwright
from support.pictures import require

from benchmarks.lab import CHROMIUM, Notebook, jupyter_lab, launch

# Only a test that fails waits this long.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
SETUP = "import networkx as nx, multifocal as mf; G = mf.examples.cliques_and_chain()"


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def browser():
    require("chromium", CHROMIUM)
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="module")
def open_notebook(browser, tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as address:
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        yield Notebook(page, address)
        page.close()


@pytest.fixture
def notebook(open_notebook):
    errors = []

    def note(error):
        errors.append(error)

    open_notebook.value(f"exec({SETUP!r})")  # each time, as a test may restart the kernel
    open_notebook.page.on("pageerror", note)
    yield open_notebook
    open_notebook.page.remove_listener("pageerror", note)
    open_notebook.clear()
    assert not errors


@pytest.fixture
def exported(browser, tmp_path):
    """Open a viewer's HTML file in a browser that is offline."""
    contexts, faults = [], []

    def open_export(viewer, script="", **options):
        path = tmp_path / "map.html"
        viewer.to_html(path)
        options = {"viewport": {"width": 900, "height": 800}} | options
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(script)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto(path.as_uri())
        page.locator("[data-drawn], .poster img[src]").first.wait_for()
        return page.locator(".multifocal-viewer")

    yield open_export
    for context in contexts:
        context.close()
    assert not faults
