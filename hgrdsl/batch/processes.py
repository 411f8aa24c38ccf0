"""Solves on local processes.

Each holds one problem at a time, so a crash loses only that one. The standard library's pools
would lose every problem under way, or wait for ever.
"""

import multiprocessing
import pickle
import signal
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import wait
from typing import Any

from hgrdsl.batch.solver import AHEAD_PER_WORKER, Solver, failure
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.errors import HgrError
from hgrdsl.solution import Solution

_MOST_FAILED_STARTS = 3


def solve_on_processes(entries: Iterable[Entry], solver: Solver, jobs: int) -> Iterator[Solution]:
    numbered, packed = enumerate(entries), pickle.dumps(solver)
    workers = [_Worker(packed) for _ in range(jobs)]
    finished: dict[int, Solution] = {}
    due = 0
    try:
        while True:
            if len(finished) < jobs * AHEAD_PER_WORKER:
                for worker in (worker for worker in workers if worker.task is None):
                    for task in islice(numbered, 1):
                        worker.take(task)
            busy = {worker.pipe: worker for worker in workers if worker.task is not None}
            if not busy:
                return
            for pipe in wait(list(busy)):
                finished.update(busy[pipe].report())
            while due in finished:
                yield finished.pop(due)
                due += 1
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    """A process, started when it is first needed and again after it dies."""

    def __init__(self, packed_solver: bytes) -> None:
        self.task: tuple[int, Entry] | None = None
        self.pipe: Any = None
        self._packed_solver = packed_solver
        self._process: Any = None
        self._ready = False
        self._failed_starts = 0

    def take(self, task: tuple[int, Entry]) -> None:
        self.task = task
        if self._process is None or not self._process.is_alive():
            self._start()
        else:
            self._send()

    def report(self) -> dict[int, Solution]:
        """Takes the next message, which holds a result unless it says that the worker is ready."""
        assert self.task is not None
        number, entry = self.task
        try:
            solution = self.pipe.recv()
        except (EOFError, OSError):
            cause = f"the worker process died with exit status {self.stop()}"
            if not self._ready:
                return self._start_again(cause)
            solution = failure(entry, cause)
        if isinstance(solution, HgrError):
            raise solution
        if solution is None:
            self._ready, self._failed_starts = True, 0
            self._send()
            return {}
        self.task = None
        return {number: solution}

    def stop(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        self.pipe.close()
        process.join(0.05 * (self.task is not None))
        process.kill()
        process.join()
        status: int = process.exitcode
        return status

    def _start(self) -> None:
        self.stop()
        # Forking is unsafe once a policy's library has started threads.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        self._process, self._ready = process, False
        theirs.close()
        with suppress(OSError):
            self.pipe.send_bytes(self._packed_solver)

    def _start_again(self, cause: str) -> dict[int, Solution]:
        self._failed_starts += 1
        if self._failed_starts == _MOST_FAILED_STARTS:
            raise HgrError(f"no worker could be started: {cause}")
        self._start()
        return {}

    def _send(self) -> None:
        assert self.task is not None
        with suppress(OSError):  # its death shows when the pipe is read
            self.pipe.send(self.task[1])


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    with suppress(EOFError, ConnectionError):  # the parent has gone
        solver = pipe.recv()
        pipe.send(None)
        while True:
            try:
                pipe.send(solver(pipe.recv()))
            except HgrError as error:  # such as a missing extra, which fails every problem
                pipe.send(error)
