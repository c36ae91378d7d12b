"""The colours that a picture may use: our own, or any of matplotlib's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Colormap, ListedColormap, to_hex, to_rgb, to_rgba_array

Colours: TypeAlias = str | Colormap | Sequence[Any] | None

# From Okabe and Ito's and Paul Tol's palettes for colour-blind readers: those that show on both
# white and black.
_STRONG = (
    "#0077bb",
    "#ee7733",
    "#009988",
    "#aa4499",
    "#ddaa33",
    "#56b4e9",
    "#cc3311",
    "#999933",
    "#7766cc",
    "#ee8899",
)
_PALE = tuple(to_hex(0.6 * np.array(to_rgb(colour)) + 0.4) for colour in _STRONG)
#: For nodes without links.
NEUTRAL = "#a0a4ab"
PALETTE = (*_STRONG, *_PALE, NEUTRAL)
#: From low numbers, such as short local Markov times, to high ones.
TIME_RAMP = ("#4a4fb5", "#8f3fb0", "#cc4778", "#f0804e", "#f2b705")
GREY = "#8a8f98"
NO_VALUE = "#d0d3d8"
#: Links are blended with the page, or their nodes would drown where they pile up.
TINT_INSIDE, TINT_BETWEEN = 0.25, 0.4
LINK_OPACITY = 0.85

#: A colour map of more colours than this is a gradient.
_MOST_DISTINCT = 32
#: Sixteenths of a gradient, each as far as can be from those before it.
_SPREAD = (0, 16, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15)


@dataclass(frozen=True)
class Palette:
    """Colours for communities and categories, and a ramp for numbers."""

    strong: tuple[str, ...] = _STRONG
    #: For communities whose neighbours have taken all the strong ones.
    pale: tuple[str, ...] = _PALE
    ramp: tuple[str, ...] = TIME_RAMP
    is_gradient: bool = False

    @property
    def colours(self) -> tuple[str, ...]:
        return (*self.strong, *self.pale, NEUTRAL)

    @property
    def neutral(self) -> int:
        """The place of `NEUTRAL` in `colours`, and so the number of the others."""
        return len(self.strong) + len(self.pale)


def checked_palette(palette: Any) -> Palette:
    if palette is None:
        return Palette()
    if isinstance(palette, str) and palette in colormaps:
        palette = colormaps[palette]
    if isinstance(palette, ListedColormap) and palette.N <= _MOST_DISTINCT:
        palette = palette(np.arange(palette.N))
    if isinstance(palette, Colormap):
        distinct, ramp = palette(np.divide(_SPREAD, 16)), palette(np.linspace(0, 1, 65))
        return Palette(_hex(distinct), (), _hex(ramp), is_gradient=True)
    wanted = "palette must be a list of matplotlib colours or a colour map's name"
    if isinstance(palette, Mapping | set):
        raise TypeError(f"{wanted}, not a {type(palette).__name__}")
    try:
        colours = _hex(to_rgba_array(palette))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{wanted}: {error}") from None
    if not colours:
        raise ValueError(f"{wanted}, but it has no colour")
    return Palette(colours, (), colours if len(colours) > 1 else colours * 2)


def _hex(rows: Any) -> tuple[str, ...]:
    return tuple(to_hex(row) for row in rows)
