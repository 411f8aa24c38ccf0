"""Carries out a plan of joins on a figure. Instances are an array with a row for each name."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from hgrdsl.runtime.closure.atoms import Equation, Relation
from hgrdsl.runtime.closure.figure import Columns, Figure, offset_of
from hgrdsl.runtime.closure.joins import Apart, Check, Join, Order, Test, needs
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.models.scene import Array
from hgrdsl.runtime.thresholds.budgets import MOST_JOINED_ROWS
from hgrdsl.runtime.thresholds.precision import EQUAL_IN_A_MODEL

_SEAM = 0.3183
"""Keys wrap round at an angle that no figure favours."""
_WEIGHTS = np.sqrt([1, 2, 3, 5, 7, 11, 13, 17]).tolist()
_KEY_RANGE = 64


class Matcher:
    def __init__(self, figure: Figure, spoken_of: Collection[Relation], deadline: Deadline) -> None:
        self._figure = figure
        self._spoken_of = spoken_of
        self._heads = {relation.head for relation in spoken_of}
        self._deadline = deadline
        self._blocks: dict[object, Array] = {}

    def instances(self, rule: Rule) -> Array:
        none = np.zeros((len(rule.names), 0), int)
        if any(cue.head not in self._heads for cue in rule.cues):
            return none
        at: dict[str, Array] = {}
        for join in rule.plan:
            self._deadline.check()
            block = dict(zip(join.block, self._block(join), strict=True))
            at = self._joined(at, block, join.keys) if at else block
            for checks in (join.cheap, *([check] for check in join.costly)):
                if not len((at := self._passing(at, checks))[join.block[0]]):
                    return none
        return np.array([at[name] for name in rule.names])

    def _block(self, join: Join) -> Array:
        size, blocks = len(join.block), self._blocks
        if size not in blocks:
            blocks[size] = np.indices((len(self._figure),) * size).reshape(size, -1)
        rows = blocks[size]
        for key, check in join.own:
            if key not in blocks:
                blocks[key] = rows[:, self._passes(check, dict(zip("012", rows, strict=False)))]
            rows = blocks[key]
        return rows

    def _joined(self, old: Columns, block: Columns, keys: Sequence[Equation]) -> dict[str, Array]:
        """A sort-merge join, on one number that mixes all that must agree.

        Two rows may mix to one number by chance. Their premises are then false, and never proved.
        """
        figure, shared = self._figure, [name for name in block if name in old]
        ours, theirs = (np.zeros(len(next(iter(side.values())))) for side in (old, block))
        for name in shared:
            ours = ours * len(figure) + _KEY_RANGE * old[name]
            theirs = theirs * len(figure) + _KEY_RANGE * block[name]
        for equation, weight in zip(keys, _WEIGHTS, strict=False):
            known = [term for term in equation.terms if old.keys() >= {*term[0][1:]}]
            new = [term for term in equation.terms if term not in known]
            one = offset_of(equation) - figure.total(equation.scale, known, old)
            other = figure.total(equation.scale, new, block)
            if equation.is_modular:
                one, other = (part + _SEAM - np.floor(part + _SEAM) for part in (one, other))
            ours, theirs = ours + weight * one, theirs + weight * other
        order = np.argsort(theirs)
        theirs, reach = theirs[order], 4 * EQUAL_IN_A_MODEL
        starts = np.searchsorted(theirs, ours - reach)
        counts = np.where(np.isnan(ours), 0, np.searchsorted(theirs, ours + reach) - starts)
        counts[counts.cumsum() > MOST_JOINED_ROWS] = 0
        left = np.repeat(np.arange(len(ours)), counts)
        right = order[np.arange(len(left)) + (starts - counts.cumsum() + counts)[left]]
        for name in shared if keys else ():  # a far point's keys may stray out of their range
            if not (agree := old[name][left] == block[name][right]).all():
                left, right = left[agree], right[agree]
        joined = {name: column[left] for name, column in old.items()}
        return joined | {name: block[name][right] for name in block if name not in old}

    def _passing(self, at: dict[str, Array], checks: Sequence[Check]) -> dict[str, Array]:
        mask: Any = True
        for check in checks:
            mask = mask & self._passes(check, at)
        if not checks or mask.all():
            return at
        kept = np.flatnonzero(mask)
        return {name: column[kept] for name, column in at.items()}

    def _passes(self, check: Check, at: Columns) -> Any:
        figure = self._figure
        match check:
            case Apart(one, other):
                return figure.are_apart(at[one], at[other])
            case Equation():
                return figure.satisfies(check, at)
            case Test(statement, is_visual):
                return figure.shows(statement, {n: at[n] for n in needs(check)}, is_visual)
            case Order(left, right, is_strict):
                one, other = (self._coded([at[name] for name in side]) for side in (left, right))
                return one < other if is_strict else one <= other
        stated = [self._coded(points) for head, points in self._spoken_of if head == check.head]
        return np.isin(self._coded([at[name] for name in check.points]), stated)

    def _coded(self, columns: Sequence[Any]) -> Any:
        code = columns[0]
        for column in columns[1:]:
            code = code * len(self._figure) + column
        return code
