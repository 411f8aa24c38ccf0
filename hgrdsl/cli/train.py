"""`hgrc train`."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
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
    help="The weights. The checkpoint and the learning curve go beside them.",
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
    default=5000,
    metavar="N",
    help="Updates on the first memory.",
)
@_option("--episodes", type=_NATURAL, default=3000, metavar="N", help="Problems played after that.")
@_option("--alpha", type=click.FloatRange(0, 1), default=0.8, help="The greatest penalty for work.")
@_option("--sigma", callback=positive, default=10.0, help="The work that costs 63% of that.")
@pool_options
def train(
    problems: tuple[Path, ...],
    output: Path,
    seed: int,
    pretraining_steps: int,
    episodes: int,
    alpha: float,
    sigma: float,
    make_pool: Callable[[], Pool],
) -> None:
    """Train the DQN policy on PROBLEMS, which are as for `hgrc solve`.

    To go on after an interruption, run the same command again.
    """
    entries = chain(*map(entries_in, problems))
    with needing_extra("dqn", "training"):
        from hgrdsl.dqn.agent import weights_file
        from hgrdsl.dqn.curve import curve_png
        from hgrdsl.dqn.training import Plan, Training

    plan = Plan(seed, pretraining_steps, episodes, alpha, sigma)
    training = Training(list(_readable(entries)), make_pool(), plan, partial(click.echo, err=True))
    checkpoint, curve = (
        output.with_name(output.stem + end) for end in (".checkpoint", ".curve.png")
    )
    write_file(output, weights_file(training.run(checkpoint), training.identity))
    write_file(curve, curve_png(training.curve, training.baseline, pretraining_steps))
    checkpoint.unlink()
    click.echo(f"wrote {output} and {curve}")


def _readable(entries: Iterator[Entry]) -> Iterator[Problem]:
    for entry in entries:
        try:
            yield entry.read()
        except HgrError as error:
            click.echo(f"left out {entry.id}: {error}", err=True)
