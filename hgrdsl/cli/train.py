"""`hgrc train`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from hgrdsl.cli.options import pool_options, positive
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.extras import needing_extra
from hgrdsl.readers.files import Entry, entries_in
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool

_NATURAL = click.IntRange(min=0)
_option = partial(click.option, show_default=True)


@click.command()
@click.argument("problems", nargs=-1, required=True, type=click.Path(path_type=Path))
@_option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="weights.safetensors",
    help="The weights. The checkpoints and the learning curve go beside them.",
)
@_option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    metavar="N",
    help="Fixes every random choice.",
)
@_option(
    "--pretraining-steps",
    type=_NATURAL,
    default=10_000,
    metavar="N",
    help="Updates on the first memory.",
)
@_option(
    "--episodes", type=_NATURAL, default=12_000, metavar="N", help="Problems played after that."
)
@_option(
    "--figures",
    type=_NATURAL,
    default=24_000,
    metavar="N",
    help="Generated for the prover, if some problems are in AlphaGeometry's language.",
)
@_option("--alpha", type=click.FloatRange(0, 1), default=0.8, help="The greatest penalty for work.")
@_option("--sigma", callback=positive, default=10.0, help="The work that costs 63% of that.")
@pool_options
def train(
    problems: tuple[Path, ...],
    output: Path,
    seed: int,
    pretraining_steps: int,
    episodes: int,
    figures: int,
    alpha: float,
    sigma: float,
    make_pool: Callable[[], Pool],
) -> None:
    """Train the DQN policy on PROBLEMS, which are as for `hgrc solve`.

    To go on after an interruption, run the same command again.
    """
    entries = list(map(entries_in, problems))
    with needing_extra("dqn", "training"):
        from hgrdsl.dqn.curve import curve_png
        from hgrdsl.dqn.prover.training import ProverTraining
        from hgrdsl.dqn.training import NothingToLearnError, Plan, Training
        from hgrdsl.dqn.weights import SHIPPED, Networks, load_networks, weights_file

    pool, say = make_pool(), partial(click.echo, err=True)
    sets = [list(_readable(own, pool)) for own in entries]
    stated = [[problem for problem in own if not problem.clauses] for own in sets]
    constructed = [problem for own in sets for problem in own if problem.clauses]
    checkpoint, prover_checkpoint, curve = (
        output.with_name(output.stem + end)
        for end in (".checkpoint", ".prover.checkpoint", ".curve.png")
    )
    training = Training(stated, pool, Plan(seed, pretraining_steps, episodes, alpha, sigma), say)
    origin: dict[str, object]
    try:
        networks, origin = Networks(training.run(checkpoint)), {**training.identity}
    except NothingToLearnError as error:
        checkpoint.unlink(missing_ok=True)
        if not constructed:
            raise
        say(f"for the hologram, {error}; it keeps the shipped network")
        networks, origin = Networks(load_networks(SHIPPED).hologram), {}
    if constructed:
        proving = ProverTraining(constructed, pool, seed, figures, say)
        networks = networks._replace(prover=proving.run(prover_checkpoint))
        origin["prover"] = proving.identity
        if networks.prover is None and not training.curve:
            prover_checkpoint.unlink()
            raise NothingToLearnError("no proof needs an auxiliary point, so none can teach")
        if networks.prover is None:
            say("no proof needs an auxiliary point, so the prover keeps its own choices")
    write_file(output, weights_file(networks, origin))
    if training.curve:
        write_file(curve, curve_png(training.curve, training.baseline, pretraining_steps))
    for finished in (checkpoint, prover_checkpoint):
        finished.unlink(missing_ok=True)
    click.echo(f"wrote {output}" + f" and {curve}" * bool(training.curve))


def _readable(entries: Iterator[Entry], pool: Pool) -> Iterator[Problem]:
    from hgrdsl.runtime.closure.stepwise import check_clauses

    for entry in entries:
        try:
            check_clauses((problem := entry.read()).clauses, pool)
        except HgrError as error:
            click.echo(f"left out {entry.id}: {error}", err=True)
        else:
            yield problem
