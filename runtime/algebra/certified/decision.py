"""The zero test: a ball that excludes zero says no, an exact identity says yes, or it is open."""

from hgrdsl.runtime.algebra.certified.balls import enclosure, precision
from hgrdsl.runtime.algebra.certified.identities import is_proved_zero
from hgrdsl.runtime.algebra.numbers import Formula, Irrational, held
from hgrdsl.runtime.errors import UndecidedError

_PRECISIONS = (128, 512, 2048)
"""The last resolves the least float beside 1."""
_SOUGHT_AFTER = 512
"""Givens of 40 digits rarely cancel further by chance, so a proof of zero is then worth a try."""
_ACCURATE_BITS = 64


def approximation(number: Irrational) -> float:
    """The value to within a float's last place, or 0 if it is exactly zero.

    Raises `UndecidedError` if neither can be shown with a bounded effort.
    """
    for bits in _PRECISIONS:
        with precision(bits):
            ball = enclosure(number, bits)
            if ball.rel_accuracy_bits() >= _ACCURATE_BITS:
                if isinstance(number, Formula):
                    number.balls.update((lower, ball) for lower in _PRECISIONS if lower < bits)
                return 0 if ball.is_zero() else held(float(ball))
        is_sum = isinstance(number, Formula) and number.operation == "+"
        if bits == _SOUGHT_AFTER and is_sum and ball.contains(0) and is_proved_zero(number):
            return 0
    raise UndecidedError("a number is too near zero to tell its sign")
