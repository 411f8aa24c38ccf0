"""Solves many problems, in input order, on one process or several."""

import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, replace

from hgrdsl import api
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.deadline import now
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.solution import Status
from hgrdsl.runtime.theorem import Pool
from hgrdsl.solution import Solution

_AHEAD_PER_JOB = 32


@dataclass(frozen=True)
class Solver:
    pool: Pool
    policy: str
    timeout: float
    strict: bool
    verify: bool

    def __call__(self, entry: Entry) -> Solution:
        """Reads and solves one problem. A malformed one is `invalid`, so the batch goes on."""
        start = now()
        try:
            problem = entry.read()
        except HgrError as error:
            solution = Solution(id=entry.id, status=Status.INVALID, message=str(error))
        else:
            solution = api.solve(
                problem,
                self.pool,
                self.policy,
                self.timeout,
                strict=self.strict,
                verify=self.verify,
            )
        return replace(solution, seconds=now() - start)


def solve_all(entries: Iterable[Entry], solver: Solver, jobs: int) -> Iterator[Solution]:
    if jobs == 1:
        yield from map(solver, entries)
        return
    executor = ProcessPoolExecutor(jobs, initializer=_Worker.start, initargs=(solver,))
    pending: deque[Future[Solution]] = deque()
    try:
        for entry in entries:
            pending.append(executor.submit(_Worker.solve, entry))
            while pending and (len(pending) > jobs * _AHEAD_PER_JOB or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        executor.shutdown(cancel_futures=True)


class _Worker:
    """Keeps the solver in a worker process, so that the pool is sent just once."""

    solver: Solver

    @classmethod
    def start(cls, solver: Solver) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
        cls.solver = solver

    @classmethod
    def solve(cls, entry: Entry) -> Solution:
        return cls.solver(entry)
