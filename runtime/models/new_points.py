"""Tests that some statements place a new point wherever the old ones may be, and draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.givens import complaint, resolve
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.hologram.visual import drawn_circle
from hgrdsl.runtime.ir.problem import Given, Position, Problem
from hgrdsl.runtime.ir.terms import Term, names_in
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.models.constructions import find_places
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.sampler import Figures, extended, sample
from hgrdsl.runtime.models.scene import Array, Placement, Scene
from hgrdsl.runtime.models.starts import random_starts
from hgrdsl.runtime.primitives.plane import cross
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import ERROR_GROWTH, SLIM_CLEARANCE

_MOST_FIGURES = 48
_TRIES = (8, 120)
_EXACT = 1e-9
_FLAT = 1e-6
_STEP = 1e-6
_FLAT_SLOPE = 1e-3


class Place(NamedTuple):
    position: Position | None
    """In the drawing, if that has a faithful place for it."""
    surplus: list[Given]
    """The statements that hold only if the others and the givens make them. Floats cannot tell."""


def place_for(setup: Setup, name: str, givens: Sequence[Given]) -> Place:
    """Raises `ProblemError` unless each model of the old points has room for it."""
    old = setup.resolved.sorts
    if name in old:
        raise ProblemError(f"the problem has `{name}` already")
    resolved = resolve(Problem("", tuple(givens), None), setup.pool)
    for given in givens:
        if name not in names_in(given.statement):
            raise complaint(
                given, f"does not speak of {name}, so it would constrain the old points"
            )
        if strangers := [n for n in names_in(given.statement) if n not in old and n != name]:
            raise complaint(given, f"names `{strangers[0]}`, which the problem does not have")
    if resolved.sorts[name] is not Sort.POINT:
        raise ProblemError(f"`{name}` must be a point")
    if misused := [n for n, sort in resolved.sorts.items() if old.get(n, sort) is not sort]:
        raise ProblemError(f"`{misused[0]}` is a {old[misused[0]].value}")
    stated = [*(s for s, _ in resolved.statements), *resolved.implied, *resolved.alternatives]
    statements = written_out(stated, setup.pool.definitions)
    figures = _with_the_point(setup, name, statements)
    position = _in_the_drawing(setup, name, statements)
    if position and not _has_their_sides(
        figures.placement(), setup.problem.positions, name, position
    ):
        position = None
    meanings = {r.given: written_out([s], setup.pool.definitions) for s, r in resolved.statements}
    return Place(position, _surplus(figures[:1], name, meanings))


def _surplus(figure: Figures, name: str, meanings: Mapping[Given, tuple[Term, ...]]) -> list[Given]:
    """Those whose equations are not independent of the rest, as the point moves."""
    moved = figure[[0] * 4]
    moved.rows[:, figure.scene.columns[name]] += _STEP * np.array(
        [[1, 0], [0, 1], [-1, 0], [0, -1]]
    )

    def slopes(statements: tuple[Term, ...]) -> Array:
        alone = replace(moved, scene=replace(moved.scene, statements=statements))
        zeros = np.array(alone.conditions(alone.placement()).zeros).reshape(-1, 4)
        return np.asarray((zeros[:, :2] - zeros[:, 2:]) / _STEP)

    def rank(*parts: Array) -> int:
        return int(np.linalg.matrix_rank(np.vstack([np.zeros((1, 2)), *parts]), _FLAT_SLOPE))

    own = {given: slopes(statements) for given, statements in meanings.items()}
    placing, surplus = list[Array](), []
    for given in sorted((g for g in own if len(own[g])), key=lambda g: -rank(own[g])):
        if rank(*placing, own[given]) - rank(*placing) == rank(own[given]) > 0:
            placing.append(own[given])
        else:
            surplus.append(given)
    return surplus


def _with_the_point(setup: Setup, name: str, statements: tuple[Term, ...]) -> Figures:
    random, models = np.random.default_rng(0), ModelFinder(setup).models()
    if models:
        left, slack = models.figures[:_MOST_FIGURES], ERROR_GROWTH * models.rounding
    else:  # with nothing known of the old points, they may be anywhere
        sorts = {n: setup.resolved.sorts[n] for n in names_in(*statements) if n != name}
        anywhere = Scene(sorts, ())
        starts = random_starts(anywhere, _MOST_FIGURES, random)
        left, slack = sample(anywhere, starts, random, setup.deadline), 0
    scene = replace(
        left.scene, sorts={**left.scene.sorts, name: Sort.POINT}, statements=statements, visual=()
    )
    found = None
    for tries in _TRIES:
        larger = extended(left, scene, tries, random, setup.deadline)
        error, clearance = larger.quality()
        noise = np.repeat(ERROR_GROWTH * np.sqrt(left.quality()[0]), tries)
        fits = error < _EXACT + slack + noise * (noise > 1e-6)
        is_new = fits & (clearance > SLIM_CLEARANCE)
        found = larger[is_new] if found is None or not len(found) else found
        lacking = ~is_new.reshape(-1, tries).any(axis=1)
        if not lacking.any():
            return found
        left = left[lacking]
    if fits.reshape(-1, tries).any(axis=1).all():
        raise ProblemError(f"{name} would fall on an old point, or make a figure flat")
    raise ProblemError(
        f"there is no such {name} in some figures that fit the givens, "
        "so this would constrain the old points"
    )


def _in_the_drawing(setup: Setup, name: str, statements: tuple[Term, ...]) -> Position | None:
    hologram, drawn = setup.build().hologram, dict[str, tuple[Sort, Sequence[float]]]()
    for old in (each for each in names_in(*statements) if each != name):
        if old in setup.problem.positions:
            drawn[old] = Sort.POINT, setup.problem.positions[old]
        elif old in hologram.numbers and (circle := drawn_circle(hologram, hologram.numbers[old])):
            drawn[old] = Sort.CIRCLE, (circle.center.real, circle.center.imag, circle.radius)
        else:
            return None
    places = find_places([name], statements, drawn, setup.deadline)
    return places[0] if places else None


def _has_their_sides(
    models: Placement, positions: Mapping[str, Position], name: str, position: Position
) -> bool:
    """A drawing that is not to scale could put it where no model has it."""
    drawn = {n: complex(*at) for n, at in positions.items() if n in models}
    if name not in models or len(drawn) < 2:
        return True

    def sides(at: Placement) -> np.ndarray:
        turns, orders = [], []
        for a, b in ((at[a] - at[name], at[b] - at[name]) for a, b in combinations(drawn, 2)):
            ratio = a.conjugate() * b / abs(a * b)
            turns.append(np.sign(cross(a, b)) * (abs(ratio.imag) > _FLAT))
            orders.append(np.sign(ratio.real))
        return np.array([turns, orders]).reshape(2, len(turns), -1)

    (our_turns, our_orders), (turns, orders) = (
        sides({**drawn, name: complex(*position)}),
        sides(models),
    )
    in_order = np.where(turns == 0, orders == our_orders, True).all(axis=0)
    agree = [((turns == 0) | (turns == mirror * our_turns)).all(axis=0) for mirror in (1, -1)]
    return bool((in_order & (agree[0] | agree[1])).all())
