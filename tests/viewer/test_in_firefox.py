"""The exported page in Firefox."""

import shutil
from contextlib import ExitStack
from subprocess import PIPE, Popen

import networkx as nx
import pytest
from support.maps import squares, streets
from support.pictures import AFTER_A_FRAME, coloured, decoded, eventually, require, spots

import multifocal as mf
from benchmarks.lab import free_port
from multifocal.viewer.scene.palette import PALETTE

# It needs telnetlib, which Python 3.13 dropped.
marionette = pytest.importorskip("marionette_driver.marionette")
Keys = pytest.importorskip("marionette_driver.keys").Keys

BLUE, ORANGE = PALETTE[:2]
FIND = (
    'return document.querySelector(".multifocal-viewer")?.shadowRoot?.querySelector(arguments[0])'
)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Playwright drives only its own build, so the system's goes through Mozilla's Marionette."""
    path, xvfb = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("Xvfb")
    require("firefox", path)
    require("Xvfb", xvfb)  # without a screen, Firefox has no WebGL
    folder = tmp_path_factory.mktemp("firefox")
    with ExitStack() as stack:
        screen = stack.enter_context(Popen([xvfb, "-displayfd", "1"], stdout=PIPE, text=True))
        stack.callback(screen.terminate)
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        firefox = marionette.Marionette(
            bin=path,
            port=free_port(),
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
            prefs={"webgl.force-enabled": True},
        )
        stack.callback(firefox.cleanup)
        firefox.start_session()
        yield firefox


class Page:
    def __init__(self, firefox, path):
        self.firefox = firefox
        firefox.navigate(path.as_uri())
        eventually(lambda: self.find("[data-drawn]") is not None, True)

    def find(self, selector):
        return self.firefox.execute_script(FIND, [selector])

    def pixels(self):
        script = f"({AFTER_A_FRAME})(arguments[0]).then(arguments[1])"
        return decoded(self.firefox.execute_async_script(script, [self.find("canvas")]))

    def tooltip_at(self, spot, pointer="mouse"):
        box = self.find(".stage").rect
        actions = self.firefox.actions.sequence("pointer", pointer, {"pointerType": pointer})
        actions.pointer_move(round(box["x"] + spot["x"]), round(box["y"] + spot["y"]))
        (actions.click() if pointer == "touch" else actions).perform()
        eventually(lambda: self.find(".tooltip").get_property("hidden"), False)
        return self.find(".tooltip").get_property("textContent")


@pytest.fixture
def opened(firefox, tmp_path):
    def open_export(viewer):
        viewer.to_html(tmp_path / "map.html")
        return Page(firefox, tmp_path / "map.html")

    return open_export


def test_the_slider_the_search_and_the_tooltip(opened):
    sweep = mf.sweep(mf.examples.cliques_and_chain(), markov_times=[1, 2], variable=False)
    page = opened(mf.view(sweep))
    page.find("[type=range]").send_keys(Keys.END)
    eventually(lambda: page.find(".status").text, "2 communities, 3.906 bits")
    colour = max(PALETTE[:4], key=lambda colour: len(spots(page.pixels(), colour)))
    assert len(spots(page.pixels(), colour)) == 10
    page.find("[type=search]").send_keys("13" + Keys.ENTER)
    (lit,) = (spot for colour in PALETTE[:4] for spot in spots(page.pixels(), colour))
    assert page.tooltip_at(lit).startswith("13community1flow3.13%")


def test_regions_under_a_finger_and_streets(opened):
    page = opened(mf.view(nx.barbell_graph(3, 0), regions=squares(range(6)), label=False))
    assert page.tooltip_at(spots(page.pixels(), ORANGE)[0], "touch").startswith("3community1")
    assert coloured(opened(mf.view(streets())).pixels(), BLUE).any(axis=1).mean() > 0.7
