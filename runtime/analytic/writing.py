"""Writes a derivation's polynomials as lines for readers."""

from collections import defaultdict
from collections.abc import Container, Iterable
from fractions import Fraction
from functools import reduce

from hgrdsl.runtime.algebra.numbers import Formula, Number, sign
from hgrdsl.runtime.algebra.systems.ring import Polynomial, Symbol, degree, symbols_in
from hgrdsl.runtime.algebra.systems.solution import Solution
from hgrdsl.runtime.analytic.lowering import Lowering
from hgrdsl.runtime.ir.terms import Term, call
from hgrdsl.runtime.text.findings import decimal
from hgrdsl.runtime.text.notation import source_text, textbook
from hgrdsl.runtime.text.number_terms import linear_term, monomial_term

LONGEST_LINE = 110
"""In characters. A longer one tells a reader nothing."""
_MOST_TERMS = 14
_TALLEST = 30
"""In bits. A longer coefficient is rounded."""

_Terms = list[tuple[Number, Term | None]]


class Writer:
    def __init__(self, lowering: Lowering, solution: Solution) -> None:
        self._lowering, self.meanings = lowering, lowering.meanings
        self._radicands = lowering.quotients.radicands | solution.roots.radicands

    def name(self, symbol: Symbol) -> Term:
        if symbol in self.meanings:
            return textbook(self.meanings[symbol])
        if (radicand := self._radicands.get(symbol)) is None:
            return f"t{symbol}"
        return call("sqrt", self._expression(radicand, self._lowering.constants) or "…")

    def equation(self, polynomial: Polynomial, known: Container[Symbol]) -> Term | None:
        """With the values of the `known` symbols put in, and its constant on the right."""
        if not (groups := self._groups(polynomial, known)):
            return None
        if exact := self._exact(groups):
            terms = [(sign(exact[0][0]) * factor, term) for factor, term in exact]
            left = linear_term([part for part in terms if part[1] is not None], False)
            right = linear_term([(-n, term) for n, term in terms if term is None], False)
            return _line("=", left, right)
        ring = self._lowering.ring
        sizes = [(ring.at(own), term) for own, term in groups if not ring.vanishes(own)]
        rounded = [(decimal(float(size / sizes[0][0])), term) for size, term in sizes]
        constant = sum((-factor for factor, term in rounded if term is None), Fraction(0))
        parts = [(factor, term) for factor, term in rounded if term is not None]
        return _line("≈", reduce(_plus, parts[1:], parts[0][1]), constant) if parts else None

    def solved(
        self, symbol: Symbol, polynomial: Polynomial, known: Container[Symbol]
    ) -> Term | None:
        """As a formula for the symbol, if it is linear in that."""
        if degree(polynomial, symbol) > 1:
            return self.equation(polynomial, known)
        rest, lead = self._lowering.ring.coefficients(polynomial, symbol)
        divisor = lead.leading_coefficient() if lead.is_constant() else 1
        top, bottom = (self._expression(each / divisor, known) for each in (-rest, lead))
        if top is None or bottom is None:
            return None
        return _line("=", self.name(symbol), top if bottom == 1 else call("/", top, bottom))

    def _expression(self, polynomial: Polynomial, known: Container[Symbol]) -> Term | None:
        terms = self._exact(self._groups(polynomial, known))
        return linear_term(terms, False) if terms or not polynomial else None

    def _exact(self, groups: Iterable[tuple[Polynomial, Term | None]]) -> _Terms:
        """None at all, unless each coefficient is short."""
        tower, terms = self._lowering.tower, _Terms()
        for own, term in groups:
            if not symbols_in(own) <= tower.constants or isinstance(
                n := tower.number(own), Formula
            ):
                return []
            if max(factor.height_bits() for factor in own.coeffs()) > _TALLEST:
                return []
            terms.append((n, term))
        return terms

    def _groups(
        self, polynomial: Polynomial, known: Container[Symbol]
    ) -> list[tuple[Polynomial, Term | None]]:
        """Each product of unknowns, with its coefficient. None at all, if they are too many."""
        if len(polynomial) > 20 * _MOST_TERMS:
            return []
        names = {s: self.name(s) for s in symbols_in(polynomial) if s not in known}
        unknowns = sorted(names, key=lambda symbol: source_text(names[symbol]))
        groups = defaultdict[tuple[int, ...], Polynomial](lambda: 0 * polynomial)
        for powers, factor in polynomial.terms():
            rest = tuple(0 if s in names else power for s, power in enumerate(powers))
            groups[tuple(int(powers[s]) for s in unknowns)] += polynomial.context().term(
                factor, rest
            )
        ordered = sorted(groups, key=lambda powers: (sum(powers), powers), reverse=True)
        return [
            (
                groups[powers],
                monomial_term(zip(map(names.__getitem__, unknowns), powers, strict=True)),
            )
            for powers in (ordered if len(ordered) <= _MOST_TERMS else ())
        ]


def _plus(total: Term, part: tuple[Fraction, Term]) -> Term:
    factor, term = part
    multiple = term if abs(factor) == 1 else call("*", abs(factor), term)
    return call("+" if factor > 0 else "-", total, multiple)


def _line(comparison: str, left: Term, right: Term) -> Term | None:
    line = call(comparison, left, right)
    return line if len(source_text(line)) <= LONGEST_LINE else None
