"""Writes an exact number as an expression of the language."""

from fractions import Fraction
from typing import Any

from hgrdsl.runtime.algebra.numbers import Formula, Irrational, Number, Surd, sqrt
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.ir.terms import Term, calls_in
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC
from hgrdsl.runtime.text.notation import source_text
from hgrdsl.runtime.text.number_terms import spelt

_LARGEST_DENOMINATOR = 10_000
_DIGITS = 50
_MOST_WRITTEN = 2000


def exact_text(number: Number) -> str:
    number = simplest(number)
    if is_unwieldy(number):
        return f"{float(number):.12g}"
    return source_text(spelt(number)).replace(" * ", "*").replace(" / ", "/")


def value_text(number: Number) -> str:
    """`= 5`, or `≈ 36.8699` where the exact form would be hard to take in."""
    return f"≈ {float(number):.6g}" if isinstance(number, Formula) else f"= {exact_text(number)}"


def simplest(number: Number) -> Number:
    return (
        _recognized(number) if isinstance(number, Formula) and not is_unwieldy(number) else number
    )


def is_unwieldy(number: Number) -> bool:
    """Parts that a formula shares are written out each time, so its text can grow exponentially."""
    return isinstance(number, Formula) and number.size > _MOST_WRITTEN


def to_term(number: Number) -> Term | None:
    """The number as a term, unless it is unwieldy or involves the root of a polynomial."""
    term = None if is_unwieldy(number) else spelt(number)
    return None if term is None or any(part.head == "root" for part in calls_in(term)) else term


def _recognized(formula: Formula) -> Number:
    """The rational or square root that a formula such as tan(asin(3/5)) equals, to 40 digits."""
    approx = formula.approx
    plain = Fraction(approx).limit_denominator(_LARGEST_DENOMINATOR)
    square = (Fraction(approx) ** 2).limit_denominator(_LARGEST_DENOMINATOR)
    for guess in (plain, sqrt(square) * (1 if approx > 0 else -1)):
        if guess and abs(float(guess) - approx) < 1e-10 * abs(approx):
            ratio = to_sympy(formula).evalf(_DIGITS) / to_sympy(guess).evalf(_DIGITS)
            if abs(ratio - 1) < 1e-40:
                return guess
    return formula


def to_sympy(number: Number) -> Any:
    with off_the_clock():
        import sympy

    converted: dict[Irrational, Any] = {}

    def convert(number: Number) -> Any:
        if isinstance(number, Surd):
            terms = number.terms.items()
            return sum(sympy.Rational(f) * sympy.sqrt(r) * sympy.pi**p for (r, p), f in terms)
        if not isinstance(number, Formula):
            return sympy.Rational(number)
        if number not in converted:
            converted[number] = combine(number.operation, *map(convert, number.operands))
        return converted[number]

    def combine(operation: str, first: Any, *rest: Any) -> Any:
        if operation in ("+", "*", "^"):
            return {"+": sympy.Add, "*": sympy.Mul, "^": sympy.Pow}[operation](first, *rest)
        if operation == "sqrt":
            return sympy.sqrt(first)
        if operation == "root":
            polynomial = sympy.Poly(rest[::-1], sympy.Symbol("t"))
            return sympy.CRootOf(polynomial, int(first) - 1)
        function, degree = getattr(sympy, operation), sympy.pi / 180
        if operation in TRIGONOMETRIC:
            return function(first * degree, evaluate=False)
        return function(first, evaluate=False) / degree

    return convert(number)
