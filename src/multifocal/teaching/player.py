"""Viewers with captions, and the buttons that step through them."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
import traitlets

from multifocal.teaching.captions import Caption, as_html, captioned_png
from multifocal.viewer.widget.assignments import KnownNames
from multifocal.viewer.widget.saved_picture import SavedPicture
from multifocal.viewer.widget.viewer import Viewer

#: Of each picture, in pixels, so that a whole player fits on a laptop or a projector.
HEIGHT = 300
_MILLISECONDS_PER_STEP = 500


class Player(KnownNames, ipywidgets.VBox):  # type: ignore[misc]
    """A widget that steps through a walk or a search.

    Where widgets don't run, as on GitHub, it shows a picture: of its last step until it has been
    moved, and then of the step on show.

    Attributes
    ----------
    step : int
        The step on show, from 0. It moves with the slider.
    viewers : list of Viewer
    """

    step = traitlets.Int(0)
    viewers: traitlets.List[Viewer] = traitlets.List()

    def __init__(
        self, viewers: Sequence[Viewer], num_steps: int, show: Callable[[int], list[Caption]]
    ) -> None:
        """`show` sets the viewers to a step, and returns a caption for each."""
        self._last, self._show, self._has_moved = num_steps - 1, show, False
        self._picture = SavedPicture(self._png_on_show, lambda: "A step of the player")
        self._texts = [ipywidgets.HTML() for _ in viewers]
        play = ipywidgets.Play(max=self._last, interval=_MILLISECONDS_PER_STEP, show_repeat=False)
        slider = ipywidgets.IntSlider(max=self._last, description="Step", layout={"flex": "1"})
        ipywidgets.jslink((play, "value"), (slider, "value"))
        column = {"flex": "1 1 280px", "min_width": "0", "overflow": "hidden"}
        panels = [
            ipywidgets.VBox(panel, layout=column)
            for panel in zip(viewers, self._texts, strict=True)
        ]
        rows = [
            ipywidgets.HBox([play, slider]),
            ipywidgets.HBox(panels, layout={"flex_flow": "row wrap"}),
        ]
        super().__init__(rows, viewers=list(viewers))
        traitlets.link((self, "step"), (slider, "value"))
        self._draw()

        def at_rest(*_: Any) -> None:
            if self._has_moved and not play.playing:
                self._picture.replace()

        play.observe(at_rest, "playing")
        self.viewers[0].on_msg(at_rest)

    def png(self) -> bytes:
        """Return a static picture of the last step."""
        try:
            return self._png_at(self._last)
        finally:
            self._show(self.step)

    def __repr__(self) -> str:
        return f"<Player at step {self.step} of 0 to {self._last}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return super()._repr_mimebundle_(**options) | {"image/png": self.png()}

    def _ipython_display_(self) -> None:
        self.viewers[0].stand_in_for(self._picture)
        # Drawn first, as that moves the viewers to the last step and back.
        png = self._png_on_show() if self._has_moved else self.png()
        self._picture.show(super()._repr_mimebundle_(), png=png)

    def _png_on_show(self) -> bytes:
        return self._png_at(self.step)

    def _png_at(self, step: int) -> bytes:
        captions = self._show(step)
        return captioned_png([viewer.png() for viewer in self.viewers], captions)

    @traitlets.validate("step")
    def _checked_step(self, proposal: Any) -> int:
        if not 0 <= proposal.value <= self._last:
            raise ValueError(f"step must be 0 to {self._last}, not {proposal.value}")
        return int(proposal.value)

    @traitlets.observe("step")
    def _draw(self, change: Any = None) -> None:
        for text, caption in zip(self._texts, self._show(self.step), strict=True):
            text.value = as_html(caption)
        if change:
            self._has_moved = True
            self._picture.outdate()
