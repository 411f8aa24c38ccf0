"""Writes what a quantity has been found to be."""

from collections.abc import Iterable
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


def has_decimals(givens: Iterable[Term]) -> bool:
    """Whether values should be written as 3.5, and not as 7/2."""
    args = (arg for given in givens for part in calls_in(given) for arg in part.args)
    return any(isinstance(arg, Fraction) and arg.denominator > 1 for arg in args)


def finding(
    quantity: Term, value: Number, name: Term | None = None, decimals: bool = False
) -> Term:
    """A line such as `AB = 6√3 ≈ 10.392`. Degrees always have `decimals`."""
    value, name = simplest(value), name or textbook(quantity)
    rounded = in_unit_of(quantity, decimal(value))
    if isinstance(value, Formula) and value.size > 8 * _MOST_OPERATIONS:
        return call("≈", name, rounded)
    is_ratio = head_of(quantity) in ("/", *TRIGONOMETRIC)
    exact = spelt(
        value,
        (decimals or (in_degrees(quantity) and not isinstance(value, Formula))) and not is_ratio,
    )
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
