"""A true figure with exact metric givens, and the other figures that meet them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.soundness.drawings import arrangement, orientations
from benchmarks.soundness.families import Family
from benchmarks.soundness.geometry import Figure
from benchmarks.soundness.meaning import decimal, holds, miss_of, size_of
from benchmarks.soundness.parts import Parts, parts_of

Array = NDArray[np.float64]
Function = Callable[[Figure], float]

EXACT = 1e-12
"""How nearly, and relatively, a model meets its givens."""
MOVES = 1e-4
"""A relative change that no error of arithmetic explains."""
STEP = 1e-5


@dataclass(frozen=True)
class Space:
    """A family's figures of one sign, as a function of the parameters."""

    family: Family
    sign: int

    def figure(self, at: Array) -> Figure:
        return self.family.figure(at.tolist(), self.sign)

    def values(self, functions: Sequence[Function], at: Array) -> Array:
        figure = self.figure(at)
        return np.array([function(figure) for function in functions])

    def slopes(self, functions: Sequence[Function], at: Array) -> Array:
        """A row for each function, and a column for each parameter."""
        columns = [
            self.values(functions, at + step) - self.values(functions, at - step)
            for step in STEP * np.eye(len(at))
        ]
        return np.array(columns).T / (2 * STEP)

    def settle(self, equations: Sequence[str], at: Array) -> Array | None:
        """Parameters near these at which the equations hold, by Newton's method."""
        functions = [miss_of(equation) for equation in equations]
        try:
            for _ in range(10):
                misses = self.values(functions, at)
                if np.all(np.abs(misses) < EXACT):
                    return at
                if not np.all(np.isfinite(misses)) or np.abs(at - 0.5).max() > 2:
                    break
                at = at - np.linalg.lstsq(self.slopes(functions, at), misses, rcond=None)[0]
        except (ArithmeticError, np.linalg.LinAlgError):
            pass
        return None

    def is_true(self, figure: Figure) -> bool:
        return all(holds(statement, figure) for statement in self.family.statements)


@dataclass(frozen=True)
class Model:
    space: Space
    at: Array
    parts: Parts
    given: list[str]
    """Independent measures, whose stated values are exact."""
    equations: list[str]
    """What is stated of them, in the same order, and then of any that the family always gives."""

    @cached_property
    def figure(self) -> Figure:
        return self.space.figure(self.at)

    @cached_property
    def unstated(self) -> list[str]:
        stated = {text.split(" = ")[0] for text in (*self.equations, *self.space.family.statements)}
        return [measure for measure in self.parts.measures if measure not in stated]

    @cached_property
    def _slopes(self) -> Array:
        return self.space.slopes([size_of(measure) for measure in self.given], self.at)

    @cached_property
    def response(self) -> Array:
        """How each parameter (a row) moves as each given (a column) grows."""
        return np.asarray(np.linalg.pinv(self._slopes))

    def sensitivity(self, measure: str) -> Array:
        """How a determined measure moves as each given grows."""
        return np.asarray(self.space.slopes([size_of(measure)], self.at)[0] @ self.response)

    def determined(self, others: Sequence[Figure]) -> list[str]:
        """The unstated measures that have no slope along the givens, nor differ in the others."""
        sizes = [size_of(measure) for measure in self.unstated]
        slopes = self.space.slopes(sizes, self.at)
        across = np.abs(slopes - slopes @ self.response @ self._slopes).max(axis=1)
        return [
            measure
            for measure, size, slope in zip(self.unstated, sizes, across, strict=True)
            if slope < 1e-6 * (true := size(self.figure))
            and all(abs(size(other) - true) < 1e-9 * true for other in others)
        ]

    def others(self, random: Random, tries: int) -> list[Figure]:
        """Distant figures with the same givens and the same arrangement."""
        if len(self.given) == len(self.at):
            return []
        found, wanted = [], arrangement(self.figure)
        for _ in range(tries):
            step = np.array([random.gauss(0, 1) for _ in self.at])
            step -= self.response @ self._slopes @ step
            step *= random.uniform(0.1, 0.7) / np.linalg.norm(step)
            if (at := self.space.settle(self.equations, self.at + step)) is not None:
                figure = self.space.figure(at)
                if arrangement(figure) == wanted and self.space.is_true(figure):
                    found.append(figure)
        return found

    def with_also(self, equation: str) -> Array | None:
        """Parameters at which this holds too, with the same givens and orientations."""
        at = self.space.settle([*self.equations, equation], self.at)
        if at is None or not self.space.is_true(figure := self.space.figure(at)):
            return None
        return at if orientations(figure) == orientations(self.figure) else None

    def surely_fails(self, claim: str) -> bool:
        """Whether the claim misses by far more than the figure's own error could make it."""
        miss = miss_of(claim)
        true = miss(self.figure)
        if holds(claim, self.figure, 0) or abs(true) < 900 * EXACT:
            return False
        errors = self.response * [EXACT * size_of(measure)(self.figure) for measure in self.given]
        nudged = [miss(self.space.figure(self.at + error)) for error in errors.T]
        return abs(true) > 20 * sum(abs(other - true) for other in nudged if other != true)


