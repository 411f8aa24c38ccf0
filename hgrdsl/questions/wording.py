"""Writes a value as a text asks for it."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from hgrdsl.runtime.ir.problem import Presentation

_ENOUGH_DIGITS = Context(prec=400)


def worded(value: float | None, exact: str | None, wanted: Presentation) -> str | None:
    """`None` if that would only repeat `exact`."""
    if exact is None:
        return None
    number = exact
    if value is not None and (wanted.places is not None or wanted.significant):
        number = _rounded(Decimal(repr(value)), wanted)
    elif wanted.is_a_ratio and exact.replace("/", "", 1).isdigit():
        number = "{} : {}".format(*Fraction(exact).as_integer_ratio())
    space = " " * wanted.unit[:1].isalpha()
    return None if number == exact and not wanted.unit else f"{number}{space}{wanted.unit}"


def _rounded(number: Decimal, wanted: Presentation) -> str:
    last = (
        number.adjusted() + 1 - wanted.significant if wanted.significant else -(wanted.places or 0)
    )
    return f"{number.quantize(Decimal(1).scaleb(last), ROUND_HALF_UP, _ENOUGH_DIGITS):f}"
