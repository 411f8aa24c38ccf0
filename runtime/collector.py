"""Keeps Python's cycle collector from walking a search again and again while it grows."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


class _Patience:
    """The threshold belongs to the process, so the last search to end puts the host's back."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._searches = 0
        self._usual = gc.get_threshold()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            self._searches += 1
            if self._searches == 1:
                self._usual = gc.get_threshold()
                if 0 < self._usual[0] < ALLOCATIONS_BETWEEN_COLLECTIONS:
                    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
        try:
            yield
        finally:
            with self._lock:
                self._searches -= 1
                if not self._searches and gc.get_threshold()[0] == ALLOCATIONS_BETWEEN_COLLECTIONS:
                    gc.set_threshold(self._usual[0])


collecting_seldom = _Patience()
