"""Turns a failure to write a command's output into a plain error."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from hgrdsl.compiler.atomic_write import write_error

_WRITE_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def reporting_full_disk() -> Iterator[None]:
    """For standard output. Files report their own failures, which name them."""
    try:
        yield
    except OSError as error:
        if error.errno not in _WRITE_FAILURES or error.filename:
            raise
        with suppress(OSError):
            click.echo(f"Error: {write_error('standard output', error)}", err=True)
        # Python flushes both streams at exit, and would report the failure again.
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(2)


class ServerOutput(io.RawIOBase):
    """Standard output for the language server, which would log a failed write and carry on."""

    def write(self, data: Any) -> int:
        try:
            with reporting_full_disk():
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
        except SystemExit:
            os._exit(2)  # an ordinary exit would wait for the thread that reads standard input
        return len(data)


@contextmanager
def line_writer(path: Path) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes a line to the file at once."""
    with _naming(path):
        file = path.open("w", encoding="utf-8")

    def write_line(line: str) -> None:
        with _naming(path):
            print(line, file=file, flush=True)

    try:
        yield write_line
    finally:
        with _naming(path):
            file.close()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise write_error(path, error) from None
