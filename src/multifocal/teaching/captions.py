"""Coloured text in a fixed-width font, as HTML and in a static picture."""

import html
import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.image import imread

from multifocal.viewer.scene.labels import drawable

_PANEL_INCHES = 5.6
_LINE_INCHES = 0.21
_FONT_POINTS = 9
_CHARACTERS_PER_LINE = 70
_MOST_LINES = 30
# A paragraph of more than three lines scrolls, and shows its end.
_SCROLLING = "max-height: 4.8em; overflow-y: auto; display: flex; flex-direction: column-reverse"


class Word(NamedTuple):
    """Text that is never broken across lines. A marked word is white on its colour."""

    text: str
    colour: str | None = None
    marked: bool = False


#: Paragraphs of words.
Caption = list[list[Word]]


def plain(text: str) -> list[Word]:
    return [Word(word) for word in drawable(text).split()]


def as_html(caption: Caption) -> str:
    paragraphs = (
        f'<div style="{_SCROLLING}"><div>{" ".join(map(_word_html, words))}</div></div>'
        for words in caption
    )
    return f'<div style="font: 13px/1.6 monospace; padding: 4px">{"".join(paragraphs)}</div>'


def captioned_png(pictures: Sequence[bytes], captions: Sequence[Caption]) -> bytes:
    """Put pictures side by side, each above its caption."""
    images = [imread(io.BytesIO(picture)) for picture in pictures]
    texts = [_lines(caption) for caption in captions]
    rows = max(map(len, texts))
    heights = [_PANEL_INCHES * max(len(image) / image.shape[1] for image in images)]
    heights.append(_LINE_INCHES * (rows + 0.5))
    figure = Figure(figsize=(_PANEL_INCHES * len(images), sum(heights)))
    figure.set_layout_engine("none")
    margins = {"left": 0, "right": 1, "bottom": 0, "top": 1, "wspace": 0, "hspace": 0}
    axes = figure.subplots(
        2, len(images), squeeze=False, height_ratios=heights, gridspec_kw=margins
    )
    for (above, below), image, lines in zip(axes.T, images, texts, strict=True):
        above.imshow(image)
        below.set(xlim=(-2, _CHARACTERS_PER_LINE + 2), ylim=(rows - 0.5, -1))
        for row, line in enumerate(lines):
            starts = np.cumsum([0, *(len(word.text) + 1 for word in line)])
            for start, (text, colour, marked) in zip(starts, line, strict=False):
                box = {"facecolor": colour, "linewidth": 0, "pad": 1} if marked else None
                ink = "white" if marked else colour or "black"
                style = {"family": "monospace", "size": _FONT_POINTS, "parse_math": False}
                below.text(start, row, text, color=ink, bbox=box, **style)
    for ax in axes.flat:
        ax.set_axis_off()
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=100, facecolor="white")
    return png.getvalue()


def _word_html(word: Word) -> str:
    text = html.escape(word.text)
    if word.colour is None:
        return text
    marked = f"color: white; background: {word.colour}; padding: 0 2px; border-radius: 2px"
    style = marked if word.marked else f"color: {word.colour}"
    return f'<span style="{style}; white-space: nowrap">{text}</span>'


def _lines(caption: Caption) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for paragraph in caption:
        room = -1
        for word in paragraph:
            if len(word.text) > room:
                lines.append([])
                room = _CHARACTERS_PER_LINE
            lines[-1].append(word)
            room -= len(word.text) + 1
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], plain("…")]
