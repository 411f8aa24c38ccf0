"""Builds the figures of a problem that is stated as a construction, one clause at a time."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from hgrdsl.runtime.closure.atoms import equations_of
from hgrdsl.runtime.closure.figure import shown
from hgrdsl.runtime.closure.lowering import Lowered
from hgrdsl.runtime.closure.placing import crossings, excess_of, hold, loci
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.givens import complaint
from hgrdsl.runtime.hologram.own_measures import undefined_word
from hgrdsl.runtime.ir.problem import CONSTRUCTION_PREFIX, Clause
from hgrdsl.runtime.ir.terms import calls_in, names_in
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.compass.curves import Curve, Straight, unit
from hgrdsl.runtime.models.least_squares import descend
from hgrdsl.runtime.models.scene import Array

_APART = 1e-3
_FARTHEST = 100
"""These two are in units of the first points' spread."""
_DESCENTS = 160
"""So many figures go to least squares, which is far slower than a compass."""
_STEPS = 60
_JITTER = 0.01
_SHAKE = 0.1


class UnbuildableError(ProblemError):
    def __init__(self, clause: Clause, index: int) -> None:
        self.index = index
        cause = "cannot be built: no new point fits it, in any figure of the clauses before"
        super().__init__(f"{clause.place}: `{clause.text}` {cause}")


def check_clauses(clauses: Sequence[Clause], pool: Pool) -> None:
    """Raises `ProblemError` unless the pool defines each construction, with so many arguments."""
    known = [
        n.removeprefix(CONSTRUCTION_PREFIX)
        for n in pool.definitions
        if n.startswith(CONSTRUCTION_PREFIX)
    ]
    for given in (given for clause in clauses for given in clause.givens):
        use = next(part for part in calls_in(given.statement) if part.head != "=")
        name, definition = (
            use.head.removeprefix(CONSTRUCTION_PREFIX),
            pool.definitions.get(use.head),
        )
        if definition is None:
            raise complaint(given, undefined_word(name, known))
        degrees = " and a number of degrees"
        wanted = f"{len(definition.parameters)} points{degrees * (definition.formula is not None)}"
        found = f"{len(use.args)} points{degrees * (use is not given.statement)}"
        if wanted != found:
            raise complaint(given, f"gives `{name}` {found}, and it takes {wanted}")


