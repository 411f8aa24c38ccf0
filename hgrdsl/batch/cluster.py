"""Solves on a Dask cluster. Its workers need hgrdsl installed, and none of our files."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import uuid4

from hgrdsl.batch.solver import AHEAD_PER_WORKER, Solver, failure
from hgrdsl.batch.waiting import WorkerWait
from hgrdsl.extras import needing_extra
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.errors import HgrError, UnreadableFileError
from hgrdsl.solution import Solution

with needing_extra("dask", "--scheduler"):
    import distributed

_CONNECT_SECONDS = 10
_POLL_SECONDS = 1
_LOGGERS = ("distributed", "distributed.client")
_LOST = (distributed.CancelledError, distributed.client.ClosedClientError, OSError)


def solve_on_cluster(
    entries: Iterable[Entry], solver: Solver, address: str, wait: WorkerWait
) -> Iterator[Solution]:
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnreadableFileError(f"no Dask scheduler answers at {address}: {error}") from None
    with _without_dask_logs(), client:
        batch = _Batch(client, solver, address, wait)
        try:
            for entry in entries:
                batch.submit(entry.loaded())
                while batch.is_due():
                    yield batch.next_result()
            while batch.pending:
                yield batch.next_result()
        finally:
            batch.close()


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """The client logs a traceback for each lost connection, which we report in one line."""
    levels = {logger: logger.level for logger in map(logging.getLogger, _LOGGERS)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


class _Batch:
    def __init__(self, client: Any, solver: Solver, address: str, wait: WorkerWait) -> None:
        self.pending: deque[tuple[Entry, Any]] = deque()
        self._client = client
        self._address = address
        self._wait = wait
        self._name = f"hgrdsl-{uuid4().hex}"
        with self._connected():
            # A plugin reaches every worker once, even one that joins later or starts again.
            client.register_plugin(_Holder(solver), name=self._name)
            self._most_pending = AHEAD_PER_WORKER * max(1, sum(client.nthreads().values()))

    def submit(self, entry: Entry) -> None:
        with self._connected():
            self.pending.append((entry, self._future(entry)))

    def is_due(self) -> bool:
        """Whether to take a result before submitting more."""
        pending = self.pending
        return bool(pending) and (len(pending) > self._most_pending or pending[0][1].done())

    def next_result(self) -> Solution:
        entry, future = self.pending.popleft()
        with self._connected():
            # Dask fails every task that a dead worker had queued, so retry this one alone.
            if self._killed(future):
                for _, other in self.pending:
                    self._killed(other)
                future = self._future(entry)
            if self._killed(future):
                return failure(entry, "each Dask worker that took this problem died")
            solution: Solution = future.result()
        return solution

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(*_LOST):
                self._client.cancel([future for _, future in self.pending])
                self._client.unregister_worker_plugin(self._name)

    def _future(self, entry: Entry) -> Any:
        return self._client.submit(_solve, self._name, _Opaque(entry), pure=False)

    def _killed(self, future: Any) -> bool:
        """Waits for the task, and says whether its workers died."""
        while True:
            try:
                return isinstance(future.exception(_POLL_SECONDS), distributed.KilledWorker)
            except TimeoutError:
                self._await_workers()

    def _await_workers(self) -> None:
        """This comes after tasks are submitted, since an adaptive cluster grows only for them."""
        if self._client.nthreads():
            return
        cluster, seconds = f"the Dask cluster at {self._address}", self._wait.seconds
        self._wait.notify(f"{cluster} has no workers; waiting up to {seconds:g} seconds for one")
        start = time.monotonic()
        while not self._client.nthreads():
            if time.monotonic() - start > seconds:
                raise HgrError(f"{cluster} has no workers; start some, or raise --worker-wait")
            time.sleep(_POLL_SECONDS)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # A client that has lost its scheduler fails in many ways, some of them untyped.
            if isinstance(error, _LOST) or self._client.status != "running":
                raise HgrError(f"the Dask scheduler at {self._address} was lost") from None
            raise


class _Holder(distributed.WorkerPlugin):
    def __init__(self, solver: Solver) -> None:
        self.solver = solver


class _Opaque:
    """Dask would search a dataclass for tasks, and rebuild it."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry


def _solve(name: str, wrapped: _Opaque) -> Solution:
    holder: Any = distributed.get_worker().plugins[name]
    solution: Solution = holder.solver(wrapped.entry)
    return solution
