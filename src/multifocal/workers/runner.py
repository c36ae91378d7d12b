"""Run many searches on data that is prepared once, here or on joblib's workers, under one bar."""

from __future__ import annotations

import pickle
import sys
import threading
import uuid
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from functools import partial
from numbers import Integral
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from multifocal.core.context import Tick
from multifocal.workers.progress import Bar

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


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
        self._bar = Bar(progress)
        self._workers: _Workers | None = None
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
        if self._workers is None or self._workers.shared is not shared:
            self._workers = _Workers(shared, self._n_jobs)
        with self._bar.kept_alive():
            try:
                yield from self._workers.map(job, items)
            except BrokenExecutor as error:
                raise RuntimeError(
                    "A worker died before it had finished, so there is no result. The usual "
                    "cause is too little memory: try fewer workers."
                ) from error


class _Workers:
    """joblib's active backend, and the shared data as one array of bytes that is sent once."""

    def __init__(self, shared: object, n_jobs: int | None) -> None:
        from joblib.parallel import LokyBackend, MultiprocessingBackend, get_active_backend

        self.shared, self._n_jobs = shared, n_jobs
        self._key = uuid.uuid4().hex
        self._content = np.frombuffer(pickle.dumps(shared, pickle.HIGHEST_PROTOCOL), np.uint8)
        self._backend, self._map = get_active_backend()[0], self._map_in_joblib
        if isinstance(self._backend, MultiprocessingBackend):
            # Its pool waits forever for a worker that has died. Loky's processes do the same job.
            self._backend = LokyBackend(nesting_level=self._backend.nesting_level)
        elif type(self._backend).__name__ == "DaskDistributedBackend":
            from multifocal.workers.dask import Cluster

            self._map = Cluster(self._backend, self._content).map

    def map(self, job: Callable[..., Result], items: Iterable[Any]) -> Iterator[Result]:
        # Items go as bytes, so that the content is the only array for joblib to map into memory.
        return self._map(partial(_work, job, self._key), map(pickle.dumps, items))

    def _map_in_joblib(
        self, work: Callable[..., Any], items: Iterable[bytes]
    ) -> Generator[Any, None, None]:
        import joblib

        streams = self._backend.supports_return_generator
        results = joblib.Parallel(
            self._n_jobs or joblib.effective_n_jobs(None),
            backend=self._backend,
            return_as="generator" if streams else "list",
            max_nbytes=0,
            mmap_mode="r",  # without a mode, the workers can't open what is mapped for them
        )(joblib.delayed(work)(self._content, item) for item in items)
        try:
            for result in results:  # noqa: UP028  (`yield from` would close them noisily)
                yield result
        finally:
            if streams:
                # joblib warns of unread results, which adds nothing to the error on its way up.
                with warnings.catch_warnings(action="ignore"):
                    results.close()


# Each worker thread has its own copy, because a job may keep scratch space in it.
_unpacked = threading.local()


def _work(
    job: Callable[[Any, Any, Tick], Result], key: str, content: NDArray[np.uint8], item: bytes
) -> Result:
    if getattr(_unpacked, "key", None) != key:
        _unpacked.shared = pickle.loads(content.data)
        _unpacked.key = key
    return job(_unpacked.shared, pickle.loads(item), lambda: None)