class Draftsman:
    def __init__(self, setting: Setting, count: int, attempt: int) -> None:
        """In the attempt 0 the figures are plain ones, or near any positions that are given."""
        self._setting, self._count, self._is_plain = setting, count, attempt == 0
        self._random = np.random.default_rng([attempt, setting.setup.seed])
        self._at: dict[str, Array] = {}
        given = {
            n: complex(*at) for n, at in setting.setup.problem.positions.items() if not attempt
        }
        middle, spread = (
            (np.mean([*given.values()]), np.std([*given.values()])) if given else (0, 0)
        )
        self._hints = {name: (at - middle) / spread for name, at in given.items() if spread}

    def figures(self) -> dict[str, Array]:
        """Each point's place in each figure. Raises `UnbuildableError`."""
        for index, clause in enumerate(self._setting.setup.problem.clauses):
            self._setting.setup.deadline.check()
            own = [h.meaning for h in self._setting.hypotheses if h.givens[0].place == clause.place]
            with np.errstate(all="ignore"):
                added = (self._add(*group, clause) for group in self._groups(clause.made, own))
                if not all(meaning.is_whole for meaning in own) or not all(added):
                    raise UnbuildableError(clause, index)
        return self._at

    def _groups(
        self, made: Sequence[str], meanings: Sequence[Lowered]
    ) -> Iterator[tuple[list[str], Lowered]]:
        """The new points that equations tie together, with the statements that they complete."""
        atoms = [atom for meaning in meanings for atom in meaning.atoms]
        tests = [test for meaning in meanings for test in meaning.tests]
        while waiting := [point for point in made if point not in self._at]:
            group = {waiting[0]}
            for _ in waiting:
                group.update(*({*a.points} & {*waiting} for a in atoms if group & {*a.points}))
            known = group | self._at.keys()
            ready = [
                test for test in tests if group & {*names_in(test)} and known >= {*names_in(test)}
            ]
            tied = [
                atom for atom in atoms if group & {*atom.points} or {*made}.isdisjoint(atom.points)
            ]
            yield [point for point in made if point in group], Lowered(tied, ready)

    def _add(self, made: Sequence[str], meaning: Lowered, clause: Clause) -> bool:
        waiting, is_left_to_chance = list(made), False
        while waiting:
            options = {point: list(loci(point, meaning.atoms, self._at)) for point in waiting}
            waiting.remove(point := max(waiting, key=lambda name: min(len(options[name]), 2)))
            if places := next(self._crossings(options[point]), None):
                self._select(np.tile(np.arange(len(places[0])), len(places)))
                self._at[point] = np.concatenate(places)
            else:
                is_left_to_chance = True
                self._at[point] = self._somewhere(point, options[point], clause.made)
            if waiting and not self._keep(self._is_clear([point]), 4 * self._count):
                return False
        fits = self._fit(made, meaning)
        if is_left_to_chance and not fits.any():
            self._descend(made, meaning)
            fits = self._fit(made, meaning)
        for point in self._hints.keys() & {*made} if fits.any() else ():
            miss = np.where(fits, abs(self._at[point] - self._hints[point]), np.inf)
            fits &= miss < miss.min() + 10 * _JITTER
        return self._keep(fits, self._count)

    def _crossings(self, curves: Sequence[list[Curve]]) -> Iterator[list[Array]]:
        pairs = (crossings(*pair) for pair in combinations(curves, 2))
        return (places for places in pairs if any((abs(at) < _FARTHEST).any() for at in places))

    def _somewhere(self, point: str, curves: Sequence[list[Curve]], made: Sequence[str]) -> Array:
        count = len(next(iter(self._at.values()), range(self._count)))
        at = self._noise(count)
        if point in self._hints:
            at = self._hints[point] + _JITTER * at
        elif self._is_plain and self._at.keys() <= {*made}:
            at = 1j * np.exp(2j * np.pi * made.index(point) / len(made)) + 0.4 * at
        if not curves:
            return np.asarray(at)
        nearest = np.array([_nearest(curve, at) for curve in curves[0]])
        return np.asarray(nearest[self._random.integers(len(nearest), size=count), range(count)])

    def _noise(self, count: int) -> Array:
        return self._random.normal(0, 0.7, 2 * count).view(complex)

    def _is_clear(self, points: Sequence[str]) -> Array:
        everywhere, is_clear = np.array(list(self._at.values())), []
        for point in points:
            near = (abs(everywhere - self._at[point]) < _APART).sum(axis=0)
            is_clear.append((near == 1) & (abs(self._at[point]) < _FARTHEST))
        return np.asarray(np.all(is_clear, axis=0))

    def _fit(self, made: Sequence[str], meaning: Lowered) -> Array:
        fits = self._is_clear(made) & hold(meaning.atoms, self._at, 1)
        for test in meaning.tests:
            fits &= shown(test, self._at, 1)
        return np.asarray(fits)

    def _descend(self, made: Sequence[str], meaning: Lowered) -> None:
        self._keep(self._is_clear(made), _DESCENTS)
        for point in made:  # repeats of one figure should start apart
            self._at[point] = self._at[point] + _SHAKE * self._noise(len(self._at[point]))
        equations = [equation for atom in meaning.atoms for equation in equations_of(atom)]
        old = {p: self._at[p] for equation in equations for p in equation.points if p not in made}

        def residuals(rows: Array, index: Array) -> Array:
            at = {name: places[index] for name, places in old.items()}
            at |= zip(made, np.ascontiguousarray(rows).view(complex).T, strict=True)
            zero = np.zeros(len(rows))
            return np.stack([zero, *(zero + excess_of(each, at, 1) for each in equations)], axis=1)

        starts = np.stack([self._at[point] for point in made], axis=1).view(float)
        deadline = self._setting.setup.deadline
        ends = descend(residuals, starts, range(2 * len(made)), _STEPS, deadline)
        self._at |= zip(made, ends.view(complex).T, strict=True)

    def _keep(self, mask: Array, count: int) -> bool:
        """So many of these figures, with repeats if there are too few."""
        if mask.any():
            self._select(np.resize(self._random.permutation(np.flatnonzero(mask)), count))
        return bool(mask.any())

    def _select(self, index: Array) -> None:
        self._at = {name: places[index] for name, places in self._at.items()}


def _nearest(curve: Curve, point: Array) -> Array:
    if isinstance(curve, Straight):
        along = ((point - curve.point) * curve.direction.conjugate()).real
        return np.asarray(curve.point + along * curve.direction)
    return np.asarray(curve.center + curve.radius * unit(point - curve.center))


def clearest(at: dict[str, Array], among: Array) -> dict[str, complex]:
    """The figure whose nearest points are farthest apart, for its size."""
    positions = np.array(list(at.values()))[:, among]
    gaps = abs(positions[:, None] - positions[None])[np.triu_indices(len(positions), 1)]
    best = (gaps.min(axis=0) / gaps.max(axis=0)).argmax() if len(gaps) else 0
    return dict(zip(at, positions[:, best].tolist(), strict=True))
