"""The picture that a saved notebook shows in a widget's place.

JupyterLab prefers a widget's view to a picture in the same output, even when the widget is gone. So
the picture is an output of its own, which the live view hides (js/src/snapshot.ts).
"""

from __future__ import annotations

import base64
import html
import sys
import uuid
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

# The style hides the output before this one while that is mere text: "model not found".
_PAGE = """<style>
.jp-OutputArea-child:has(+ * .{name}):not(:has(.jp-OutputArea-output *)) {{ display: none }}
</style>
<div class="{name}">
<img src="data:image/png;base64,{png}" alt="{words}"{width} style="max-width: 100%">
<div style="font-size: smaller; opacity: 0.7">A saved picture. Run the cell to explore it.</div>
</div>"""


class SavedPicture:
    """An output that follows its widget, once that has been shown."""

    def __init__(self, draw: Callable[[], bytes], describe: Callable[[], str]) -> None:
        self.name = f"multifocal-picture-{uuid.uuid4().hex}"
        self._draw, self._describe = draw, describe
        self._is_shown = self._is_outdated = False

    def show(self, widget: dict[str, Any], metadata: Any = None, png: bytes | None = None) -> None:
        """Display a widget's bundle and then its picture, so that the browser needn't wait."""
        display(widget, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        # This waits until the kernel has sent it, which drawing would hold up.
        sys.stdout.flush()
        self._is_shown = True
        self._publish(png, None, update=False)

    def replace(self, png: bytes | None = None, width: int | None = None) -> None:
        """Put another picture in its place, `width` CSS pixels wide. By default it is drawn."""
        if self._is_shown:
            self._publish(png, width, update=True)

    def outdate(self) -> None:
        """Draw it again when the running cell ends, unless a browser has sent its own by then."""
        if self._is_shown and not self._is_outdated and (events := _events()):
            self._is_outdated = True
            events.register("post_run_cell", self._after_cell)

    def _after_cell(self, result: object) -> None:
        self.replace()

    def _publish(self, png: bytes | None, width: int | None, update: bool) -> None:
        if self._is_outdated:
            self._is_outdated = False
            _events().unregister("post_run_cell", self._after_cell)
        text = base64.b64encode(png or self._draw()).decode()
        page = _PAGE.format(
            name=self.name,
            png=text,
            words=html.escape(self._describe()),
            width=f' width="{width}"' if width else "",
        )
        display(  # type: ignore[no-untyped-call]
            {"text/html": page, "image/png": text},
            metadata={"image/png": {"width": width}} if width else {},
            raw=True,
            display_id=self.name,
            update=update,
        )


def _events() -> Any:
    return getattr(get_ipython(), "events", None)