def make_model(family: Family, count: int, random: Random) -> Model | None:
    """A figure with up to `count` independent givens, or None if this try came to nothing."""
    space = Space(family, random.choice((1, -1)))
    start = np.array([random.uniform(0.05, 0.95) for _ in range(family.freedom)])
    first = space.figure(start)
    if not space.is_true(first):
        return None
    parts = parts_of(family, first, random)
    given = _independent(space, start, _offered(family, parts, random), count)
    equations = _rounded(space, start, given)
    at = space.settle(equations, start)
    if at is None or np.abs(at - 0.5).max() > 0.5:
        return None
    figure = space.figure(at)
    if arrangement(figure) != arrangement(first) or not space.is_true(figure):
        return None
    if _independent(space, at, given, len(given)) != given:
        return None
    sums = [measure for measure in family.always_given if measure not in given]
    equations += [f"{measure} = {decimal(size_of(measure)(figure), 8)}" for measure in sums]
    return Model(space, at, parts, given, equations)


def _offered(family: Family, parts: Parts, random: Random) -> list[str]:
    """Measures in the order in which to try them as givens. Some problems lean to one sort."""
    for_lengths, for_angles = random.choice(((1, 1), (1, 1), (1, 6), (6, 1)))
    sorts = ((parts.lengths, for_lengths), (parts.angles, for_angles), (parts.others, 0.25))
    turns = {m: random.expovariate(weight / len(sort)) for sort, weight in sorts for m in sort}
    return [*family.always_given, *sorted(turns, key=turns.__getitem__)]


def _independent(space: Space, at: Array, measures: list[str], count: int) -> list[str]:
    """The first measures, up to the count, of which none nearly follows from those before it."""
    count = max(count, len(space.family.always_given) - 1)
    sizes = [size_of(measure) for measure in measures]
    chosen: list[str] = []
    basis: list[Array] = []
    rows = zip(measures, space.values(sizes, at), space.slopes(sizes, at), strict=True)
    for measure, size, slope in rows:
        rest = slope - sum((slope @ unit) * unit for unit in basis)
        norm = np.linalg.norm(rest)
        if len(chosen) < count and norm > max(1e-5 * size, 2e-3 * np.linalg.norm(slope)):
            chosen.append(measure)
            basis.append(rest / norm)
    return chosen


def _rounded(space: Space, at: Array, given: list[str]) -> list[str]:
    """Whole values for the measures, with decimals only where the figure would move too far."""
    sizes = [size_of(measure) for measure in given]
    reaches = np.abs(np.linalg.pinv(space.slopes(sizes, at))).max(axis=0)
    equations = []
    for measure, size, reach in zip(given, space.values(sizes, at), reaches, strict=True):
        places = 0
        while places < 8 and abs(round(size, places) - size) > min(0.15 / reach, size / 5):
            places += 1
        equations.append(f"{measure} = {decimal(size, places)}")
    return equations
