"""Tests a theorem in one figure to thirty digits, far beyond what the search can tell apart."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np

from hgrdsl.compiler.verification.proof.angles import UntranslatableError
from hgrdsl.compiler.verification.proof.cases import figure_at
from hgrdsl.compiler.verification.proof.long_numbers import LongReals, Test
from hgrdsl.compiler.verification.proof.statement import Statement
from hgrdsl.compiler.verification.proof.translation import Translator
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.primitives.plane import Real
from hgrdsl.runtime.primitives.reals import NoValueError

_NEWTON_STEPS = 10
_SETTLED = 1e-70
_NUDGE = 1e-40


class LongFigure:
    def __init__(self, coordinates: Mapping[str, Sequence[Fraction]]) -> None:
        self._reals = LongReals()
        self._widths = {name: len(own) for name, own in coordinates.items()}
        self._values = [self._reals.number(each) for own in coordinates.values() for each in own]

    def fails(self, claim: Term) -> bool:
        try:
            return not self._translator(self._values).conclusion(claim).is_met
        except (NoValueError, UntranslatableError):
            return False

    def sharpen(self, statement: Statement) -> bool:
        """Moves a figure that nearly meets the premises, and says whether it then does.

        It does not where two solutions merge, as Newton's method is slow there.
        """
        try:
            if misses := self._test(statement, self._values).misses:
                slopes = np.array(list(self._slopes(statement, misses)), float).T
                weights = 1 / (np.linalg.norm(slopes, axis=1) + 1e-300)
                inverse = np.linalg.pinv(slopes * weights[:, None], rcond=1e-8) * weights
                if not any(self._settles(statement, inverse) for _ in range(_NEWTON_STEPS)):
                    return False
            return self._test(statement, self._values).is_met
        except (UntranslatableError, ValueError):  # the latter if it has changed to another branch
            return False

    def _settles(self, statement: Statement, inverse: Real) -> bool:
        misses = np.array(self._test(statement, self._values).misses, float)
        self._values = [v - float(d) for v, d in zip(self._values, inverse @ misses, strict=True)]
        return bool(abs(misses).max() < _SETTLED)

    def _slopes(self, statement: Statement, misses: Sequence[Real]) -> Iterator[list[Real]]:
        for index in range(len(self._values)):
            nudged = [value + _NUDGE * (i == index) for i, value in enumerate(self._values)]
            moved = self._test(statement, nudged).misses
            yield [(after - before) / _NUDGE for after, before in zip(moved, misses, strict=True)]

    def _test(self, statement: Statement, values: Sequence[Real]) -> Test:
        return self._reals.all(map(self._translator(values).premise, statement.premises))

    def _translator(self, values: Sequence[Real]) -> Translator:
        each = iter(values)
        own = {name: [next(each) for _ in range(width)] for name, width in self._widths.items()}
        return Translator(self._reals, {n: figure_at(self._reals, *at) for n, at in own.items()})
