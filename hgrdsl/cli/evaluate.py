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
from hgrdsl.evaluation.splits import (
    Split,
    formalgeo_split,
    geometry3k_split,
    keyed_split,
    proving_split,
)
from hgrdsl.evaluation.summary import summarize, summary_text
from hgrdsl.readers.formalgeo.folders import problem_files

_SPLITS_OF_FILES = {".txt": proving_split, ".jsonl": keyed_split, ".ndjson": keyed_split}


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
    """Score the solver on the split of Geometry3K or FormalGeo7K in FOLDER.

    FOLDER may also be a .jsonl file of problems that each have an `answer`, or a .txt file of
    problems in AlphaGeometry's language.
    """
    split = _split_in(folder, parse, unseen_in)
    solutions = solve_all(
        (item.entry for item in split.items),
        make_solver(without),
        jobs,
        scheduler,
        worker_wait,
    )
    outcomes = []
    with (
        closing(solutions),
        line_writer(output) if output else nullcontext() as write_line,
        progress("Solving", len(split.items), logged=True) as advance,
    ):
        for solution, item in zip(solutions, split.items, strict=True):
            outcomes.append(item.score(replace(solution, working=None)))
            if write_line:
                with uninterrupted():
                    write_line(json.dumps(outcomes[-1].to_dict()))
            advance()
    summary = summarize(outcomes, split.breakdowns)
    click.echo(json.dumps(summary) if output_format == "json" else summary_text(summary))


def _split_in(folder: Path, parse: str | None, unseen_in: Path | None) -> Split:
    of_a_file = None if folder.is_dir() else _SPLITS_OF_FILES.get(folder.suffix.lower())
    if of_a_file or (files := problem_files(folder)):
        if unseen_in or parse not in (None, None if of_a_file else "both"):
            raise click.UsageError(
                "--parse and --unseen-in are only for a Geometry3K split, "
                "though FormalGeo's takes --parse both"
            )
        return of_a_file(folder) if of_a_file else formalgeo_split(files, bool(parse))
    parsed = ("text", "diagram") if parse == "both" else (parse,) if parse else ()
    return geometry3k_split(folder, parsed, unseen_in)
