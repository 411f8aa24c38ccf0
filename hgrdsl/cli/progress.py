"""Progress on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

import click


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
