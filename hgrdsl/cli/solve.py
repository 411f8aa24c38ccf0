"""`hgrc solve`."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import click

from hgrdsl.batch import Solver, solve_all
from hgrdsl.cli.options import jobs_option, solver_options
from hgrdsl.readers.files import entries_in
from hgrdsl.reports.solutions import FORMATS, written
from hgrdsl.reports.solutions.text import solution_text
from hgrdsl.runtime.solution import Result, Status


@click.command()
@click.argument("problems", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(FORMATS)),
    default="text",
    show_default=True,
    help="How to print the results. JSON is also the form in which a proof is saved.",
)
@jobs_option
@solver_options
def solve(
    problems: tuple[Path, ...], output_format: str, jobs: int, make_solver: Callable[[], Solver]
) -> None:
    """Solve PROBLEMS: .hgp, .json or .jsonl files, or Geometry3K problem folders."""
    entries, statuses = chain(*map(entries_in, problems)), set()

    def results() -> Iterator[Result]:
        for result in solve_all(entries, make_solver(), jobs):
            statuses.add(result.status)
            yield result

    form = FORMATS[output_format]
    if output_format == "text" and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        form = form._replace(part=partial(solution_text, colour=True))
    for piece in written(results(), form):
        # A document says that it is UTF-8, whatever the terminal takes.
        click.echo(piece if output_format == "text" else piece.encode(errors="replace"), nl=False)
    sys.exit(0 if statuses <= {Status.SOLVED} else 1)
