"""`python -m hgrdsl.vision.training`."""

import os
from functools import partial
from pathlib import Path

import click

from hgrdsl.compiler.atomic_write import write_file

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("split", type=_FOLDER)
@click.argument("symbols", type=_FOLDER)
@click.argument("output", type=click.Path(file_okay=False, path_type=Path))
@click.option("--steps", type=click.IntRange(min=1), default=14_000, show_default=True)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
def main(split: Path, symbols: Path, output: Path, steps: int, seed: int) -> None:
    """Train on a Geometry3K SPLIT and its SYMBOLS, and write two networks to the folder OUTPUT.

    To go on after an interruption, run the same command again.
    """
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from hgrdsl.vision.training.detector import train_detector
    from hgrdsl.vision.training.judge import train_judge

    say, detector = partial(click.echo, err=True), output / "detector.onnx"
    trained = train_detector(split, symbols, steps, seed, output / "detector.checkpoint", say)
    write_file(detector, trained)
    write_file(output / "judge.onnx", train_judge(split, symbols, detector, seed, say))


if __name__ == "__main__":
    main()
