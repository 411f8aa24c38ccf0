"""Progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

import click

_SECONDS_BETWEEN_LINES = 2.0


@contextmanager
def progress(label: str, total: int, logged: bool = False) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each item. A terminal gets a bar, and a log each tenth."""
    if sys.stderr.isatty() and total > 1:
        with click.progressbar(length=total, label=label, show_pos=True, file=sys.stderr) as bar:
            yield lambda: bar.update(1)
        return
    counter = count(1)

    def advance() -> None:
        done = next(counter)
        if logged and 10 * done // total > 10 * (done - 1) // total:
            click.echo(f"{label} {done}/{total}", err=True)

    yield advance


class Tally:
    """Counts a stream of unknown length, unless its results already show on the terminal."""

    def __init__(self) -> None:
        self.done = self.solved = 0
        self._last_shown = time.monotonic()

    def add(self, solved: bool) -> None:
        self.done, self.solved = self.done + 1, self.solved + solved
        if not sys.stdout.isatty() and time.monotonic() - self._last_shown > _SECONDS_BETWEEN_LINES:
            self._last_shown = time.monotonic()
            click.echo(f"{self.done} done, {self.solved} solved", err=True)
