"""Options that several commands share."""

from collections.abc import Callable, Collection
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from hgrdsl import api
from hgrdsl.batch import Solver
from hgrdsl.compiler.loading import sound_library
from hgrdsl.evaluation.ablation import ablated

Command = TypeVar("Command", bound=Callable[..., Any])

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="How to print the results.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Solve on this many processes.",
)


strict_option = click.option(
    "--strict", is_flag=True, help="Take nothing unstated from the drawing."
)


def _positive(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        raise click.BadParameter("it must be more than 0")
    return seconds


timeout_option = click.option(
    "--timeout",
    callback=_positive,
    default=api.DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="The time limit for each problem.",
)


def pool_options(command: Command) -> Command:
    command = click.option("--no-bundled", is_flag=True, help="Leave out the bundled library.")(
        command
    )
    return click.option(
        "--theorems",
        multiple=True,
        type=click.Path(path_type=Path),
        help="Add a .hgm file, or a folder of them. May be repeated.",
    )(command)


def solver_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `make_solver`, so that it can vet its input before the theorems load."""

    @pool_options
    @click.option(
        "--policy",
        type=click.Choice(list(api.POLICIES)),
        default="heuristic",
        show_default=True,
        help="What picks the next theorem.",
    )
    @timeout_option
    @strict_option
    @click.option("--verify", is_flag=True, help="Check the result on figures built to scale.")
    @wraps(command)
    def with_solver(
        theorems: tuple[Path, ...],
        no_bundled: bool,
        policy: str,
        timeout: float,
        strict: bool,
        verify: bool,
        **others: Any,
    ) -> None:
        def make_solver(without: Collection[str] = ()) -> Solver:
            pool = ablated(sound_library(theorems, bundled=not no_bundled), without)
            for warning in pool.warnings:
                click.echo(warning, err=True)
            return Solver(pool, policy, timeout, strict, verify)

        command(make_solver=make_solver, **others)

    return with_solver
