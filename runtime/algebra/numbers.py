"""Exact real numbers that are cheap to compute with.

Rationals are `int` and `Fraction`. A `Surd` is a sum of rational multiples of square roots and
powers of π, in a normal form, so that it compares exactly. Anything else, such as sin 37°, is a
`Formula`: an unevaluated expression, whose sign is certified when it is made.

Zero is always rational, so `if number:` tests for it. Every irrational has a float with the right
sign that is good to 1e-13. An operation that cannot keep these promises raises `UndecidedError`.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeAlias

from hgrdsl.runtime.deadline import off_the_clock, poll
from hgrdsl.runtime.errors import UndefinedError

Rational: TypeAlias = int | Fraction
SurdTerms: TypeAlias = dict[tuple[int, int], Rational]
"""Maps (square-free radicand, power of π) to its coefficient."""

WITHIN = "within"
"""The operation of a formula that is known only to lie between its operands."""

_MOST_SURD_TERMS = 4
_MOST_SURD_BITS = 4000
"""Repeated squaring would otherwise fill the memory with one value."""
_LARGEST_FACTORED = 10**12
_MOST_POWER_BITS = 1000  # within the range of a float


class Irrational:
    __slots__ = ("approx",)
    approx: float

    def __float__(self) -> float:
        return self.approx

    def __add__(self, other: Number) -> Number:
        return _add(self, other)

    def __mul__(self, other: Number) -> Number:
        return _multiply(self, other)

    def __neg__(self) -> Number:
        return _multiply(self, -1)

    def __sub__(self, other: Number) -> Number:
        return _add(self, -other)

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


Number: TypeAlias = int | Fraction | Irrational


class Surd(Irrational):
    __slots__ = ("terms",)

    def __init__(self, terms: SurdTerms) -> None:
        self.terms = terms
        parts = [
            float(factor) * math.sqrt(radicand) * math.pi**pi_power
            for (radicand, pi_power), factor in terms.items()
        ]
        self.approx = math.fsum(parts)
        # Floats serve where they stay in range and few of their digits cancel.
        tame = all(abs(pi_power) <= 4 for _, pi_power in terms)
        if not (tame and 1e-100 < sum(map(abs, parts)) < 64 * abs(self.approx) < 1e100):
            self.approx = certified().approximation(self)


class Formula(Irrational):
    """Make one with `formula`, which certifies it."""

    __slots__ = ("balls", "depth", "operands", "operation", "size")

    def __init__(self, operation: str, operands: tuple[Number, ...]) -> None:
        self.operation = operation
        self.operands = operands
        self.balls: dict[int, Any] = {}
        """An interval around it, for each precision that it has been worked out to."""
        parts = [part for part in operands if isinstance(part, Formula)]
        self.size: int = 1 + len(operands) + sum(part.size - 1 for part in parts)
        self.size += sys.maxsize * (operation == WITHIN)  # it has no written form
        self.depth: int = 1 + max((part.depth for part in parts), default=0)

    def __reduce__(self) -> tuple[Any, ...]:
        """As a flat list, since pickle is recursive and a formula may be very deep."""
        places: dict[Number, int] = {}
        steps: list[tuple[str, list[Any]]] = []
        for part in parts_of(self, known=places.__contains__):
            operands = [[places[p]] if isinstance(p, Formula) else p for p in part.operands]
            places[part] = len(steps)
            steps.append((part.operation, operands))
        return _unpickled, (steps,)


def _unpickled(steps: list[tuple[str, list[Any]]]) -> Number:
    made: list[Number] = []
    for operation, operands in steps:
        made.append(formula(operation, *(made[p[0]] if type(p) is list else p for p in operands)))
    return made[-1]


@cache
def certified() -> ModuleType:
    """Most problems never need it, and flint takes a tenth of a second to import."""
    with off_the_clock():
        return import_module("hgrdsl.runtime.algebra.certified")


def formula(operation: str, *operands: Number) -> Number:
    result = Formula(operation, operands)
    result.approx = certified().approximation(result)
    return result if result.approx else 0


def parts_of(whole: Formula, known: Callable[[Formula], bool]) -> Iterator[Formula]:
    """Each part that is not known, after its own parts. The caller must make it known."""
    pending = [whole]
    while pending:
        poll()
        last = pending.pop()
        if not known(last):
            if missing := [p for p in last.operands if isinstance(p, Formula) and not known(p)]:
                pending += (last, *missing)
            else:
                yield last


def held(approx: float) -> float:
    """The float of a number that is not zero, provided that it has all its digits."""
    if not sys.float_info.min <= abs(approx) < math.inf:
        raise UndefinedError(f"a number is too {'small' if abs(approx) < 1 else 'large'}")
    return approx


PI = Surd({(1, 1): 1})


def lowest(number: Number) -> Number:
    """Turns a whole `Fraction` into an `int`, which is many times faster."""
    if type(number) is Fraction and number.denominator == 1:
        return number.numerator
    return number


def sign(number: Number) -> int:
    value = number.approx if isinstance(number, Irrational) else number.numerator
    return (value > 0) - (value < 0)


def product(numbers: Iterable[Number]) -> Number:
    result: Number = 1
    for number in numbers:
        result = result * number
    return result


def divide(top: Number, bottom: Number) -> Number:
    if isinstance(bottom, Irrational):
        return top * _reciprocal(bottom)
    if bottom == 1:
        return top
    if bottom == -1:
        return -top
    if not bottom:
        raise UndefinedError("division by zero")
    if isinstance(top, Irrational):
        return top * Fraction(1, bottom)
    if type(top) is type(bottom) is int and not top % bottom:
        return top // bottom
    return lowest(Fraction(top, bottom))


def power(base: Number, exponent: Number) -> Number:
    exponent = lowest(exponent)
    size = abs(float(exponent))
    if size > _MOST_POWER_BITS or bits(base) * size > _MOST_POWER_BITS:
        raise UndefinedError("a power is too large")
    if sign(exponent) < 0:
        return divide(1, power(base, -exponent))
    if isinstance(exponent, int):
        return product([base] * exponent)
    if isinstance(exponent, Fraction) and exponent.denominator == 2:
        return power(sqrt(base), exponent.numerator)
    if sign(base) < 0:
        raise UndefinedError("a fractional power of a negative number")
    if isinstance(exponent, Fraction) and not isinstance(base, Irrational):
        guess = Fraction(float(base) ** float(exponent)).limit_denominator(1000)
        if exponent.denominator < 100 and guess**exponent.denominator == base**exponent.numerator:
            return lowest(guess)
    return base and formula("^", base, exponent)


def sqrt(number: Number) -> Number:
    if sign(number) < 0:
        raise UndefinedError("the square root of a negative number")
    exact = None
    if isinstance(number, Surd):
        exact = _surd_sqrt(number.terms)
    elif not isinstance(number, Irrational):
        exact = _rational_sqrt(number)
    return formula("sqrt", number) if exact is None else exact


def bits(number: Number) -> float:
    """Roughly how many binary digits it takes to write."""
    if isinstance(number, Irrational):
        return abs(math.log2(abs(number.approx)))
    return math.log2(max(abs(number.numerator), number.denominator))


def _terms(number: Number) -> SurdTerms | None:
    if isinstance(number, Irrational):
        return number.terms if isinstance(number, Surd) else None
    return {(1, 0): number}


def _surd(terms: SurdTerms) -> Number:
    terms = {key: factor for key, factor in terms.items() if factor}
    if terms.keys() <= {(1, 0)}:
        return lowest(terms.get((1, 0), 0))
    return Surd(terms)


def _add(left: Irrational, right: Number) -> Number:
    if not right:
        return left
    ours, theirs = _terms(left), _terms(right)
    if ours is not None and theirs is not None:
        terms = ours | {key: ours.get(key, 0) + factor for key, factor in theirs.items()}
        if len(terms) <= _MOST_SURD_TERMS:
            return _surd(terms)
    return formula("+", left, right)


def _multiply(left: Irrational, right: Number) -> Number:
    if not right:
        return 0
    if right == 1:
        return left
    ours, theirs = _terms(left), _terms(right)
    if ours is not None and theirs is not None:
        terms: SurdTerms = {}
        for (a, a_pi), a_factor in ours.items():
            for (b, b_pi), b_factor in theirs.items():
                shared = math.gcd(a, b)
                key = (a * b // shared**2, a_pi + b_pi)
                terms[key] = terms.get(key, 0) + a_factor * b_factor * shared
        if len(terms) <= _MOST_SURD_TERMS and max(map(bits, terms.values())) <= _MOST_SURD_BITS:
            return _surd(terms)
    if left is right and isinstance(left, Formula) and left.operation == "sqrt":
        return left.operands[0]
    return formula("*", left, right)


def _reciprocal(number: Irrational) -> Number:
    terms = list(number.terms.items()) if isinstance(number, Surd) else []
    if len(terms) == 1:
        (radicand, pi_power), factor = terms[0]
        return Surd({(radicand, -pi_power): Fraction(1, factor * radicand)})
    if len(terms) == 2 and terms[0][0][1] == terms[1][0][1]:
        conjugate = Surd({terms[0][0]: terms[0][1], terms[1][0]: -terms[1][1]})
        return divide(conjugate, number * conjugate)
    return formula("^", number, -1)


def _rational_sqrt(number: Rational) -> Number | None:
    rest = number.numerator * number.denominator
    outside = math.isqrt(rest)
    if outside * outside == rest:
        return divide(outside, number.denominator)
    if rest > _LARGEST_FACTORED:
        return None
    outside, inside, divisor = 1, 1, 2
    while divisor**3 <= rest:
        while rest % (divisor * divisor) == 0:
            rest //= divisor * divisor
            outside *= divisor
        if rest % divisor == 0:
            rest //= divisor
            inside *= divisor
        divisor += 1
    # What is left has at most two prime factors: it is a square, or free of squares.
    root = math.isqrt(rest)
    outside, inside = (outside * root, inside) if root * root == rest else (outside, inside * rest)
    return Surd({(inside, 0): Fraction(outside, number.denominator)})


def _surd_sqrt(terms: SurdTerms) -> Number | None:
    """Denests √(a + b√c), and takes the root of an even power of π."""
    if len(terms) == 1:
        [((radicand, pi_power), factor)] = terms.items()
        if radicand == 1 and pi_power % 2 == 0:
            return sqrt(factor) * Surd({(1, pi_power // 2): 1})
    elif len(terms) == 2 and (1, 0) in terms and not any(pi_power for _, pi_power in terms):
        a, (c, _) = terms[1, 0], max(terms)
        b = terms[c, 0]
        norm = a * a - b * b * c
        root = _rational_sqrt(norm) if norm > 0 else None
        if root is not None and not isinstance(root, Irrational):
            return sqrt(Fraction(a + root, 2)) + sqrt(Fraction(a - root, 2)) * (1 if b > 0 else -1)
    return None
