"""Lists the points that the construction theorems can add to a closure, and draws from them.

Three kinds are drawn. A *notable* point lies on more lines and circles than its construction puts
it on. A *double* falls on a point that the figure has, which is not known to fit its statements.
The rest are drawn blindly, the cheap constructions most often.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain, combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.closure.atoms import Atom
from hgrdsl.runtime.closure.curves import Curves
from hgrdsl.runtime.closure.figure import SHARP, Columns, Precision, shown
from hgrdsl.runtime.closure.knowledge import Knowledge
from hgrdsl.runtime.closure.placing import crossings, hold, loci
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.closure.saturation import Closure
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.thresholds.budgets import MOST_CANDIDATES_OF_A_CONSTRUCTION
from hgrdsl.runtime.thresholds.precision import EQUAL_IN_A_MODEL

_FARTHEST = 40
_NEAREST = 1e-3
"""In spans. A nearer point that is no double would cost the figure its precision."""


class Kind(Enum):
    ANY = auto()
    NOTABLE = auto()
    DOUBLE = auto()


class Candidate(NamedTuple):
    rule: Rule
    points: dict[str, int]
    position: complex


class Places(NamedTuple):
    """The candidates of one rule."""

    rule: Rule
    rows: Array
    positions: Array
    coincidences: Array
    """How many further lines and circles each falls on."""
    is_double: Array
    weights: dict[Kind, Array]

    def candidate(self, index: int) -> Candidate:
        points = dict(zip(self.rule.names, self.rows[:, index].tolist(), strict=True))
        return Candidate(self.rule, points, complex(self.positions[index]))


class Candidates:
    def __init__(
        self, closure: Closure, rules: Sequence[Rule], random: Generator, using: Sequence[int] = ()
    ) -> None:
        """With `using`, each is built on one of those points."""
        self.closure, self._random, self._using = closure, random, using
        with np.errstate(all="ignore"):
            self._curves = Curves(closure.knowledge.figure)
            self.places = [own for rule in rules if (own := self._places_by(rule))]
        self._totals = {
            kind: np.array([own.weights[kind].sum() for own in self.places]) for kind in Kind
        }

    def __bool__(self) -> bool:
        return bool(self.places)

    def drawn(self, kind: Kind) -> Candidate | None:
        if not (totals := self._totals[kind]).any():
            return None
        odds = np.array([0.7**own.rule.theorem.cost for own in self.places])
        odds *= totals > 0 if kind is Kind.ANY else np.sqrt(totals)
        own = self.places[_picked(odds, self._random)]
        return own.candidate(_picked(own.weights[kind], self._random))

    def _places_by(self, rule: Rule) -> Places | None:
        knowledge, rows = self.closure.knowledge, self.closure.matcher.instances(rule)
        figure = knowledge.figure
        if self._using:
            rows = rows[:, np.isin(rows, self._using).any(axis=0)]
        if rows.shape[1] > MOST_CANDIDATES_OF_A_CONSTRUCTION:
            rows = rows[
                :, self._random.integers(rows.shape[1], size=MOST_CANDIDATES_OF_A_CONSTRUCTION)
            ]
        rows = rows[:, _proved(rule.premises, dict(zip(rule.names, rows, strict=True)), knowledge)]
        at = dict(zip(rule.names, figure.positions[rows], strict=True))
        positions = position_by(rule, at, figure.span)
        gaps = abs(positions[:, None] - figure.positions) / figure.span
        nearest, gap = gaps.argmin(axis=1), gaps.min(axis=1)
        is_double = gap < EQUAL_IN_A_MODEL
        doubled = dict(
            zip(
                (*rule.names, *rule.theorem.constructed),
                (*rows[:, is_double], nearest[is_double]),
                strict=True,
            )
        )
        is_double[is_double] = ~_proved(rule.conclusions, doubled, knowledge)
        kept = is_double | ((gap > _NEAREST) & (gap < _FARTHEST))
        if not kept.any():
            return None
        rows, positions, is_double = rows[:, kept], positions[kept], is_double[kept]
        keys = keys_of(positions, figure.span)
        _, group, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        at = dict(zip(rule.names, figure.positions[rows], strict=True))
        own = loci(rule.theorem.constructed[0], rule.conclusions, at)
        surplus = self._curves.surplus(positions, chain.from_iterable(own))
        share = 1 / sizes[group]
        weights = {
            Kind.ANY: np.sqrt(share) * ~is_double,
            Kind.NOTABLE: share * ~is_double * surplus**2,
            Kind.DOUBLE: share * is_double,
        }
        return Places(rule, rows, positions, surplus, is_double, weights)


def keys_of(positions: Array, span: float) -> Array:
    """Those at one place share a key."""
    return np.asarray(np.rint((positions.real + math.e * positions.imag) / span * 1e6))


def position_by(rule: Rule, at: Placement, span: Any, precision: Precision = SHARP) -> Array:
    """Where a construction puts its point, clear of those that it is built on, or else NaN."""
    [point] = rule.theorem.constructed
    position = np.nan * next(iter(at.values()))
    for pair in combinations(loci(point, rule.conclusions, at), 2):
        for option in crossings(*pair):
            placement = {**at, point: option}
            fits = hold(rule.conclusions, placement, span, precision)
            for other in at.values():
                fits = fits & (abs(option - other) > 10 * precision.clear * span)
            for test in rule.making:
                fits = fits & shown(test.statement, placement, span, precision=precision)
            position = np.where(fits, option, position)
        if np.isfinite(position).any():
            break
    return np.asarray(position)


def _proved(atoms: Sequence[Atom], at: Columns, knowledge: Knowledge) -> Array:
    count = len(next(iter(at.values())))
    proved = np.ones(count, bool)
    for atom in atoms if count else ():
        proved &= knowledge.holds_at(atom, at, knowledge.variables.of_terms(atom, at))
    return proved


def _picked(weights: Array, random: Generator) -> int:
    totals = weights.cumsum()
    return int(np.searchsorted(totals, random.random() * totals[-1], side="right"))
