"""A viewer without its kernel: as a PNG, and as one HTML file."""

from __future__ import annotations

import base64
import io
import json
import warnings
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from multifocal.viewer.plotting.painter import Painter
from multifocal.viewer.scene.frame import Frame

BUNDLE = (files("multifocal.viewer") / "static" / "viewer.js").read_text("utf-8")
#: Of the state in an exported page. Each page carries the script that reads it.
FORMAT_VERSION = 1
PNG_DPI = 100

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline';
  img-src data: blob:">
<title>Flow map</title>
<style>:root {{ color-scheme: light dark }} body {{ margin: 16px; background: Canvas }}</style>
<div id="viewer"><noscript>This flow map needs JavaScript.</noscript></div>
<script id="state" type="application/json">{state}</script>
<script type="module">
import {{ renderOffline }} from "data:text/javascript;base64,{bundle}";
renderOffline(document.getElementById("viewer"), document.getElementById("state").textContent);
</script>
</html>
"""


def png_of(
    painter: Painter, frames: Sequence[Frame], titles: Sequence[str | None], dark: bool
) -> bytes:
    figure = Figure(dpi=PNG_DPI, facecolor="#16181d" if dark else "white")
    figure.set_layout_engine("none")
    canvas: Any = FigureCanvasAgg(figure)
    with warnings.catch_warnings():
        # The browser has fonts for scripts that matplotlib lacks, and it is what the user sees.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        painter.draw(painter.new_axes(figure, len(frames)), frames, titles)
        canvas.draw()
    # 256 colours look the same, and take a third of the room in a notebook.
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    small = image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    # The page's own colour must be exact, or the picture shows as a faint box.
    palette, paper = np.reshape(small.getpalette() or [], (-1, 3)), np.asarray(small)[0, 0]
    palette[paper] = np.asarray(canvas.buffer_rgba())[0, 0, :3]
    small.putpalette(palette.ravel().tolist())
    file = io.BytesIO()
    small.save(file, "png", compress_level=2)
    return file.getvalue()


def page_of(state: dict[str, Any]) -> str:
    """Return a page that shows a viewer's state, and needs nothing else."""
    text = json.dumps(
        {"format": FORMAT_VERSION, **state}, default=lambda data: {"base64": _base64(data)}
    )
    # Without a "<", no title can end the script element.
    return _PAGE.format(state=text.replace("<", "\\u003c"), bundle=_base64(BUNDLE.encode()))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
