"""Checks that what is added or compared is in the same units."""

from fractions import Fraction
from typing import NamedTuple

from hgrdsl.runtime.hologram.expressions import constant_value
from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, names_in
from hgrdsl.runtime.text.notation import source_text
from hgrdsl.runtime.vocabulary import COMPARISONS, MEASURED_IN_DEGREES, MEASURES


class Unit(NamedTuple):
    length: Fraction = Fraction(0)
    degrees: Fraction | None = Fraction(0)
    """`None` once a factor such as 360 or π may have cancelled them."""

    def times(self, other: "Unit", power: Fraction = Fraction(1)) -> "Unit":
        degrees = (
            None
            if self.degrees is None or other.degrees is None
            else self.degrees + power * other.degrees
        )
        return Unit(self.length + power * other.length, degrees)

    def fits(self, other: "Unit") -> bool:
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


_PLAIN, _DEGREES = Unit(), Unit(degrees=Fraction(1))


def unit_mismatch(statement: Term) -> str | None:
    try:
        for part in calls_in(statement):
            if part.head in COMPARISONS:
                _common(*part.args)
    except _MismatchError as error:
        return str(error)
    return None


def _unit(term: Term) -> Unit | None:
    """`None` is for a bare number, which takes the units of whatever it stands beside."""
    if isinstance(term, Loop):
        return _unit(term.body)
    if not isinstance(term, Call) or not names_in(term) or term.head == "sides":
        return None
    head, args = term
    if head in MEASURES:
        return (
            _DEGREES if head in MEASURED_IN_DEGREES else Unit(Fraction(2 if head == "area" else 1))
        )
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
    wanted, result = (_DEGREES, _PLAIN) if head in ("sin", "cos", "tan") else (_PLAIN, _DEGREES)
    if unit is not None and not unit.fits(wanted):
        raise _MismatchError(f"`{head}` takes {wanted}, but `{source_text(args[0])}` is {unit}")
    return unit and result


def _factor(term: Term) -> Unit:
    if (unit := _unit(term)) is not None:
        return unit
    return Unit(degrees=None) if _converts_degrees(term) else _PLAIN


def _converts_degrees(term: Term) -> bool:
    if isinstance(term, Call):
        return term.head == "pi" or any(map(_converts_degrees, term.args))
    return isinstance(term, Fraction) and term % 30 == 0


def _common(left: Term, right: Term) -> Unit | None:
    ours, theirs = _unit(left), _unit(right)
    if ours is not None and theirs is not None and not ours.fits(theirs):
        raise _MismatchError(
            f"`{source_text(left)}` is {ours}, but `{source_text(right)}` is {theirs}"
        )
    return theirs if ours is None else ours
