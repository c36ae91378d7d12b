"""A viewer without its kernel: as a PNG, and as one HTML file."""

from __future__ import annotations

import base64
import html
import io
import json
import math
import warnings
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from multifocal.results.building import scored
from multifocal.results.communities import Communities

BUNDLE = (files("multifocal.viewer") / "static" / "viewer.js").read_text("utf-8")
#: Of the state in an exported page. Each page carries the script that reads it.
FORMAT_VERSION = 1
PNG_DPI = 100
#: Of the time slider, as in js/src/settings.ts.
STEPS_PER_DOUBLING = 12

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline';
  img-src data: blob:">
<title>{title}</title>
<style>:root {{ color-scheme: light dark }} body {{ margin: 16px; background: Canvas }}</style>
<div id="viewer"><noscript>This flow map needs JavaScript.</noscript></div>
<script id="state" type="application/json">{state}</script>
<script type="module">
import {{ renderOffline }} from "data:text/javascript;base64,{bundle}";
renderOffline(document.getElementById("viewer"), document.getElementById("state").textContent);
</script>
</html>
"""


def png_of(draw: Callable[[Figure], object], dark: bool) -> bytes:
    figure = Figure(dpi=PNG_DPI, facecolor="#16181d" if dark else "white")
    figure.set_layout_engine("none")
    canvas: Any = FigureCanvasAgg(figure)
    with warnings.catch_warnings():
        # The browser has fonts for scripts that matplotlib lacks, and it is what the user sees.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        draw(figure)
        canvas.draw()
    return compact_png(Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()))


def compact_png(image: Image.Image) -> bytes:
    """256 colours look the same, and take a third of the room in a notebook."""
    image = image.convert("RGB")
    small = image.quantize(method=Image.Quantize.FASTOCTREE)
    # The page's own colour must be exact, or the picture shows as a faint box.
    palette = np.reshape(small.getpalette() or [], (-1, 3))
    palette[np.asarray(small)[0, 0]] = image.getpixel((0, 0))
    small.putpalette(palette.ravel().tolist())
    file = io.BytesIO()
    small.save(file, "png", compress_level=2)
    return file.getvalue()


def codelengths_by_time(result: Communities) -> list[tuple[float, float]]:
    """Score a partition at each time that the slider can reach, as a page has no model to do so."""
    found, doubling = result.found, STEPS_PER_DOUBLING
    own = round(math.log2(result.markov_time) * doubling)
    steps = range(min(-2 * doubling, own - doubling), max(4 * doubling, own + doubling) + 1)
    times = [float(f"{2 ** (step / doubling):.3g}") for step in steps]
    tasks = (replace(found.task, markov_time=time) for time in times)
    return [
        (task.markov_time, scored(found.problem, found.tree, task, -1).codelength) for task in tasks
    ]


def page_of(state: dict[str, Any], title: str) -> str:
    """Return a page that shows a viewer's state, and needs nothing else."""
    text = json.dumps(
        {"format": FORMAT_VERSION, **state}, default=lambda data: {"base64": _base64(data)}
    )
    # Without a "<", no title can end the script element.
    return _PAGE.format(
        title=html.escape(title),
        state=text.replace("<", "\\u003c"),
        bundle=_base64(BUNDLE.encode()),
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
