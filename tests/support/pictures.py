"""Reading a viewer in the browser as its user does: by its pixels."""

import base64
import io
import os
import time

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image
from scipy import ndimage

HOSTILE_LABELS = ["</script>", "<img src=x onerror=window.hacked=1>", "$a_{$", "$$\\frac$$"]

#: Records the text that is drawn on any canvas.
RECORD_TEXT = """
globalThis.written = new Set();
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  written.add(text);
  return fillText.call(this, text, ...rest);
};
"""
AFTER_A_FRAME = """async (canvas) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return canvas.toDataURL();
}"""


def require(name, path):
    if path is None:
        reason = f"there is no `{name}` on the PATH to run the viewer in"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def pixels(viewer, panel=0, layer=0):
    """Rows of RGBA. Layer 0 has the nodes and links, and layer 1 what is drawn over them."""
    canvas = viewer.locator(".stage").nth(panel).locator("canvas").nth(layer)
    return decoded(canvas.evaluate(AFTER_A_FRAME))


def decoded(text):
    """A PNG in base 64, bare or as a data URL."""
    png = base64.b64decode(text.rpartition(",")[2])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA")).astype(int)


def coloured(picture, colour):
    return (np.abs(picture[..., :3] - 255 * np.array(to_rgb(colour))) < 3).all(axis=-1)


def discs(viewer, colour, panel=0):
    """The centres of the discs of a colour, from left to right."""
    return spots(pixels(viewer, panel), colour)


def spots(picture, colour):
    regions, count = ndimage.label(ndimage.binary_erosion(coloured(picture, colour)))
    centres = ndimage.center_of_mass(regions > 0, regions, range(1, count + 1))
    return sorted(({"x": x, "y": y} for y, x in centres), key=lambda centre: centre["x"])


def thickness(picture, x):
    """How much of a column is inked, in pixels of its darkest colour."""
    ink = 255 - picture[:, round(x), 0]
    return ink.sum() / ink.max()


def tooltip_at(viewer, position):
    viewer.locator(".stage").hover(position=position)
    pixels(viewer)
    return viewer.get_by_role("tooltip").locator("*").all_text_contents()


def drag(viewer, points, panel=0):
    box, mouse = viewer.locator(".stage").nth(panel).bounding_box(), viewer.page.mouse
    mouse.move(box["x"] + points[0][0], box["y"] + points[0][1])
    mouse.down()
    for x, y in points[1:]:
        mouse.move(box["x"] + x, box["y"] + y)
    mouse.up()


def eventually(read, expected, seconds=60):
    deadline = time.monotonic() + seconds
    while (value := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert value == expected
