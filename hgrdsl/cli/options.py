"""Options that several commands share."""

from collections.abc import Callable, Collection
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from hgrdsl import api
from hgrdsl.batch import Solver
from hgrdsl.batch.waiting import DEFAULT_WORKER_WAIT, WorkerWait
from hgrdsl.compiler.loading import sound_library, sound_pool
from hgrdsl.dqn_policy import DqnPolicy
from hgrdsl.evaluation.ablation import ablated
from hgrdsl.readers.files import Entry
from hgrdsl.runtime.ir.theorem import Pool

Command = TypeVar("Command", bound=Callable[..., Any])

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="How to print the results.",
)


def batch_options(command: Command) -> Command:
    command = click.option(
        "--worker-wait",
        type=click.FloatRange(min=0),
        callback=lambda _, __, seconds: WorkerWait(seconds, partial(click.echo, err=True)),
        default=DEFAULT_WORKER_WAIT,
        show_default=True,
        metavar="SECONDS",
        help="How long to wait while that cluster has no workers.",
    )(command)
    command = click.option(
        "--scheduler", metavar="ADDRESS", help="Solve on the Dask cluster with this scheduler."
    )(command)
    return click.option(
        "--jobs",
        type=click.IntRange(min=1),
        default=1,
        metavar="N",
        help="Solve on this many processes.",
    )(command)


strict_option = click.option(
    "--strict", is_flag=True, help="Take nothing unstated from the drawing."
)


def positive(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        raise click.BadParameter("it must be more than 0")
    return seconds


timeout_option = click.option(
    "--timeout",
    callback=positive,
    default=api.DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="The time limit for each problem.",
)


def printed_options(command: Command) -> Command:
    command = click.option("--text", help="The problem in English, with LaTeX or Unicode.")(command)
    return click.option(
        "--image",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="The problem's diagram, as PNG or JPEG.",
    )(command)


def printed_entry(image: Path | None, text: str | None) -> Entry:
    return Entry(image.stem if image else "problem", {"image": image, "problem_text": text})


def library_options(command: Command) -> Command:
    command = click.option("--no-bundled", is_flag=True, help="Leave out the bundled library.")(
        command
    )
    return click.option(
        "--theorems",
        multiple=True,
        type=click.Path(path_type=Path),
        help="Add a .hgm file, or a folder of them. May be repeated.",
    )(command)


def pool_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `make_pool`, so that it can validate its input before the theorems load."""

    @library_options
    @click.option(
        "--pool",
        "pool_file",
        type=click.Path(path_type=Path),
        help="Use just the theorems in this file, which `hgrc build` wrote.",
    )
    @wraps(command)
    def with_pool(
        theorems: tuple[Path, ...], no_bundled: bool, pool_file: Path | None, **others: Any
    ) -> None:
        def make_pool(without: Collection[str] = ()) -> Pool:
            if pool_file and (theorems or no_bundled or without):
                raise click.UsageError("--pool goes with no other choice of theorems")
            if pool_file:
                return api.load_pool(pool_file)
            if without:
                pool = ablated(sound_library(theorems, bundled=not no_bundled), without)
            else:
                pool = sound_pool(theorems, bundled=not no_bundled)
            for warning in pool.warnings:
                click.echo(warning, err=True)
            return pool

        command(make_pool=make_pool, **others)

    return with_pool


def solver_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `make_solver`, in place of `make_pool`."""

    @pool_options
    @click.option(
        "--policy",
        type=click.Choice(list(api.POLICIES)),
        default="heuristic",
        show_default=True,
        help="What picks the next theorem.",
    )
    @click.option(
        "--weights",
        type=click.Path(path_type=Path),
        help="For --policy dqn: weights from `hgrc train`, in place of the shipped ones.",
    )
    @timeout_option
    @click.option(
        "--max-steps",
        type=click.IntRange(min=0),
        metavar="N",
        help="A limit on applications, which cuts off at the same place on any machine.",
    )
    @strict_option
    @click.option("--verify", is_flag=True, help="Check the result on figures built to scale.")
    @wraps(command)
    def with_solver(
        make_pool: Callable[[Collection[str]], Pool],
        policy: str,
        weights: Path | None,
        max_steps: int | None,
        timeout: float,
        strict: bool,
        verify: bool,
        **others: Any,
    ) -> None:
        def make_solver(without: Collection[str] = ()) -> Solver:
            if weights and policy != "dqn":
                raise click.UsageError("--weights goes with --policy dqn")
            chooser = DqnPolicy(weights) if weights else api.policy_of(policy)
            return Solver(make_pool(without), chooser, timeout, strict, verify, max_steps)

        command(make_solver=make_solver, **others)

    return with_solver
