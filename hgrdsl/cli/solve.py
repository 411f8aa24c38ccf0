"""`hgrc solve`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import click

from hgrdsl.batch import Solver, solve_all
from hgrdsl.batch.waiting import WorkerWait
from hgrdsl.cli.interrupts import uninterrupted
from hgrdsl.cli.options import batch_options, printed_entry, printed_options, solver_options
from hgrdsl.cli.progress import Tally
from hgrdsl.readers.files import entries_in
from hgrdsl.reports.solutions import FORMATS, by_sections, written
from hgrdsl.reports.solutions.text import solution_text
from hgrdsl.runtime.results.result import Result, Status


@click.command()
@click.argument("problems", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(FORMATS)),
    default="text",
    show_default=True,
    help="How to print the results. JSON is also the form in which a proof is saved.",
)
@printed_options
@batch_options
@solver_options
def solve(
    problems: tuple[Path, ...],
    image: Path | None,
    text: str | None,
    output_format: str,
    jobs: int,
    scheduler: str | None,
    worker_wait: WorkerWait,
    make_solver: Callable[[], Solver],
) -> None:
    """Solve PROBLEMS: .hgp, .json or .jsonl files, or Geometry3K problem folders.

    Or solve one as it is printed, from --text and --image.
    """
    if bool(problems) == bool(text or image):
        raise click.UsageError("name some PROBLEMS, or else give --text, --image or both")
    entries = chain(*map(entries_in, problems)) if problems else [printed_entry(image, text)]
    tally = Tally()
    solutions = solve_all(entries, make_solver(), jobs, scheduler, worker_wait)

    def results() -> Iterator[Result]:
        for result in solutions:
            tally.add(result.status is Status.SOLVED)
            yield result

    form = FORMATS[output_format]
    if output_format == "text" and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        form = form._replace(part=by_sections(partial(solution_text, colour=True), form.between))
    with closing(solutions):
        for piece in written(results(), form):
            # A document says that it is UTF-8, whatever the terminal takes.
            data = piece if output_format == "text" else piece.encode(errors="replace")
            with uninterrupted():
                click.echo(data, nl=False)
    sys.exit(0 if tally.solved == tally.done else 1)
