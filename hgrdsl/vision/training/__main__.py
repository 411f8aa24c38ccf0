"""`python -m hgrdsl.vision.training`."""

import os
from functools import partial
from pathlib import Path

import click

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("geometry3k", type=_FOLDER)
@click.argument("symbols", type=_FOLDER)
@click.argument("formalgeo", type=_FOLDER)
@click.argument("fonts", type=_FOLDER)
@click.argument("output", type=_FOLDER)
@click.option(
    "--steps",
    type=click.IntRange(min=1),
    nargs=2,
    default=(14_000, 21_000),
    show_default=True,
    help="In the first round, and in the second.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
def main(
    geometry3k: Path,
    symbols: Path,
    formalgeo: Path,
    fonts: Path,
    output: Path,
    steps: tuple[int, int],
    seed: int,
) -> None:
    """Train on a GEOMETRY3K split with its SYMBOLS, a FORMALGEO split, and figures set in FONTS.

    Three networks are written to the folder OUTPUT. To go on after an interruption, run the same
    command again.
    """
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from hgrdsl.vision.training.stages import Sources, train

    train(
        Sources(geometry3k, symbols, formalgeo, fonts),
        output,
        steps,
        seed,
        partial(click.echo, err=True),
    )


if __name__ == "__main__":
    main()
