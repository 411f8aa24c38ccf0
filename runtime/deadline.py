"""A time limit that long loops poll, so that it needs no signal and holds in any thread."""

import math
import time

from hgrdsl.runtime.errors import OutOfTimeError


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.restart(seconds)

    def restart(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else time.perf_counter() + seconds

    def check(self) -> None:
        if time.perf_counter() > self._end:
            raise OutOfTimeError
