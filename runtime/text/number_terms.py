"""Writes an exact number as a tidy term: like terms collected, and constants drawn to the front."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from hgrdsl.runtime.algebra.numbers import Formula, Number, Surd
from hgrdsl.runtime.ir.terms import Call, Term, call

_Product: TypeAlias = tuple[tuple[Term, int], ...]
"""Factors, each with its exponent."""
_Sum: TypeAlias = dict[_Product, Fraction]

_MOST_PLACES = 4


def spelt(number: Number, decimals: bool = False) -> Term:
    """With `decimals`, 7/2 is written 3.5. A polynomial's root is no term of the language."""
    return _Speller(decimals and not (isinstance(number, Surd) and len(number.terms) > 1)).term(
        number
    )


def linear_term(parts: Sequence[tuple[Number, Term | None]], decimals: bool = True) -> Term:
    """A sum of multiples of terms, where `None` stands for 1."""
    speller, total = _Speller(decimals), _Sum()
    for factor, term in parts:
        _add(total, speller.times(speller.sum(factor), {_factors(term): Fraction(1)}))
    return speller.written(total)


def monomial_term(powers: Iterable[tuple[Term, int]]) -> Term | None:
    factors = [_raised(term, exponent) for term, exponent in powers if exponent]
    return reduce(lambda a, b: call("*", a, b), factors) if factors else None


def _factors(term: Term | None) -> _Product:
    if isinstance(term, Call) and term.head == "*":
        return (*_factors(term.args[0]), (term.args[1], 1))
    return ((term, 1),) if term else ()


class _Speller:
    def __init__(self, decimals: bool) -> None:
        self._decimals = decimals

    def term(self, number: Number) -> Term:
        return self.written(self.sum(number))

    def sum(self, number: Number) -> _Sum:
        if isinstance(number, Surd):
            return {
                _merged(((call("pi"), power), (call("sqrt", Fraction(r)), int(r != 1)))): Fraction(
                    f
                )
                for (r, power), f in sorted(number.terms.items())
            }
        if not isinstance(number, Formula):
            assert isinstance(number, int | Fraction)
            return {(): Fraction(number)}
        first, *rest = number.operands
        if number.operation == "+":
            return _add(self.sum(first), self.sum(rest[0]))
        if number.operation == "*":
            return self.times(self.sum(first), self.sum(rest[0]))
        if number.operation == "^" and rest == [-1]:
            factor, product = self._single(self.sum(first))
            return {tuple((term, -exponent) for term, exponent in product): 1 / factor}
        if number.operation == "root":
            powers = (call("^", "t", Fraction(n)) if n > 1 else "t" for n in range(1, len(rest)))
            polynomial = linear_term([*zip(rest, (None, *powers), strict=True)][::-1])
            return {((call("root", polynomial, self.term(first)), 1),): Fraction(1)}
        return {((Call(number.operation, tuple(map(self.term, number.operands))), 1),): Fraction(1)}

    def times(self, left: _Sum, right: _Sum) -> _Sum:
        for scalar, other in ((left, right), (right, left)):
            if scalar.keys() == {()}:
                return {product: factor * scalar[()] for product, factor in other.items()}
        (a, first), (b, second) = self._single(left), self._single(right)
        return {_merged(first + second): a * b}

    def written(self, total: _Sum) -> Term:
        parts = sorted(((p, f) for p, f in total.items() if f), key=lambda part: part[1] < 0)
        if not parts:
            return Fraction(0)
        result = self._product(*parts[0])
        for product, factor in parts[1:]:
            result = call("+" if factor > 0 else "-", result, self._product(product, abs(factor)))
        return result

    def _single(self, total: _Sum) -> tuple[Fraction, _Product]:
        if len(total) == 1:
            [(product, factor)] = total.items()
            return factor, product
        return Fraction(1), ((self.written(total), 1),)

    def _product(self, product: _Product, factor: Fraction) -> Term:
        whole = self._decimals and 10**_MOST_PLACES % factor.denominator == 0
        if whole and product and abs(factor.numerator) < 10:
            whole = False  # √3/2 reads better than 0.5√3
        above, below = (factor, 1) if whole else (Fraction(factor.numerator), factor.denominator)
        top = [_raised(term, exponent) for term, exponent in product if exponent > 0]
        bottom = [_raised(term, -exponent) for term, exponent in product if exponent < 0]
        if above == -1 and top:
            top[0] = call("negative", top[0])
        elif above != 1 or not top:
            top.insert(0, above)
        bottom[:0] = [Fraction(below)] * (below != 1)
        halves = (reduce(lambda a, b: call("*", a, b), half) for half in (top, bottom) if half)
        return reduce(lambda a, b: call("/", a, b), halves)


def _add(total: _Sum, addend: _Sum) -> _Sum:
    for product, factor in addend.items():
        total[product] = total.get(product, 0) + factor
    return total


def _merged(product: _Product) -> _Product:
    exponents: dict[Term, int] = {}
    for term, exponent in product:
        exponents[term] = exponents.get(term, 0) + exponent
    return tuple((term, exponent) for term, exponent in exponents.items() if exponent)


def _raised(term: Term, exponent: int) -> Term:
    return term if exponent == 1 else call("^", term, Fraction(exponent))
