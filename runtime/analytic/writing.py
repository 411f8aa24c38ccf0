"""Writes a derivation's polynomials and values as lines for readers."""

from collections import defaultdict
from collections.abc import Container, Iterator
from fractions import Fraction
from functools import partial, reduce

from hgrdsl.runtime.algebra.numbers import Formula, Number, sign
from hgrdsl.runtime.algebra.systems.ring import Polynomial, Symbol, degree, symbols_in
from hgrdsl.runtime.algebra.systems.solution import Solution
from hgrdsl.runtime.analytic.lowering import Lowering
from hgrdsl.runtime.ir.terms import Term, call
from hgrdsl.runtime.text.findings import decimal
from hgrdsl.runtime.text.notation import source_text, textbook
from hgrdsl.runtime.text.number_terms import linear_term

_MOST_TERMS = 14
_LONGEST = 110
"""In characters. A longer equation tells a reader nothing."""
_LONGEST_NUMBER = 10**7

_Terms = list[tuple[Number, Term | None]]


class Writer:
    def __init__(self, lowering: Lowering, solution: Solution) -> None:
        self._lowering, self.meanings = lowering, lowering.meanings
        self._radicands = lowering.quotients.radicands | solution.roots.radicands
        self._is_rounded = False

    def name(self, symbol: Symbol) -> Term:
        if symbol in self.meanings:
            return textbook(self.meanings[symbol])
        if (radicand := self._radicands.get(symbol)) is None:
            return f"t{symbol}"
        return call("sqrt", linear_term(self._terms(radicand, self._lowering.constants)))

    def equation(self, polynomial: Polynomial, known: Container[Symbol]) -> Term | None:
        """With the values of the `known` symbols put in, and its constant on the right."""
        self._is_rounded = False
        if len(polynomial) > 20 * _MOST_TERMS or not (terms := self._terms(polynomial, known)):
            return None
        side = sign(terms[0][0])
        left = [(side * factor, term) for factor, term in terms if term is not None]
        right = [(-side * factor, term) for factor, term in terms if term is None]
        return (
            self._line(linear_term(left), linear_term(right)) if len(terms) <= _MOST_TERMS else None
        )

    def solved(
        self, symbol: Symbol, polynomial: Polynomial, known: Container[Symbol]
    ) -> Term | None:
        """As a formula for the symbol, if it is linear in that."""
        if degree(polynomial, symbol) > 1 or len(polynomial) > _MOST_TERMS:
            return self.equation(polynomial, known)
        self._is_rounded = False
        rest, lead = self._lowering.ring.coefficients(polynomial, symbol)
        divisor = lead.leading_coefficient() if lead.is_constant() else 1
        top, bottom = (linear_term(self._terms(each / divisor, known)) for each in (-rest, lead))
        return self._line(self.name(symbol), top if bottom == 1 else call("/", top, bottom))

    def _line(self, left: Term, right: Term) -> Term | None:
        line = call("≈" if self._is_rounded else "=", left, right)
        return line if len(source_text(line)) <= _LONGEST else None

    def _terms(self, polynomial: Polynomial, known: Container[Symbol]) -> _Terms:
        ring, tower = self._lowering.ring, self._lowering.tower
        unknowns = sorted(symbol for symbol in symbols_in(polynomial) if symbol not in known)
        groups = defaultdict[tuple[int, ...], Polynomial](lambda: ring.constant(0))
        for powers, factor in polynomial.terms():
            rest = tuple(0 if s in unknowns else power for s, power in enumerate(powers))
            groups[tuple(int(powers[s]) for s in unknowns)] += polynomial.context().term(
                factor, rest
            )
        ordered = sorted(groups, key=lambda powers: (sum(powers), powers), reverse=True)
        is_exact = all(map(tower.is_in_surds, groups.values()))
        factors = [tower.number(groups[each]) if is_exact else 0 for each in ordered]
        if not is_exact or any(
            isinstance(n, Formula) or abs(float(n)) > _LONGEST_NUMBER for n in factors
        ):
            self._is_rounded = True
            factors = [
                0 if ring.vanishes(groups[p]) else decimal(float(ring.at(groups[p])))
                for p in ordered
            ]
        monomials = (list(self._factors(unknowns, powers)) for powers in ordered)
        terms = [reduce(partial(call, "*"), parts) if parts else None for parts in monomials]
        return [(factor, term) for factor, term in zip(factors, terms, strict=True) if factor]

    def _factors(self, symbols: list[Symbol], powers: tuple[int, ...]) -> Iterator[Term]:
        for symbol, power in zip(symbols, powers, strict=True):
            if power:
                yield (
                    call("^", self.name(symbol), Fraction(power))
                    if power > 1
                    else self.name(symbol)
                )
