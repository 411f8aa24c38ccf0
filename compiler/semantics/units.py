"""Checks that what is added or compared is in the same units."""

from fractions import Fraction
from typing import NamedTuple

from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, names_in
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.records import Unit
from hgrdsl.runtime.primitives.registry import FUNCTIONS, MEASURES
from hgrdsl.runtime.text.notation import source_text


class Dimension(NamedTuple):
    length: Fraction = Fraction(0)
    degrees: Fraction | None = Fraction(0)
    """`None` once a factor such as 360 or π may have cancelled them."""

    def times(self, other: "Dimension", power: Fraction = Fraction(1)) -> "Dimension":
        degrees = (
            None
            if self.degrees is None or other.degrees is None
            else self.degrees + power * other.degrees
        )
        return Dimension(self.length + power * other.length, degrees)

    def fits(self, other: "Dimension") -> bool:
        open_ended = None in (self.degrees, other.degrees)
        return self.length == other.length and (open_ended or self.degrees == other.degrees)

    def __str__(self) -> str:
        names = {
            (1, 0): "a length",
            (2, 0): "an area",
            (0, 1): "an angle",
            (0, 0): "a plain number",
        }
        parts = (("length", self.length), ("degrees", self.degrees))
        powers = " × ".join(f"{name}^{power}".removesuffix("^1") for name, power in parts if power)
        return names.get((self.length, self.degrees or 0), f"in {powers}")  # type: ignore[arg-type]


class _MismatchError(Exception):
    pass


_PLAIN = Dimension()


def _dimension(unit: Unit) -> Dimension:
    return Dimension(*map(Fraction, unit.value))


def unit_mismatch(statement: Term) -> str | None:
    try:
        for part in calls_in(statement):
            if part.head in COMPARISONS:
                _common(*part.args)
    except _MismatchError as error:
        return str(error)
    return None


def _unit(term: Term) -> Dimension | None:
    """`None` is for a bare number, which takes the units of whatever it stands beside."""
    if isinstance(term, Loop):
        return _unit(term.body)
    if not isinstance(term, Call) or not names_in(term) or term.head == "sides":
        return None
    head, args = term
    if head in MEASURES:
        return _dimension(MEASURES[head].first.unit)
    if head in ("+", "-"):
        return _common(*args)
    if head in ("*", "/"):
        if _unit(args[0]) is None is _unit(args[1]):
            return None
        return _factor(args[0]).times(_factor(args[1]), Fraction(1 if head == "*" else -1))
    unit = _unit(args[0])
    if head in ("negative", "abs", "sum") or (unit is None and head in ("^", "sqrt")):
        return unit
    if head in ("^", "sqrt"):
        power = Fraction(1, 2) if head == "sqrt" else Fraction(float(constant_value(args[1])))
        return _PLAIN.times(unit or _PLAIN, power.limit_denominator(1000))
    wanted, result = map(_dimension, FUNCTIONS[head].units or ())
    if unit is not None and not unit.fits(wanted):
        raise _MismatchError(f"`{head}` takes {wanted}, but `{source_text(args[0])}` is {unit}")
    return unit and result


def _factor(term: Term) -> Dimension:
    if (unit := _unit(term)) is not None:
        return unit
    return Dimension(degrees=None) if _converts_degrees(term) else _PLAIN


def _converts_degrees(term: Term) -> bool:
    if isinstance(term, Call):
        return term.head == "pi" or any(map(_converts_degrees, term.args))
    return isinstance(term, Fraction) and term % 30 == 0


def _common(left: Term, right: Term) -> Dimension | None:
    ours, theirs = _unit(left), _unit(right)
    if ours is not None and theirs is not None and not ours.fits(theirs):
        raise _MismatchError(
            f"`{source_text(left)}` is {ours}, but `{source_text(right)}` is {theirs}"
        )
    return theirs if ours is None else ours
