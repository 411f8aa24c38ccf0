"""The `hgrc` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from hgrdsl import __version__
from hgrdsl.cli.output import reporting_full_disk
from hgrdsl.compiler.diagnostics import TheoremError
from hgrdsl.runtime.collector import ALLOCATIONS_BETWEEN_COLLECTIONS
from hgrdsl.runtime.errors import HgrError, MissingExtraError, UnreadableFileError

# Each command is imported only when it is run, which keeps start-up short.
_COMMANDS = {
    "check": "check.check",
    "solve": "solve.solve",
    "parse": "parse.parse",
    "replay": "replay.replay",
    "eval": "evaluate.evaluate",
    "build": "build.build",
    "train": "train.train",
    "why": "inspection.why",
    "show": "inspection.show",
    "new": "authoring.new",
    "fmt": "authoring.fmt",
    "doc": "authoring.doc",
    "lsp": "authoring.lsp",
    "mcp": "mcp.mcp",
}


class _Group(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)  # for loading and compiling too
        atexit.register(gc.freeze)  # or the last collection walks everything that was loaded
        with reporting_full_disk():
            return super().main(*args, **options)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        module, _, function = _COMMANDS[name].partition(".")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), function)
        return command

    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except HgrError as error:
            click.echo(error if isinstance(error, TheoremError) else f"Error: {error}", err=True)
            context.exit(2 if isinstance(error, UnreadableFileError | MissingExtraError) else 1)


@click.group(
    "hgrc",
    cls=_Group,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
def main() -> None:
    """Check geometry theorems, and solve problems with them.

    The exit status is 0 if all is solved or there are no errors, 1 if something is unsolved or
    there are errors, and 2 for wrong usage or an unreadable file.
    """
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the networks are too small to parallelise
    for stream in (sys.stdout, sys.stderr):
        # A stream that cannot take △ or ∠ must not lose a result over it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
