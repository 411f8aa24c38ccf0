"""Solves a stream of problems in bounded memory, and gives the results in input order."""

from collections.abc import Generator, Iterable

from hgrdsl.batch.solver import Solver
from hgrdsl.batch.waiting import WorkerWait
from hgrdsl.readers.files import Entry
from hgrdsl.solution import Solution

__all__ = ["Solver", "solve_all"]


def solve_all(
    entries: Iterable[Entry],
    solver: Solver,
    jobs: int = 1,
    scheduler: str | None = None,
    wait: WorkerWait | None = None,
) -> Generator[Solution, None, None]:
    """Closing the generator stops the workers."""
    if scheduler:
        from hgrdsl.batch.cluster import solve_on_cluster

        yield from solve_on_cluster(entries, solver, scheduler, wait or WorkerWait())
    elif jobs > 1:
        from hgrdsl.batch.processes import solve_on_processes

        yield from solve_on_processes(entries, solver, jobs)
    else:
        yield from map(solver, entries)
