"""Writes what a quantity has been found to be."""

from fractions import Fraction

from hgrdsl.runtime.algebra.numbers import Formula, Number
from hgrdsl.runtime.ir.terms import Term, call, calls_in, head_of
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC, in_degrees
from hgrdsl.runtime.text.notation import in_unit_of, textbook
from hgrdsl.runtime.text.number_terms import spelt
from hgrdsl.runtime.text.numbers import simplest

_MOST_OPERATIONS = 7
"""A longer exact value tells a reader less than its decimal does."""
_SIGNIFICANT_DIGITS = 5


def finding(quantity: Term, value: Number, name: Term | None = None) -> Term:
    """A line such as `AB = 6√3 ≈ 10.392`."""
    value, name = simplest(value), name or textbook(quantity)
    rounded = in_unit_of(quantity, decimal(value))
    if isinstance(value, Formula) and value.size > 8 * _MOST_OPERATIONS:
        return call("≈", name, rounded)
    exact = spelt(value, decimals=head_of(quantity) not in ("/", *TRIGONOMETRIC))
    if isinstance(exact, Fraction):
        return call("=", name, in_unit_of(quantity, exact))
    if isinstance(value, Formula) and len(list(calls_in(exact))) > _MOST_OPERATIONS:
        return call("≈", name, rounded)
    sign = "=" if decimal(value) == value else "≈"
    return call(sign, call("=", name, textbook(exact, degrees=in_degrees(quantity))), rounded)


def decimal(value: Number | float) -> Fraction:
    approx = float(value)
    return Fraction(
        f"{approx:.1f}" if abs(approx) >= 10**4 else f"{approx:.{_SIGNIFICANT_DIGITS}g}"
    )
