"""What a batch does while its cluster has no workers."""

from collections.abc import Callable
from typing import NamedTuple

DEFAULT_WORKER_WAIT = 30.0


class WorkerWait(NamedTuple):
    seconds: float = DEFAULT_WORKER_WAIT
    """How long to wait before giving up."""
    notify: Callable[[str], None] = lambda _: None
    """Is told when the wait begins."""
