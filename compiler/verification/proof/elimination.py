"""Gets rid of one equation of a case, by solving it for a coordinate or for a point."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import permutations

from hgrdsl.compiler.verification.proof.cases import Case
from hgrdsl.compiler.verification.proof.formulas import NOT_ZERO, TRUE, ZERO
from hgrdsl.compiler.verification.proof.rationals import Factor, Polynomial, Rational, Symbol
from hgrdsl.compiler.verification.proof.symbolic import SymbolicReals
from hgrdsl.runtime.primitives.reals import Vector

Move = Callable[[], list[Case] | None]
"""Gives cases that cover the old one, or `None` if it does not apply."""


class Eliminator:
    def __init__(self, case: Case, reals: SymbolicReals, unknowns: Container[Symbol]) -> None:
        self._case, self._reals, self._ring, self._unknowns = case, reals, reals.ring, unknowns

    def step(self) -> list[Case] | None:
        equations = self._reals.knowledge.equations()
        moves = [move for equation in equations for move in self._moves(equation)]
        ordered = [move for _, move in sorted(moves, key=lambda move: move[0])]
        ordered += (partial(self._combined, *pair) for pair in permutations(equations, 2))
        return next((cases for move in ordered if (cases := move()) is not None), None)

    def _moves(self, equation: Factor) -> Iterator[tuple[tuple[int, ...], Move]]:
        """Each with its rank."""
        polynomial, degrees = equation.polynomial, equation.polynomial.degrees()
        if equation.is_semidefinite:
            yield (1,), partial(self._at_a_minimum, equation)
        linear = [s for s in equation.symbols if degrees[s] == 1 and s in self._unknowns]
        for symbol in linear:
            slope = polynomial.derivative(symbol)
            is_plain = slope.is_constant() and (
                polynomial.total_degree() == 1 or all(symbol not in p for p in self._case.loose)
            )
            size = len(slope), len(polynomial)
            yield (
                (0, -symbol) if is_plain else (3, *size, -symbol),
                partial(self._solved, polynomial, symbol),
            )
        touched = [p for p in self._case.loose if degrees[p[0]] or degrees[p[1]]]
        for point in (point for point in touched if point[0] in self._unknowns):
            if max(degrees[point[0]], degrees[point[1]]) <= 2:
                rank = (2, 0, point[0]) if point == touched[-1] else (2, 1, -point[0])
                yield rank, partial(self._on_a_curve, polynomial, *point)

    def _at_a_minimum(self, equation: Factor) -> list[Case] | None:
        """Where a polynomial that is never negative is zero, so are its derivatives."""
        return self._adding(*map(equation.polynomial.derivative, equation.symbols))

    def _solved(self, polynomial: Polynomial, symbol: Symbol) -> list[Case] | None:
        constant, slope = map(self._ring.whole, self._ring.coefficients(polynomial, symbol))
        if self._is_zero(slope):
            return self._adding(constant.numerator)
        return self._not_zero(slope).given({symbol: -constant / slope})

    def _on_a_curve(self, curve: Polynomial, x: Symbol, y: Symbol, t: Symbol) -> list[Case] | None:
        """A line or a circle through another point has rational points, by the slope from that."""
        ring, slopes = self._ring, (curve.derivative(x), curve.derivative(y))
        bend = slopes[0].derivative(x)
        if not slopes[0].derivative(y).is_zero() or slopes[1].derivative(y) != bend:
            return None
        for known in (Vector(*own[:2]) for own in self._case.coordinates.values()):
            there = {x: known.real, y: known.imag}
            if {x, y} & (known.real.symbols | known.imag.symbols):
                continue
            if not ring.whole(curve).given(there).numerator.is_zero():
                continue
            normal = Vector(*(ring.whole(slope).given(there) for slope in slopes))
            divisor = self._reals.norm(normal) if bend.is_zero() else ring.whole(bend)
            if self._is_zero(divisor):
                return None
            case, slope = self._not_zero(divisor), ring.symbol(t)
            if bend.is_zero():
                at = known + normal * Vector(slope * 0, slope)
                return case.given({x: at.real, y: at.imag})
            scale = ring.constant(2) / (divisor * (1 + slope * slope))
            at = known - normal * Vector(scale, scale * slope)
            return [*case.given({x: at.real, y: at.imag}), *case.given(there)]
        return None

    def _combined(self, one: Factor, other: Factor) -> list[Case] | None:
        """Two equations of one degree in a symbol give one of a lower degree."""
        ring = self._ring
        for symbol in (s for s in reversed(one.symbols) if s in other.symbols):
            ours, theirs = (ring.coefficients(f.polynomial, symbol) for f in (one, other))
            if len(ours) == len(theirs) == 3 and symbol in self._unknowns:
                rest = ring.times(one.polynomial, theirs[-1])
                if cases := self._adding(rest - ring.times(other.polynomial, ours[-1])):
                    return cases
        return None

    def _adding(self, *zeros: Polynomial) -> list[Case] | None:
        new = [zero for zero in map(self._ring.whole, zeros) if self._reals.zero(zero) != TRUE]
        case = self._case
        for zero in new:
            case = case.choosing(zero, ZERO)
        return [case] if new else None

    def _not_zero(self, value: Rational) -> Case:
        return self._case.choosing(value, NOT_ZERO)

    def _is_zero(self, value: Rational) -> bool:
        return self._reals.holds(self._reals.zero(value))
