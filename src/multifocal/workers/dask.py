"""Calls on the Dask cluster that joblib was pointed at. Only those who use Dask import this.

They go through the cluster's own client: when Dask gives up on a task, joblib's backend never
tells its caller, who then waits forever.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError
from typing import Any

from distributed import KilledWorker


class Cluster:
    """The workers behind joblib's Dask backend, each of which is sent `content` once."""

    def __init__(self, backend: Any, content: object) -> None:
        self._backend = backend
        backend.effective_n_jobs(-1)  # waits for an adaptive cluster's first worker
        # With a key of its own, an earlier call's release of equal content can't take this away.
        (self._content,) = backend.client.scatter([content], broadcast=True, hash=False)

    def map(self, work: Callable[..., Any], items: Iterable[bytes]) -> Generator[Any, None, None]:
        """Yield ``work(content, item)`` for each item, in order."""
        client, listed = self._backend.client, list(items)
        options = {"pure": False, **self._backend.submit_kwargs}
        waiting = deque(client.map(work, [self._content] * len(listed), listed, **options))
        try:
            # Inside a task of the same cluster, this frees the thread for the work it waits on.
            with self._backend.retrieval_context():
                while waiting:
                    yield waiting[0].result()
                    waiting.popleft()
        except (KilledWorker, CancelledError) as error:
            raise BrokenExecutor(str(error)) from error
        finally:
            client.cancel(list(waiting))
