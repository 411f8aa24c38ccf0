"""What a worker does with one problem."""

from dataclasses import dataclass, replace

from hgrdsl import api
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.deadline import Deadline, now
from hgrdsl.runtime.errors import HgrError, MissingExtraError, OutOfTimeError
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.results.result import Status
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.solver import Settings
from hgrdsl.solution import Solution

AHEAD_PER_WORKER = 32
"""How many results may wait behind a slow problem."""


@dataclass(frozen=True)
class Solver:
    pool: Pool
    policy: str | Policy = "heuristic"
    timeout: float = api.DEFAULT_TIMEOUT
    strict: bool = False
    verify: bool = False
    max_steps: int | None = None

    def __call__(self, entry: Entry) -> Solution:
        """Reads and solves one problem. A malformed one is `invalid`, so the batch goes on."""
        start = now()
        try:
            with Deadline(self.timeout).in_force():
                problem = entry.read()
            spent = round(now() - start, 1) if problem.text and not problem.pictured else 0
            policy, left = api.policy_of(self.policy), max(self.timeout - spent, 0)
            settings = Settings(policy, left, self.strict, self.verify, self.max_steps)
            solution = api.solution_for(problem, self.pool, settings)
        except MissingExtraError:
            raise
        except OutOfTimeError as error:
            solution = Solution(id=entry.id, status=Status.TIMEOUT, message=str(error))
        except HgrError as error:
            solution = failure(entry, str(error))
        return replace(solution, seconds=now() - start)


def failure(entry: Entry, message: str) -> Solution:
    return Solution(id=entry.id, status=Status.INVALID, message=message)
