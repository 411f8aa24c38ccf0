"""Writes the steps of a checked proof when they are first read."""

from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hgrdsl.runtime.results.result import Result


class Telling:
    def __init__(self, tell: "Callable[[], Result]") -> None:
        self._told: Result | Callable[[], Result] = tell
        self._lock = Lock()

    def result(self) -> "Result":
        """Afterwards the search behind it is let go."""
        with self._lock:
            if callable(self._told):
                self._told = self._told()
            return self._told
