"""Limits that long loops poll, so that they need no signal and hold in any thread."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.forking import Forkable


class _ShareSpentError(Exception):
    """No `OutOfTimeError`, which code may catch to make do with what it has."""


class _Pauses(threading.local):
    seconds = 0.0


class _InForce(threading.local):
    deadline: "Deadline | None" = None


_pauses = _Pauses()
_in_force = _InForce()


def now() -> float:
    """This thread's clock, in seconds. It stands still inside `off_the_clock`."""
    return time.perf_counter() - _pauses.seconds


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For one-off costs, such as a late import, which should not be charged to one problem."""
    start = now()
    try:
        yield
    finally:
        _pauses.seconds = time.perf_counter() - start


def current() -> "Deadline | None":
    """The deadline that is in force in this thread."""
    return _in_force.deadline


def poll() -> None:
    """Checks the time of this thread's deadline, for loops in arithmetic, which is handed none."""
    if (deadline := _in_force.deadline) is not None:
        deadline.check_time()


class Deadline(Forkable):
    def __init__(
        self, seconds: float | None = None, steps: int | None = None, most_work: float = math.inf
    ) -> None:
        self._most_work = most_work
        self._share = self._share_end = math.inf
        self.work = 0
        """How often it has been checked: a measure of effort that, unlike time, repeats."""
        self._steps = steps
        self._steps_taken = 0
        self.restart(seconds)

    def restart(self, seconds: float | None) -> None:
        self._seconds, self._grace = seconds, 0.0
        self._end = math.inf if seconds is None else now() + seconds

    @property
    def seconds_left(self) -> float | None:
        return None if self._seconds is None else max(0.0, self._end - now())

    def allow_grace(self, seconds: float) -> None:
        """Lets work run on until this long after the limit. Doing it again adds nothing."""
        self._end += seconds - self._grace
        self._grace = seconds

    @contextmanager
    def sharing(self, work: float, part: float) -> Iterator[None]:
        """Ends the block early after so much work, or such a part of the whole time."""
        self._share = self.work + work
        self._share_end = math.inf if self._seconds is None else now() + part * self._seconds
        try:
            with suppress(_ShareSpentError):
                yield
        finally:
            self._share = self._share_end = math.inf

    def check(self) -> None:
        self.work += 1
        if self.work > self._share:
            raise _ShareSpentError
        if self.work > self._most_work:
            raise OutOfTimeError("the work passed its budget")
        if time.perf_counter() > self._end or self._share_end < math.inf:  # pauses only add time
            self.check_time()

    def check_time(self) -> None:
        if (moment := time.perf_counter() - _pauses.seconds) > self._end:
            raise OutOfTimeError(f"no answer within {self._seconds:g} seconds")
        if moment > self._share_end:
            raise _ShareSpentError

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Makes it the one that `poll` checks."""
        before, _in_force.deadline = _in_force.deadline, self
        try:
            yield
        finally:
            _in_force.deadline = before

    def count_step(self) -> None:
        self._steps_taken += 1
        if self._steps is not None and self._steps_taken > self._steps:
            raise OutOfTimeError(f"no answer within {self._steps} step{'s' * (self._steps != 1)}")
