"""Run many searches on data that is prepared once, here or on joblib's workers, under one bar."""

from __future__ import annotations

import pickle
import sys
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing, contextmanager
from numbers import Integral
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")
Tick = Callable[[], None]

SECONDS_BEFORE_BAR = 3.0
SECONDS_BETWEEN_DRAWS = 0.25


class Runner:
    """One progress bar and one set of workers, for all the phases of a call.

    Parameters
    ----------
    n_jobs : int, optional
        The number of workers, as in joblib. ``None`` follows ``joblib.parallel_config``.
    progress : bool, optional
        Whether to show a bar. ``None`` shows one once the call has taken a few seconds.

    Examples
    --------
    >>> with Runner() as runner:
    ...     list(runner.run(lambda base, power, tick: base**power, 2, range(4), "Powers"))
    [1, 2, 4, 8]
    """

    def __init__(self, n_jobs: int | None = None, progress: bool | None = None) -> None:
        if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
            raise ValueError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}")
        if progress not in (None, True, False):
            raise ValueError(f"progress must be None, True or False, not {progress!r}")
        self._n_jobs = n_jobs
        self._bar = _Bar(progress)
        self._parcel: _Parcel | None = None
        self._cleanup = ExitStack()
        self._cleanup.callback(self._bar.close)
        #: The callback for work that is done directly, outside `run`.
        self.tick: Tick = self._bar.draw

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def phase(self, description: str) -> Tick:
        """Name the work that the caller now does directly, and return its `tick`."""
        self._bar.begin(description, 1)
        return self.tick

    def run(
        self,
        job: Callable[[Shared, Item, Tick], Result],
        shared: Shared,
        items: Iterable[Item],
        description: str = "Searching",
    ) -> Iterator[Result]:
        """Yield ``job(shared, item, tick)`` for each item, in order.

        Workers keep their copy of `shared` for as long as phases pass the same object, so what
        changes between phases belongs in the items.
        """
        listed = list(items)
        self._bar.begin(description, len(listed))
        if len(listed) > 1 and self._has_workers():
            results = self._on_workers(job, shared, listed)
            # A traceback would keep the generator, and so its workers, going.
            self._cleanup.enter_context(closing(results))
        else:
            results = (job(shared, item, self.tick) for item in listed)
        for result in results:
            self._bar.advance()
            yield result

    def _has_workers(self) -> bool:
        # Nobody can be inside joblib.parallel_config without having imported joblib.
        if self._n_jobs == 1 or (self._n_jobs is None and "joblib" not in sys.modules):
            return False
        import joblib

        return self._n_jobs is not None or bool(joblib.effective_n_jobs(None) > 1)

    def _on_workers(
        self, job: Callable[[Shared, Item, Tick], Result], shared: Shared, items: list[Item]
    ) -> Generator[Result, None, None]:
        import joblib

        if self._parcel is None or self._parcel.shared is not shared:
            self._parcel = _Parcel(shared)
        key, content = self._parcel.key, self._parcel.content
        # With max_nbytes=0 joblib maps the parcel into memory instead of sending it with each job.
        parallel = joblib.Parallel(self._n_jobs, return_as="generator", max_nbytes=0)
        calls = (joblib.delayed(_work)(job, key, content, pickle.dumps(item)) for item in items)
        with self._bar.kept_alive():
            results = parallel(calls)
            try:
                for result in results:  # noqa: UP028  (closing is done below, quietly)
                    yield result
            except BrokenExecutor as error:
                raise RuntimeError(
                    "A worker died before it had finished, so there is no result. The usual "
                    "cause is too little memory: try a smaller n_jobs."
                ) from error
            finally:
                with warnings.catch_warnings(action="ignore"):
                    results.close()


def run_jobs(
    job: Callable[[Shared, Item, Tick], Result],
    shared: Shared,
    items: Iterable[Item],
    *,
    n_jobs: int | None = None,
    progress: bool | None = None,
    description: str = "Searching",
) -> Iterator[Result]:
    """Yield ``job(shared, item, tick)`` for each item, in order: a `Runner` with one phase."""
    with Runner(n_jobs, progress) as runner:
        yield from runner.run(job, shared, items, description)


class _Parcel:
    """Shared data as one array of bytes, which joblib and Dask know to send only once."""

    def __init__(self, shared: object) -> None:
        self.shared = shared
        self.key = uuid.uuid4().hex
        self.content = np.frombuffer(pickle.dumps(shared, pickle.HIGHEST_PROTOCOL), np.uint8)


# Each worker thread has its own copy, because a job may keep scratch space in it.
_unpacked = threading.local()


def _work(
    job: Callable[[Any, Any, Tick], Result], key: str, content: NDArray[np.uint8], item: bytes
) -> Result:
    if getattr(_unpacked, "key", None) != key:
        _unpacked.shared = pickle.loads(content.data)
        _unpacked.key = key
    return job(_unpacked.shared, pickle.loads(item), lambda: None)


class _Bar:
    """A tqdm bar that is made only when it is due, and shows the current phase."""

    def __init__(self, progress: bool | None) -> None:
        wait = SECONDS_BEFORE_BAR if progress is None else 0.0 if progress else float("inf")
        self._due = time.monotonic() + wait
        self._lock = threading.Lock()
        self._tqdm: Any = None
        self._description, self._total, self._done = "Searching", 1, 0
        self._began = time.time()

    def begin(self, description: str, total: int) -> None:
        self._description, self._total, self._done = description, total, 0
        self._began = time.time()
        self.draw()

    def advance(self) -> None:
        self._done += 1
        self.draw()

    def draw(self) -> None:
        if time.monotonic() < self._due:
            return
        with self._lock:
            if self._tqdm is None:
                from tqdm.auto import tqdm

                self._tqdm = tqdm(
                    desc=self._description, total=self._total, leave=False, unit="run"
                )
            bar = self._tqdm
            bar.desc, bar.total, bar.n = self._description, self._total, self._done
            bar.start_t = self._began
            if hasattr(bar, "container"):  # a notebook's widget keeps its own maximum
                bar.container.children[1].max = self._total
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
