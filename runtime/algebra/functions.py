"""The language's functions on exact numbers, and their inverses. Angles are in degrees."""

import math
from fractions import Fraction

from hgrdsl.runtime.algebra.numbers import Formula, Number, divide, fingerprint, sqrt
from hgrdsl.runtime.errors import UndefinedError

_SINES: dict[int, Number] = {
    0: 0,
    15: divide(sqrt(6) - sqrt(2), 4),
    30: Fraction(1, 2),
    45: divide(sqrt(2), 2),
    60: divide(sqrt(3), 2),
    75: divide(sqrt(6) + sqrt(2), 4),
    90: 1,
}
_SAME_ANGLE = 1e-9


def evaluate(function: str, argument: Number) -> Number:
    match function:
        case "sqrt":
            return sqrt(argument)
        case "abs":
            return -argument if float(argument) < 0 else argument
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


def preimages(function: str, value: Number, low: float = 0, high: float = 180) -> list[Number]:
    """The arguments at which the function takes this value. An angle is sought from low to high."""
    try:
        match function:
            case "abs":
                return [value, -value] if value else [0]
            case "sin" | "cos" | "tan":
                principal = _angle(f"a{function}", value)
            case "asin" | "acos" | "atan":
                return [_ratio(function.removeprefix("a"), value)]
            case _:
                raise ValueError(f"`{function}` has no inverse")
    except UndefinedError:
        return []
    other = {"sin": 180 - principal, "cos": -principal, "tan": principal + 180}[function]
    turns = range(math.floor(low / 360) - 1, math.ceil(high / 360) + 2)
    angles = {fingerprint(a + 360 * n): a + 360 * n for n in turns for a in (principal, other)}
    return [angles[key] for key in sorted(angles) if low <= key <= high]


def _special(degrees: float) -> int | None:
    """The multiple of 15° that this angle is, if it is one."""
    nearest = round(degrees / 15) * 15
    return nearest if abs(degrees - nearest) < _SAME_ANGLE else None


def _special_sine(degrees: int) -> Number:
    half_turns, rest = divmod(degrees, 180)
    sine = _SINES[min(rest, 180 - rest)]
    return -sine if half_turns % 2 else sine


def _ratio(function: str, degrees: Number) -> Number:
    special = _special(float(degrees))
    if special is None:
        return Formula(function, (degrees,), approximate(function, float(degrees)))
    sine, cosine = _special_sine(special), _special_sine(special + 90)
    if function != "tan":
        return sine if function == "sin" else cosine
    if not cosine:
        raise UndefinedError("the tangent of a right angle")
    return divide(sine, cosine)


def _angle(function: str, ratio: Number) -> Number:
    approx = float(ratio)
    if function != "atan" and abs(approx) > 1 - 1e-14:
        if abs(approx) > 1 + 1e-12:
            raise UndefinedError(f"{function} of a number beyond 1")
        approx = math.copysign(1, approx)
    degrees = approximate(function, approx)
    special = _special(degrees)
    return Formula(function, (ratio,), degrees) if special is None else special
