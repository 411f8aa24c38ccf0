"""The `hgrc` command."""

import io
import sys

import click

from hgrdsl import __version__
from hgrdsl.cli.authoring import doc, fmt, lsp, new
from hgrdsl.cli.check import check
from hgrdsl.cli.evaluate import evaluate
from hgrdsl.cli.inspection import show, why
from hgrdsl.cli.replay import replay
from hgrdsl.cli.solve import solve
from hgrdsl.compiler.diagnostics import TheoremError
from hgrdsl.compiler.source import UnreadableFileError
from hgrdsl.runtime.errors import HgrError


class _Group(click.Group):
    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except HgrError as error:
            click.echo(error if isinstance(error, TheoremError) else f"Error: {error}", err=True)
            context.exit(2 if isinstance(error, UnreadableFileError) else 1)


@click.group(
    "hgrc",
    cls=_Group,
    commands=[check, solve, replay, evaluate, why, show, new, fmt, doc, lsp],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
def main() -> None:
    """Check geometry theorems, and solve problems with them.

    The exit status is 0 if all is solved or there are no errors, 1 if something is unsolved or
    there are errors, and 2 for wrong usage or an unreadable file.
    """
    for stream in (sys.stdout, sys.stderr):
        # A stream that cannot take △ or ∠ must not lose a result over it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
