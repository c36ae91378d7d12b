"""joblib's Dask backend, made to report lost workers. Only those who use Dask import this."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from typing import Any

from distributed import KilledWorker
from joblib._dask import DaskDistributedBackend


class ClusterBackend(DaskDistributedBackend):  # type: ignore[misc]
    """The user's backend, with `content` sent to every worker.

    Dask repeats a lost task on another worker. When it gives up, joblib's own backend never tells
    the caller, who then waits forever.
    """

    def __init__(self, chosen: DaskDistributedBackend, content: object) -> None:
        super().__init__(
            client=chosen.client,
            wait_for_workers_timeout=chosen.wait_for_workers_timeout,
            **chosen.submit_kwargs,
        )
        self.effective_n_jobs(-1)  # waits for an adaptive cluster's first worker
        # With a key of its own, an earlier call's release of equal content can't take this away.
        (sent,) = self.client.scatter([content], broadcast=True, hash=False)
        self.data_futures[id(content)] = sent

    def submit(self, func: Any, callback: Callable[[Any], None]) -> Future[Any]:
        def report_failure(done: Future[Any]) -> None:
            if (error := done.exception()) is not None:
                callback(error)

        future: Future[Any] = super().submit(func, callback)
        future.add_done_callback(report_failure)
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        if isinstance(out, KilledWorker | CancelledError):
            raise BrokenExecutor(str(out)) from out
        if isinstance(out, BaseException):
            raise out
        return super().retrieve_result_callback(out)

    def abort_everything(self, ensure_ready: bool = True) -> None:
        super().abort_everything(ensure_ready)
        # The cluster would otherwise work through all that was queued.
        self.client.cancel(list(self._results))
