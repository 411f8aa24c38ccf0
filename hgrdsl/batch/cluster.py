"""Solves on a Dask cluster. Its workers need hgrdsl installed, and none of our files."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import uuid4

from hgrdsl.batch.solver import AHEAD_PER_WORKER, Solver, failure
from hgrdsl.extras import needing_extra
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.errors import HgrError, UnreadableFileError
from hgrdsl.solution import Solution

with needing_extra("dask", "--scheduler"):
    import distributed

_CONNECT_SECONDS = 10


def solve_on_cluster(entries: Iterable[Entry], solver: Solver, address: str) -> Iterator[Solution]:
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnreadableFileError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        batch = _Batch(client, solver)
        ahead = AHEAD_PER_WORKER * max(1, sum(client.nthreads().values()))
        try:
            for entry in entries:
                batch.submit(entry.loaded())
                while batch.pending and (len(batch.pending) > ahead or batch.pending[0][1].done()):
                    yield batch.next_result()
            while batch.pending:
                yield batch.next_result()
        finally:
            batch.close()


class _Batch:
    def __init__(self, client: Any, solver: Solver) -> None:
        self.pending: deque[tuple[Entry, Any]] = deque()
        self._client = client
        self._name = f"hgrdsl-{uuid4().hex}"
        # A plugin reaches every worker once, even one that joins later or starts again.
        client.register_plugin(_Holder(solver), name=self._name)

    def submit(self, entry: Entry) -> None:
        self.pending.append((entry, self._future(entry)))

    def next_result(self) -> Solution:
        entry, future = self.pending.popleft()
        # Dask fails every task that a dead worker had queued, so retry this one alone.
        if _killed(future):
            for _, other in self.pending:
                _killed(other)
            future = self._future(entry)
        if _killed(future):
            return failure(entry, "each Dask worker that took this problem died")
        solution: Solution = future.result()
        return solution

    def close(self) -> None:
        if self._client.status == "running":
            self._client.cancel([future for _, future in self.pending])
            self._client.unregister_worker_plugin(self._name)

    def _future(self, entry: Entry) -> Any:
        return self._client.submit(_solve, self._name, _Opaque(entry), pure=False)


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


def _killed(future: Any) -> bool:
    """Waits for the task, and says whether its workers died."""
    try:
        return isinstance(future.exception(), distributed.KilledWorker)
    except (distributed.CancelledError, OSError) as error:
        raise HgrError(f"the Dask scheduler was lost: {error}") from None
