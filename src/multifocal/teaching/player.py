"""Viewers with captions, and the buttons that step through them."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
import traitlets

from multifocal.teaching.captions import Caption, as_html, captioned_png
from multifocal.viewer.widget.viewer import Viewer

_MILLISECONDS_PER_STEP = 500


class Player(ipywidgets.VBox):  # type: ignore[misc]
    """A widget that steps through a walk or a search.

    Where widgets don't run, as on GitHub, it shows a picture of its last step.

    Attributes
    ----------
    step : int
        The step on show, from 0. It moves with the slider.
    viewers : list of Viewer
    """

    step = traitlets.Int(0)

    def __init__(
        self, viewers: Sequence[Viewer], num_steps: int, show: Callable[[int], list[Caption]]
    ) -> None:
        """`show` sets the viewers to a step, and returns a caption for each."""
        self.viewers, self._last, self._show = list(viewers), num_steps - 1, show
        self._texts = [ipywidgets.HTML() for _ in viewers]
        play = ipywidgets.Play(max=self._last, interval=_MILLISECONDS_PER_STEP, show_repeat=False)
        slider = ipywidgets.IntSlider(max=self._last, description="Step", layout={"flex": "1"})
        ipywidgets.jslink((play, "value"), (slider, "value"))
        column = {"flex": "1 1 0", "min_width": "0", "overflow": "hidden"}
        panels = [
            ipywidgets.VBox(panel, layout=column)
            for panel in zip(viewers, self._texts, strict=True)
        ]
        super().__init__([ipywidgets.HBox([play, slider]), ipywidgets.HBox(panels)])
        traitlets.link((self, "step"), (slider, "value"))
        self._draw()

    def png(self) -> bytes:
        """Return a static picture of the last step."""
        try:
            captions = self._show(self._last)
            return captioned_png([viewer.png() for viewer in self.viewers], captions)
        finally:
            self._show(self.step)

    def __repr__(self) -> str:
        return f"<Player at step {self.step} of 0 to {self._last}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return super()._repr_mimebundle_(**options) | {"image/png": self.png()}

    @traitlets.validate("step")
    def _checked_step(self, proposal: Any) -> int:
        if not 0 <= proposal.value <= self._last:
            raise ValueError(f"step must be 0 to {self._last}, not {proposal.value}")
        return int(proposal.value)

    @traitlets.observe("step")
    def _draw(self, change: Any = None) -> None:
        for text, caption in zip(self._texts, self._show(self.step), strict=True):
            text.value = as_html(caption)
