"""The language's functions on exact numbers, and their inverses. Angles are in degrees."""

import math
from fractions import Fraction

from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.numbers import Irrational, Number, divide, formula, sign, sqrt
from hgrdsl.runtime.errors import UndecidedError, UndefinedError

_SINES: dict[int, Number] = {
    0: 0,
    15: divide(sqrt(6) - sqrt(2), 4),
    30: Fraction(1, 2),
    45: divide(sqrt(2), 2),
    60: divide(sqrt(3), 2),
    75: divide(sqrt(6) + sqrt(2), 4),
    90: 1,
}


def evaluate(function: str, argument: Number) -> Number:
    match function:
        case "sqrt":
            return sqrt(argument)
        case "abs":
            return -argument if sign(argument) < 0 else argument
        case "sin" | "cos" | "tan":
            return _ratio(function, argument)
        case "asin" | "acos" | "atan":
            return _angle(function, argument)
    raise ValueError(f"there is no function `{function}`")


def approximate(function: str, argument: float) -> float:
    if function in ("sin", "cos", "tan"):
        return float(getattr(math, function)(math.radians(argument)))
    if function in ("sqrt", "abs"):
        return math.sqrt(argument) if function == "sqrt" else abs(argument)
    return math.degrees(getattr(math, function)(argument))


def preimages(function: str, value: Number, low: Number = 0, high: Number = 180) -> list[Number]:
    """The arguments at which the function takes this value. An angle is sought from low to high.

    One that cannot be told from an end is kept.
    """
    match function:
        case "abs":
            return [value, -value] if value else [0]
        case "asin" | "acos" | "atan":
            if function == "atan" and _special(value) in (90, -90):
                return []
            return [_ratio(function.removeprefix("a"), value)]
        case "sin" | "cos" if _is_beyond_one(value):
            return []
        case "sin" | "cos" | "tan":
            principal = _angle(f"a{function}", value)
        case _:
            raise ValueError(f"`{function}` has no inverse")
    other = {"sin": 180 - principal, "cos": -principal, "tan": principal + 180}[function]
    coincide = (
        isinstance(principal, int) and isinstance(other, int) and (principal - other) % 360 == 0
    )
    turns = range(math.floor(float(low) / 360) - 1, math.ceil(float(high) / 360) + 2)
    angles = (a + 360 * n for n in turns for a in ((other,) if coincide else (principal, other)))
    return sorted((a for a in angles if compare(a, low) != -1 and compare(a, high) != 1), key=float)


def _special(degrees: Number) -> int | None:
    """The multiple of 15° that this angle is proved to be, if any."""
    nearest = 15 * round(
        Fraction(degrees.approx if isinstance(degrees, Irrational) else degrees) / 15
    )
    return nearest if compare(degrees, nearest) == 0 else None


def _special_sine(degrees: int) -> Number:
    half_turns, rest = divmod(degrees, 180)
    sine = _SINES[min(rest, 180 - rest)]
    return -sine if half_turns % 2 else sine


def _ratio(function: str, degrees: Number) -> Number:
    special = _special(degrees)
    if special is None:
        return formula(function, degrees)
    sine, cosine = _special_sine(special), _special_sine(special + 90)
    if function != "tan":
        return sine if function == "sin" else cosine
    if not cosine:
        raise UndefinedError("the tangent of a right angle")
    return divide(sine, cosine)


def _is_beyond_one(ratio: Number) -> bool:
    order = compare(ratio, sign(ratio))
    if order is None:
        raise UndecidedError("a sine or cosine is too near 1 to tell whether it has an angle")
    return order * sign(ratio) > 0


def _angle(function: str, ratio: Number) -> Number:
    if function != "atan" and _is_beyond_one(ratio):
        raise UndefinedError(f"{function} of a number beyond 1")
    approx = float(ratio) if function == "atan" else max(-1, min(float(ratio), 1))
    nearest = 15 * round(approximate(function, approx) / 15)
    has_ratio = function != "atan" or abs(nearest) < 90
    if has_ratio and compare(ratio, _ratio(function.removeprefix("a"), nearest)) == 0:
        return nearest
    return formula(function, ratio)
