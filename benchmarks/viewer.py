"""The viewer beside ipysigma in one JupyterLab, and the layout beside the search."""

import statistics
import tempfile
from importlib.metadata import version
from pathlib import Path

from playwright.sync_api import sync_playwright

import multifocal as mf
from benchmarks import generators
from benchmarks.harness import Detail, Report, Settings, duration, factor, log, table, timed
from benchmarks.lab import Notebook, jupyter_lab, launch
from multifocal.viewer.layout import layout
from multifocal.viewer.widget.export import BUNDLE

# Both are watched alike: bytes on the kernel's socket, and the end of the first WebGL frame.
WATCH = """
globalThis.watched = { bytes: 0, drawnAt: null, contexts: new Set() };
globalThis.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => {
      watched.bytes += data.byteLength ?? data.length;
    });
  }
};
for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced"]) {
    const draw = prototype[name];
    prototype[name] = function (...options) {
      if (!watched.contexts.size) queueMicrotask(() => {
        // Reading a pixel waits until the drawing is done.
        for (const gl of watched.contexts) {
          gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        }
        watched.drawnAt = Date.now() / 1000;
      });
      watched.contexts.add(this);
      return draw.apply(this, options);
    };
  }
}
"""
SETUP = f"""
import gc, sys, time
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import ipysigma, multifocal as mf, multifocal.viewer
from benchmarks import generators
from multifocal.viewer.layout import layout
"""
GRAPH = """
G = generators.lfr({num_links}).to_networkx()
result = mf.community_vmt(G, attribute=None, progress=False)
points = layout(result.found.problem.network, [result.found.community]).tolist()
pos = dict(enumerate(points))
sigma_pos = {{node: {{"x": x, "y": y}} for node, (x, y) in pos.items()}}
colours = result.to_dict()
gc.freeze()
"""
CALLS = {
    "ours": "mf.view(result, pos=pos, height=500)",
    "every link": "mf.view(result, pos=pos, height=500, modules=False)",
    "ipysigma": "ipysigma.Sigma(G, layout=sigma_pos, node_color=colours, height=500)",
}
SECONDS_TO_DRAW = 600


def run(settings: Settings) -> Report:
    sizes = (1_000, 100_000) if settings.quick else (1_000, 100_000, 1_000_000)
    frames = _first_frames(sizes)
    note, layouts = _layouts(10_000 if settings.quick else 100_000)
    return Report(f"{frames}\n\n{note} The script is {_bytes(len(BUNDLE.encode()))}.", [layouts])


def _first_frames(sizes: tuple[int, ...]) -> str:
    rows = []
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter_lab(Path(folder)) as address,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.add_init_script(WATCH)
        notebook = Notebook(page, address)
        notebook.run(SETUP)
        for num_links in sizes:
            log(f"viewer: {num_links:,} links")
            notebook.run(GRAPH.format(num_links=num_links))
            if num_links == sizes[0]:
                cold = {name: _measure(notebook, CALLS[name], 1) for name in ("ours", "ipysigma")}
                rows.append(_row(f"{num_links:,}, first on the page", cold))
            repeats = 7 if num_links <= 1_000 else 1
            figures = {name: _measure(notebook, call, repeats) for name, call in CALLS.items()}
            rows.append(_row(f"{num_links:,}", figures))
        intro = (
            f"From the call to the first drawn frame, beside ipysigma {version('ipysigma')}, in "
            f"JupyterLab {version('jupyterlab')} and headless Chromium {browser.version}. Both get "
            "the same LFR graph, communities and positions. Our bytes include the script and the "
            "static picture, which is drawn while the browser is at work. A large network "
            "starts as a map of modules; `modules=False` draws every link, as ipysigma does."
        )
    header = ("links", "ours", "every link", "ipysigma", "our bytes", "ipysigma's bytes")
    return f"{intro}\n\n{table(header, rows)}"


def _measure(notebook: Notebook, call: str, repeats: int) -> tuple[float, int]:
    """The median seconds to the first frame, and the bytes that the kernel sent."""
    page, times = notebook.page, []
    for _ in range(repeats):
        page.evaluate("watched = { bytes: 0, drawnAt: null, contexts: new Set() }")
        notebook.run(f"started = time.time(); widget = {call}; widget")
        page.wait_for_function("watched.drawnAt", timeout=1000 * SECONDS_TO_DRAW, polling=100)
        drawn_at, size = page.evaluate("[watched.drawnAt, watched.bytes]")
        times.append(drawn_at - notebook.value("started"))
        notebook.run("widget.close()")
        notebook.clear()
        page.wait_for_timeout(500)
    return statistics.median(times), size


def _row(name: str, figures: dict[str, tuple[float, int]]) -> list[str]:
    times = [duration(figures[call][0]) if call in figures else "" for call in CALLS]
    return [name, *times, _bytes(figures["ours"][1]), _bytes(figures["ipysigma"][1])]


def _layouts(num_nodes: int) -> tuple[str, Detail]:
    rows, ratios = [], []
    for generate, links_per_node in (
        (generators.lfr, 10),
        (generators.power_law, 5),
        (generators.geometric, 3),
    ):
        log(f"viewer: the layout of {generate.__name__}")
        network = generate(links_per_node * num_nodes)
        graph = network.to_igraph()
        search, result = timed(lambda graph=graph: mf.community_vmt(graph, progress=False))
        seconds, _ = timed(lambda r=result: layout(r.found.problem.network, [r.found.community]))
        ratios.append(seconds / search)
        sizes = network.num_nodes, network.num_links
        rows.append((network.name, *sizes, duration(search), duration(seconds), factor(ratios[-1])))
    header = ("network", "nodes", "links", "search", "layout", "ratio")
    note = f"Laying out {num_nodes:,} nodes takes at most {factor(max(ratios))} the search's time."
    return note, Detail("layout", header, rows)


def _bytes(size: int) -> str:
    return f"{size / 1e6:.3g} MB" if size >= 999_500 else f"{size / 1e3:.0f} kB"
