"""One progress bar for all the phases of a call."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

SECONDS_BEFORE_BAR = 3.0
SECONDS_BETWEEN_DRAWS = 0.25


class Bar:
    """A tqdm bar that is made only when it is due, and shows the current phase."""

    def __init__(self, progress: bool | None) -> None:
        wait = SECONDS_BEFORE_BAR if progress is None else 0.0 if progress else float("inf")
        self._due = time.monotonic() + wait
        self._lock = threading.Lock()
        self._tqdm: Any = None
        self._description, self._total, self._done = "Searching", 1, 0
        self._began, self._is_new_phase = time.time(), True

    def begin(self, description: str, total: int) -> None:
        self._description, self._total, self._done = description, total, 0
        self._began, self._is_new_phase = time.time(), True
        self.draw()

    def advance(self) -> None:
        self._done += 1
        self.draw()

    def draw(self) -> None:
        # There is no stream to draw on under pythonw, or in some frozen programs.
        if time.monotonic() < self._due or sys.stderr is None:
            return
        with self._lock:
            if self._tqdm is None:
                from tqdm.auto import tqdm

                self._tqdm = tqdm(
                    desc=self._description, total=self._total, leave=False, unit="run"
                )
            bar = self._tqdm
            if self._is_new_phase:
                self._is_new_phase = False
                bar.set_description(self._description, refresh=False)
                bar.reset(self._total)
                bar.start_t = self._began
            bar.n = self._done
            bar.refresh()
            self._due = time.monotonic() + SECONDS_BETWEEN_DRAWS

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """Keep drawing while this thread only waits for workers."""
        finished = threading.Event()

        def keep_drawing() -> None:
            while not finished.wait(SECONDS_BETWEEN_DRAWS):
                self.draw()

        thread = threading.Thread(target=keep_drawing, daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def close(self) -> None:
        self._due = float("inf")
        if self._tqdm is not None:
            # A notebook keeps an unfinished bar, in red.
            self._tqdm.n = self._tqdm.total
            self._tqdm.close()
