"""Lets a figure be built at any size, and brought to scale afterwards.

The first stated size that can be measured sets the unit. So a perimeter, an area, or a length far
from where the construction must start is no obstacle.
"""

from collections.abc import Sequence
from fractions import Fraction

from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.registry import MEASURES

UNIT = "unit of length"


def in_open_units(statements: Sequence[Call]) -> list[Call] | None:
    """The statements, with sizes counted in `UNIT`. `None` if they set no scale."""
    counted = [
        Call(s.head, tuple(map(_counted, s.args))) if _sets_scale(s) else s for s in statements
    ]
    return None if counted == list(statements) else [*counted, call("<", Fraction(0), UNIT)]


def _sets_scale(statement: Call) -> bool:
    return statement.head in COMPARISONS and _power(Call("-", statement.args)) is None


def _power(term: Term) -> Fraction | None:
    """The power of length that an expression is. `None` if it mixes several."""
    if not isinstance(term, Call):
        return Fraction(0)
    if term.head in MEASURES:
        return Fraction(MEASURES[term.head].first.unit.value[0])
    powers = [power for arg in term.args if (power := _power(arg)) is not None]
    if len(powers) < len(term.args):
        return None
    match term.head, term.args:
        case "*", _:
            return powers[0] + powers[1]
        case "/", _:
            return powers[0] - powers[1]
        case "^", [_, Fraction() as exponent]:
            return powers[0] * exponent
        case "sqrt", _:
            return powers[0] / 2
        case "+" | "-" | "negative" | "abs", _:
            return powers[0] if len(set(powers)) == 1 else None
    return None if any(powers) else Fraction(0)


def _counted(term: Term) -> Term:
    if not isinstance(term, Call):
        return term
    if power := _power(term):
        return call("/", term, UNIT if power == 1 else call("^", UNIT, power))
    return term if power == 0 else Call(term.head, tuple(map(_counted, term.args)))
