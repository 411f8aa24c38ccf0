"""Figures to render, built to scale from the formal statements of FormalGeo7K's problems."""

import cmath
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import hgrdsl
from hgrdsl.readers.formalgeo.folders import problem_files
from hgrdsl.readers.image.shapes import Circle, Curve, Segment
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import head_of, names_in
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.layout import undrawn_setup
from hgrdsl.runtime.models.models import Models
from hgrdsl.runtime.models.posing import levelling, posed
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.vision.training.scenes import Scene

_LEAST_APART = 0.07
_MOST_SECONDS = 2


def modelled_scenes(split: Path) -> Iterator[Scene]:
    pool = hgrdsl.load_theorems()
    for file in problem_files(split):
        with suppress(hgrdsl.HgrError):
            yield from _scene_of(hgrdsl.read_problem(file), pool)


def stated(problem: Problem, relation: str) -> list[tuple[str, ...]]:
    statements = (given.statement for given in problem.givens)
    return [names_in(statement) for statement in statements if head_of(statement) == relation]


def _scene_of(problem: Problem, pool: Pool) -> Iterator[Scene]:
    setup = undrawn_setup(Setup(problem, pool, Deadline(_MOST_SECONDS)))
    if not (models := Models(setup)):
        return
    figure = posed(models.figures, setup.deadline)
    placement, named = figure.placement(), figure.scene.named
    at = {name: complex(placement[name][0]) for name in named(Sort.POINT)}
    ends = stated(problem, "segment") + [order[::2] for order in stated(problem, "between")]
    circles = (placement[name] for name in named(Sort.CIRCLE))
    scene = Scene(
        [Segment(at[a], at[b]) for a, b in ends],
        curves=[Curve(Circle(complex(c.center[0]), float(c.radius[0]))) for c in circles],
        dots=list(at.values()),
    )
    _, size = scene.extent()
    if ends and min(abs(a - b) for a, b in combinations(scene.dots, 2)) > _LEAST_APART * abs(size):
        turn = levelling(at, figure.scene.statements) * cmath.rect(1, cmath.pi)  # y runs down
        yield scene.mapped(2 * turn / abs(size))
