"""How far rounded givens may miss each other before they contradict."""

from dataclasses import dataclass
from fractions import Fraction

from hgrdsl.runtime.algebra.numbers import Number

_MOST_PLACES = 41


@dataclass(frozen=True)
class Tolerance:
    """Each is a fraction. With the defaults, every given is taken as exact."""

    sine: float = 0.0
    """How far above 1 a sine may come out, and still be that of a right angle."""
    ratio: float = 0.0
    """How far a proportion may miss one that is known, and still only repeat it."""
    double_root: float = 0.0
    """How far 4ac may exceed b² in a quadratic that rounding lifted off a double root."""
    value: float = 0.0
    """The most that a stated value counts as rounded by, however few its digits."""

    def rounding_of(self, value: Number) -> float:
        """Half a unit in the last decimal place, as a fraction of the value. Others are exact."""
        if value and isinstance(value, int | Fraction):
            for places in range(_MOST_PLACES):
                if 10**places % value.denominator == 0:
                    return min(0.5 * 0.1**places / abs(float(value)), self.value)
        return 0


EXACT = Tolerance()
TEXTBOOK = Tolerance(sine=0.005, ratio=0.005, double_root=0.02, value=0.025)
"""Textbooks give two or three digits, and often more values than the figure has freedom for."""
