"""`hgrc eval`."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO

import click

from hgrdsl.batch import Solver, solve_all
from hgrdsl.cli.options import format_option, jobs_option, solver_options
from hgrdsl.evaluation.dataset import read_split
from hgrdsl.evaluation.summary import Outcome, summarize, summary_text
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.solution import Solution


@click.command("eval")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each problem's result and mark to this file, as JSON Lines.",
)
@format_option
@jobs_option
@solver_options
def evaluate(
    folder: Path,
    output: Path | None,
    output_format: str,
    jobs: int,
    make_solver: Callable[[], Solver],
) -> None:
    """Score the solver on the Geometry3K split in FOLDER."""
    questions = read_split(folder)
    solutions = solve_all((Entry(path.name, path) for path in questions), make_solver(), jobs)
    outcomes = []
    with _opened(output) if output else nullcontext() as file:
        for solution, question in zip(
            _shown(solutions, len(questions)), questions.values(), strict=True
        ):
            outcomes.append(Outcome(question, solution))
            if file:
                print(json.dumps(outcomes[-1].to_dict()), file=file, flush=True)
    summary = summarize(outcomes)
    click.echo(json.dumps(summary) if output_format == "json" else summary_text(summary))


def _opened(path: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8")
    except OSError as error:
        raise click.BadParameter(f"{path}: {error.strerror}", param_hint="--output") from None


def _shown(solutions: Iterable[Solution], total: int) -> Iterator[Solution]:
    """Shows progress: a bar on a terminal, and a line for each tenth in a log."""
    if sys.stderr.isatty():
        with click.progressbar(solutions, total, "Solving", show_pos=True, file=sys.stderr) as bar:
            yield from bar
        return
    for done, solution in enumerate(solutions, 1):
        if 10 * done // total > 10 * (done - 1) // total:
            click.echo(f"Solving {done}/{total}", err=True)
        yield solution
