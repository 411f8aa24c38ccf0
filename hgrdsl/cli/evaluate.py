"""`hgrc eval`."""

import json
from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

import click

from hgrdsl.batch import Solver, solve_all
from hgrdsl.batch.waiting import WorkerWait
from hgrdsl.cli.interrupts import uninterrupted
from hgrdsl.cli.options import batch_options, format_option, solver_options
from hgrdsl.cli.output import line_writer
from hgrdsl.cli.progress import progress
from hgrdsl.evaluation.ablation import PARTS
from hgrdsl.evaluation.dataset import read_split, unseen
from hgrdsl.evaluation.summary import Outcome, summarize, summary_text
from hgrdsl.readers.files import Entry


@click.command("eval")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each problem's result and score to this file, as JSON Lines.",
)
@click.option(
    "--without",
    type=click.Choice(PARTS),
    multiple=True,
    help="Leave out proving or property theorems, or mathematical or visual constraints.",
)
@click.option(
    "--parse",
    type=click.Choice(["text", "diagram", "both"]),
    help="Read the English, the image or both, in place of their annotations.",
)
@click.option(
    "--unseen-in",
    type=click.Path(path_type=Path),
    metavar="SPLIT",
    help="Leave out the problems whose image also occurs in this split.",
)
@format_option
@batch_options
@solver_options
def evaluate(
    folder: Path,
    output: Path | None,
    without: tuple[str, ...],
    parse: str | None,
    unseen_in: Path | None,
    output_format: str,
    jobs: int,
    scheduler: str | None,
    worker_wait: WorkerWait,
    make_solver: Callable[..., Solver],
) -> None:
    """Score the solver on the Geometry3K split in FOLDER."""
    questions = read_split(folder)
    if unseen_in:
        questions = unseen(questions, unseen_in)
    parsed = ("text", "diagram") if parse == "both" else (parse,) if parse else ()
    solutions = solve_all(
        (Entry(path.name, path, parse=parsed) for path in questions),
        make_solver(without),
        jobs,
        scheduler,
        worker_wait,
    )
    outcomes = []
    with (
        closing(solutions),
        line_writer(output) if output else nullcontext() as write_line,
        progress("Solving", len(questions), logged=True) as advance,
    ):
        for solution, question in zip(solutions, questions.values(), strict=True):
            outcomes.append(Outcome(question, replace(solution, working=None)))
            if write_line:
                with uninterrupted():
                    write_line(json.dumps(outcomes[-1].to_dict()))
            advance()
    summary = summarize(outcomes)
    click.echo(json.dumps(summary) if output_format == "json" else summary_text(summary))
