from playwright.sync_api import expect

from benchmarks.lab import serving

APP = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    import multifocal as mf
    viewer = mo.ui.anywidget(mf.view(mf.examples.cliques_and_chain()))
    viewer
    return mo, viewer

@app.cell
def _(mo, viewer):
    mo.md(f"Python has {len(viewer.result)} communities and {sorted(viewer.selected)}")
"""


def test_controls_and_selection_reach_other_cells(browser, tmp_path):
    (tmp_path / "app.py").write_text(APP)
    command = ["marimo", "run", "app.py", "--headless", "--host=127.0.0.1"]
    with serving(command, tmp_path, MARIMO_SKIP_UPDATE_CHECK="1") as address:
        page = browser.new_page()
        page.goto(address)
        expect(page.locator("[data-drawn]")).to_be_visible()
        page.get_by_role("button", name="Community 0:").click()
        expect(page.get_by_text("Python has 3 communities and [0, 1, 2, 3, 4]")).to_be_visible()
        page.get_by_role("switch", name="Variable time").uncheck()
        expect(page.get_by_text("4 communities, 3.341 bits")).to_be_visible()
        expect(page.get_by_text("Python has 4 communities")).to_be_visible()
        page.close()
