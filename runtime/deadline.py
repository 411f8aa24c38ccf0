"""A time limit that long loops poll, so that it needs no signal and holds in any thread."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hgrdsl.runtime.errors import OutOfTimeError


class _Pauses(threading.local):
    seconds = 0.0


_pauses = _Pauses()


def now() -> float:
    """This thread's clock, in seconds. It stands still inside `off_the_clock`."""
    return time.perf_counter() - _pauses.seconds


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For one-off costs, such as a late import, which are not the problem's that meets them."""
    start = now()
    try:
        yield
    finally:
        _pauses.seconds = time.perf_counter() - start


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.restart(seconds)

    def restart(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else now() + seconds

    def check(self) -> None:
        if time.perf_counter() - _pauses.seconds > self._end:
            raise OutOfTimeError
