"""Writes an exact number as an expression of the language."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.numbers import Formula, Number, sign, sqrt
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.ir.terms import Term, calls_in
from hgrdsl.runtime.text.notation import source_text
from hgrdsl.runtime.text.number_terms import spelt

TOO_LONG = "the exact value is too long to write out, so it is rounded"

_LARGEST_DENOMINATOR = 10_000
_MOST_WRITTEN = 2000
_DEEPEST_WRITTEN = 150
"""Writing is recursive, within Python's stack."""


def exact_text(number: Number) -> str:
    number = simplest(number)
    if is_unwieldy(number):
        return f"{float(number):.12g}"
    return compact_text(spelt(number))


def compact_text(expression: Term) -> str:
    return source_text(expression).replace(" * ", "*").replace(" / ", "/")


def value_text(number: Number) -> str:
    """`= 5`, or `≈ 36.8699` where the exact form would be hard to take in."""
    return f"≈ {float(number):.6g}" if isinstance(number, Formula) else f"= {exact_text(number)}"


def simplest(number: Number) -> Number:
    """With no time left it is the number as it stands, so that this never costs an answer."""
    if isinstance(number, Formula) and not is_unwieldy(number):
        with suppress(OutOfTimeError):
            return _recognized(number)
    return number


def is_unwieldy(number: Number) -> bool:
    """Parts that a formula shares are written out each time, so its text can grow exponentially."""
    return isinstance(number, Formula) and (
        number.size > _MOST_WRITTEN or number.depth > _DEEPEST_WRITTEN
    )


def to_term(number: Number) -> Term | None:
    """The number as a term, unless it is unwieldy or involves the root of a polynomial."""
    term = None if is_unwieldy(number) else spelt(number)
    return None if term is None or any(part.head == "root" for part in calls_in(term)) else term


@lru_cache(maxsize=256)
def _recognized(formula: Formula) -> Number:
    """The rational or square root that a formula such as tan(asin(3/5)) is proved to equal."""
    plain = Fraction(formula.approx).limit_denominator(_LARGEST_DENOMINATOR)
    square = (Fraction(formula.approx) ** 2).limit_denominator(_LARGEST_DENOMINATOR)
    if compare(formula, plain) == 0:
        return plain
    root = sqrt(square) * sign(formula)
    return root if compare(formula, root) == 0 else formula
